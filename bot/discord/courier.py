"""Carrying the outbox's letters to Discord channels."""

from contextlib import suppress

import aiohttp
import discord

from bot.discord import notices
from bot.discord.controls import layout
from bot.discord.message import Message
from bot.referee.post import Letter, TryLater, Undeliverable

CANNOT_EDIT = {10008, 30046, 50083}  # deleted; edited too often; in an archived thread, which a new message reopens
FILE_REFUSED = {40005, 50013}  # too large; perhaps only Attach Files is missing
PERMISSIONS = "View Channel, Send Messages (in a thread, Send Messages in Threads) and Attach Files"
REASONS = {
    10003: "This channel no longer exists.",
    50001: f"I cannot see this channel, so nobody is told of their turn. An admin can give me {PERMISSIONS}.",
    50013: f"I may not post here, so nobody is told of their turn. An admin can give me {PERMISSIONS}.",
    160005: "This thread is locked, so I cannot post in it. An admin can unlock it.",
    200000: "This server's AutoMod blocked my message. An admin can exempt me from it.",
}


class DiscordCourier:
    def __init__(self, client: discord.Client) -> None:
        self._client = client

    async def deliver(self, letter: Letter) -> str:
        message = await notices.written(letter)
        try:
            try:
                return await self._put(letter, message)
            except discord.HTTPException as error:
                if error.code not in FILE_REFUSED or not message.attachments:
                    raise
                return await self._put(letter, message.without_picture())
        except discord.HTTPException as error:
            if error.status in (408, 429) or error.status >= 500:
                raise TryLater(f"Discord answered {error.status}") from error
            refused = f"Discord refused my message to the table (error {error.code or error.status})."
            raise Undeliverable(REASONS.get(error.code, refused)) from error
        except (OSError, aiohttp.ClientError, discord.RateLimited) as error:
            raise TryLater(f"Discord is out of reach ({type(error).__name__})") from error

    async def _put(self, letter: Letter, message: Message) -> str:
        # A partial channel needs no cache, which would lack archived threads.
        channel = self._client.get_partial_messageable(int(letter.destination.removeprefix(notices.ACCOUNT_PREFIX)))
        if letter.edits:
            try:
                await channel.get_partial_message(int(letter.edits)).edit(
                    content=message.content,
                    attachments=message.files(),
                    view=layout(message.rows),
                    allowed_mentions=message.allowed_mentions,
                )
                return letter.edits
            except discord.HTTPException as error:
                if error.code not in CANNOT_EDIT:
                    raise
        sent = await channel.send(
            message.content,
            files=message.files(),
            view=layout(message.rows),
            allowed_mentions=message.allowed_mentions,
            nonce=letter.nonce,
        )
        if letter.follows:
            # Only tidying, so it is not worth a retry. Its buttons stay, and answer with the present.
            with suppress(discord.HTTPException, OSError, aiohttp.ClientError):
                await channel.get_partial_message(int(letter.follows)).edit(
                    content=notices.superseded(letter), allowed_mentions=discord.AllowedMentions.none()
                )
        return str(sent.id)
