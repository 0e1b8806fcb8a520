"""Sending the outbox's notifications to Discord."""

import asyncio
import logging
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

import aiohttp
import discord

from bot.discord import mentions
from bot.discord.errors import REQUEST_ERRORS
from bot.discord.markdown import LONGEST_MESSAGE, truncate
from bot.discord.mentions import ACCOUNT_PREFIX, snowflake
from bot.discord.message import Message
from bot.discord.tidying import tidy_previous
from bot.discord.views import announcements, turn_list, turn_message
from bot.discord.views.widgets import layout
from bot.referee.core.referee import Referee
from bot.referee.delivery.notification import Digest, Notification, TryLater, Undeliverable, Unreachable
from bot.referee.delivery.role_ping import claim_ping, role_to_ping

logger = logging.getLogger(__name__)

SECONDS_TO_DRAW = 60
CANNOT_EDIT = {10008, 30046, 50083}  # deleted; edited too often; in an archived thread, which a new message reopens
FILE_REFUSED = {40005, 50013}  # too large; perhaps only Attach Files is missing
PERMISSIONS = "View Channel, Send Messages (in a thread, Send Messages in Threads) and Attach Files"
NO_SUCH_MEMBER = {10007, 10013}
PASSING = {10008, 40003}  # our nonce is still that of a message just deleted; opening DMs too fast
CHANNEL_GONE = "The game's channel no longer exists. A moderator can move the game with /mod relocate."
REMOVED = "I am no longer in the game's server."
AUTOMOD = "This server's AutoMod blocked my message. An admin can exempt me from it."
BUG = "I could not write my usual message. This is a bug, and is logged."
NO_ACCESS = (
    "I cannot see this channel, so nobody is told of their turn. If it is a private thread, @mention me in it, which "
    f"adds me. Otherwise an admin can give me {PERMISSIONS}."
)
WORDS_REFUSED = {200000: AUTOMOD, 50035: BUG}
OUT_OF_REACH = {
    10003: CHANNEL_GONE,
    10004: REMOVED,
    50083: "This thread is archived, and I cannot reopen it. Anybody's message in it will.",
    50001: NO_ACCESS,
    50013: f"I may not post here, so nobody is told of their turn. An admin can give me {PERMISSIONS}.",
    160005: "This thread is locked, so I cannot post in it. An admin can unlock it.",
}


@contextmanager
def _as_delivery_errors() -> Iterator[None]:
    """Turn Discord's errors into the dispatcher's: try later, unreachable or undeliverable."""
    try:
        yield
    except discord.HTTPException as error:
        # A reset token, or a proxy's refusal with none of Discord's codes, is no fault of the channel's.
        not_the_channels = error.status == 401 or (error.status in (403, 404) and not error.code)
        if error.status in (408, 429) or error.status >= 500 or error.code in PASSING or not_the_channels:
            raise TryLater(f"Discord answered {error.status}") from error
        if error.code in OUT_OF_REACH:
            raise Unreachable(OUT_OF_REACH[error.code]) from error
        refused = f"Discord refused my message to the table (error {error.code or error.status})."
        raise Undeliverable(AUTOMOD if error.code == 200000 else refused) from error
    except (OSError, aiohttp.ClientError, discord.RateLimited) as error:
        raise TryLater(f"Discord is out of reach ({type(error).__name__})") from error


class DiscordTransport:
    """Posts and edits the public messages, and sends direct ones."""

    def __init__(self, client: discord.Client, referee: Referee) -> None:
        self._client = client
        self._referee = referee

    async def deliver(self, notification: Notification) -> str:
        message = await self._written(notification)
        with _as_delivery_errors():
            if not message.role:
                message = await self._with_role_ping(notification, message)
            try:
                return await self._post_or_edit(notification, message)
            except discord.HTTPException as error:
                if error.code in FILE_REFUSED and message.attachments:
                    return await self._post_or_edit(notification, message.without_picture())
                if error.code in WORDS_REFUSED and notification.kind in turn_message.HAVE_BARE_FORM:
                    logger.warning("Discord refused game %d's message: %s", notification.match.id, error)
                    return await self._post_or_edit(
                        notification, turn_message.bare(notification, WORDS_REFUSED[error.code])
                    )
                raise

    async def _written(self, notification: Notification) -> Message:
        if notification.news:
            server = self._client.get_guild(snowflake(notification.match.row.table.server or "0"))
            return announcements.announcement(notification, server.owner_id if server else None)
        try:
            async with asyncio.timeout(SECONDS_TO_DRAW):
                return await turn_message.written(notification)
        except Exception:
            if notification.kind not in turn_message.HAVE_BARE_FORM:
                raise
            logger.exception("Could not write game %d's message", notification.match.id)
            return turn_message.bare(notification, BUG)

    async def _with_role_ping(self, notification: Notification, message: Message) -> Message:
        """Add the server's role for new games, if a ping is due. In a private thread, that would let the role in."""
        if not (role := await role_to_ping(self._referee, notification)):
            return message
        place = snowflake(notification.destination)
        channel = self._client.get_channel(place) or await self._client.fetch_channel(place)
        is_private = isinstance(channel, discord.Thread) and channel.is_private()
        if is_private or not await claim_ping(self._referee, notification):
            return message
        content = truncate(f"{mentions.role(role)} {message.content}", LONGEST_MESSAGE)
        return replace(message, content=content, role=snowflake(role))

    async def deliver_privately(self, digest: Digest) -> None:
        message = turn_list.digest_message(digest)
        with _as_delivery_errors():
            channel = await self._client.create_dm(discord.Object(snowflake(digest.account)))
            await channel.send(message.content, view=layout(message.rows), nonce=digest.nonce, suppress_embeds=True)

    async def has_left(self, server: str, account: str) -> bool:
        if not (server.startswith(ACCOUNT_PREFIX) and account.startswith(ACCOUNT_PREFIX)):
            return False
        try:
            if guild := self._client.get_guild(snowflake(server)):
                await guild.fetch_member(snowflake(account))
        except REQUEST_ERRORS as error:
            return isinstance(error, discord.NotFound) and error.code in NO_SUCH_MEMBER
        return False

    async def _post_or_edit(self, notification: Notification, message: Message) -> str:
        # A partial channel needs no cache, which would lack archived threads.
        channel = self._client.get_partial_messageable(snowflake(notification.destination))
        if notification.edits:
            try:
                await channel.get_partial_message(int(notification.edits)).edit(
                    content=message.content,
                    attachments=message.files(),
                    view=layout(message.rows),
                    allowed_mentions=message.allowed_mentions,
                )
                return notification.edits
            except discord.HTTPException as error:
                if error.code not in CANNOT_EDIT:
                    raise
        sent = await channel.send(
            message.content,
            files=message.files(),
            view=layout(message.rows),
            allowed_mentions=message.allowed_mentions,
            nonce=notification.nonce,
        )
        await tidy_previous(channel, notification)
        return str(sent.id)
