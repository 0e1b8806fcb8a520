"""One command or tap: who made it and where, acknowledging it in time, and answering it privately."""

import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass, field

import discord
from aiohttp import ClientError

from bot.discord import mentions
from bot.discord.in_flight import InFlight
from bot.discord.markdown import LONGEST_MESSAGE, escape, truncate
from bot.discord.mentions import to_account_id
from bot.discord.message import Message
from bot.discord.transport import NO_ACCESS
from bot.discord.views.widgets import layout
from bot.rate_limit import RateLimit
from bot.referee.core.caller import Caller
from bot.referee.core.jobs import Busy, reserve_analysis
from bot.referee.core.match import Match
from bot.referee.core.permissions import WrongPlace
from bot.referee.core.referee import NoGame, Referee
from bot.referee.core.request import Request, open_request
from bot.referee.delivery.dispatcher import OutboxDispatcher
from bot.referee.tables.import_game import Imports
from bot.referee.tables.lobby import Lobbies
from games.refusals import Refusal
from games.text import listed, one_line
from storage.database import StorageError
from storage.games import Table

logger = logging.getLogger(__name__)

OUT_OF_REACH = (discord.HTTPException, OSError, ClientError)
BUG = "Something went wrong on my side, and it has been logged. The game is as it was."
NO_DATABASE = (
    "I cannot use my database just now, so the game is as it was. Try again in a while, and tell whoever runs this bot."
)
NOT_SHOWN = "Discord would not take my answer. The game is as it was, so try again."
SAVED = "That is done and saved, so do not send it again. I could not show you the result: try /game status."
NOT_IN_THREAD = (
    "I am not in this private thread, so nobody is told of their turn. To add me, write a message here that "
    "@mentions me. I will then post what was held back."
)
CLOSING = "I am being restarted, so I did nothing. Try again in a minute."
TOO_FAST = "That is more commands and taps than I take from one person in a minute. Wait a few seconds."


@dataclass(frozen=True)
class Services:
    referee: Referee
    lobbies: Lobbies
    post: OutboxDispatcher
    requests: RateLimit
    keystrokes: RateLimit
    uploads: RateLimit
    in_flight: InFlight = field(default_factory=InFlight, kw_only=True)


class InteractionContext:
    def __init__(self, services: Services, interaction: discord.Interaction) -> None:
        self.services = services
        self.referee = services.referee
        self.lobbies = services.lobbies
        self.imports = Imports(services.referee, services.lobbies)
        self.interaction = interaction
        self.place = to_account_id(interaction.channel_id or 0)
        user, rights, channel = interaction.user, interaction.permissions, interaction.channel
        self.caller = Caller(
            to_account_id(user.id),
            one_line(user.display_name) or "Player",
            admin=rights.manage_guild or rights.administrator,
            server=to_account_id(interaction.guild_id) if interaction.guild_id else None,
            roles=frozenset(to_account_id(role.id) for role in getattr(user, "roles", ()) if role),
            within=to_account_id(channel.parent_id) if isinstance(channel, discord.Thread) else None,
        )

    @property
    def table(self) -> Table:
        if self.caller.server is None:
            raise Refusal("Games are played in a server's channels and threads, not in direct messages.")
        return Table(self.place, self.caller.server, destination=self.place)

    async def upload(self, file: discord.Attachment, largest: int, too_large: str) -> bytes:
        """Fetch an attached file. Reading it is this person's one analysis."""
        await reserve_analysis()
        if not self.services.uploads.allows(self.caller.account):
            raise Refusal("That is more files than I take from one person in a minute. Wait a little.")
        if file.size > largest:
            raise Refusal(too_large)
        try:
            return await file.read()
        except (discord.HTTPException, ClientError, TimeoutError):
            raise Refusal("Discord would not give it to me. Try sending it again.") from None

    async def match(self, game: int = 0) -> Match:
        """The game that a button names, or else this channel's."""
        if not game:
            return await self.referee.match_at(self.place)
        match = await self.referee.match(game)
        if match.row.table.place != self.place:
            raise Refusal("That button belongs to a game in another channel.")
        return match

    def already_shows(self, filename: str) -> bool:
        """Whether the message that the answer will replace has this file."""
        tapped = self.interaction.message
        return bool(tapped and tapped.flags.ephemeral and any(file.filename == filename for file in tapped.attachments))

    async def show(self, message: Message, *more: Message) -> None:
        try:
            await self._edit(message)
        except discord.HTTPException:
            if not message.attachments:
                raise
            await self._edit(message.without_picture())
        for extra in more:
            await self.interaction.followup.send(extra.content, ephemeral=True)

    async def say(self, text: str) -> None:
        await self.show(Message(truncate(escape(text), LONGEST_MESSAGE)))

    async def _edit(self, message: Message) -> None:
        await self.interaction.edit_original_response(
            content=message.content,
            view=layout(message.rows),
            attachments=discord.utils.MISSING if message.attachments is None else message.files(),
            allowed_mentions=discord.AllowedMentions.none(),
        )

    async def warn_if_unannounced(self) -> None:
        with suppress(StorageError, *OUT_OF_REACH):  # the answer that they have stands
            if trouble := await self.services.post.delivery_error_at(self.place):
                left_out = trouble == NO_ACCESS and self._in_private_thread_with_permission()
                advice = NOT_IN_THREAD if left_out else escape(trouble)
                await self.interaction.followup.send(f"The game is saved, but: {advice}", ephemeral=True)

    def _in_private_thread_with_permission(self) -> bool:
        """Whether this is a private thread of a channel that the bot may view."""
        channel = self.interaction.channel
        private = isinstance(channel, discord.Thread) and channel.is_private()
        return private and self.interaction.app_permissions.view_channel


async def handle(
    services: Services,
    interaction: discord.Interaction,
    work: Callable[[InteractionContext], Awaitable[None]],
    in_place: bool = False,
) -> None:
    """Acknowledge before any work, and turn every failure into a private answer.

    The answer replaces the tapped message if `in_place`, and is a new one otherwise.
    """
    with services.in_flight.holding(), open_request() as request:
        context = InteractionContext(services, interaction)
        if await _acknowledge(context, in_place) and (problem := await _attempt(work, context, request, in_place)):
            with suppress(*OUT_OF_REACH):  # there is nobody left to tell
                await context.show(Message(truncate(problem, LONGEST_MESSAGE)))


async def _acknowledge(context: InteractionContext, in_place: bool) -> bool:
    """Whether to go on."""
    services, response = context.services, context.interaction.response
    try:
        if services.in_flight.closing or not services.requests.allows(context.caller.account):
            await response.send_message(CLOSING if services.in_flight.closing else TOO_FAST, ephemeral=True)
            return False
        await response.defer(ephemeral=not in_place, thinking=not in_place)
    except OUT_OF_REACH as error:
        # The player sees "interaction failed" and will try again, so this one must do nothing.
        logger.warning("Dropped an interaction that I could not acknowledge: %s", _cause(error))
        return False
    return True


def slash_command(name: str) -> str:
    """Spell the command that a refusal suggests."""
    return "/game seat" if name == "seat" else f"/{name}"


def _cause(error: Exception) -> str:
    """aiohttp's own words can hold the address, and so the interaction's token."""
    return str(error) if isinstance(error, discord.HTTPException) else type(error).__name__


async def _attempt(
    work: Callable[[InteractionContext], Awaitable[None]], context: InteractionContext, request: Request, in_place: bool
) -> str | None:
    try:
        async with context.referee.jobs.request(context.caller.account):
            await context.services.post.try_again(context.place)
            await work(context)
        await context.warn_if_unannounced()
        return None
    except Busy as refusal:
        if not in_place:
            return str(refusal)
        with suppress(*OUT_OF_REACH):  # beside the tapped panel, whose buttons they will need again
            await context.interaction.followup.send(str(refusal), ephemeral=True)
        return None
    except NoGame as refusal:
        return f"{refusal} /game new opens one."
    except WrongPlace as refusal:
        return f"{refusal} Try {listed(map(mentions.channel, refusal.places), 'or')}."
    except Refusal as refusal:
        return escape(refusal.worded(slash_command))
    except StorageError as error:
        logger.error("%s", error)
        problem = NO_DATABASE
    except (discord.HTTPException, ClientError, TimeoutError) as error:
        passing = not isinstance(error, discord.HTTPException) or error.status != 400
        logger.log(logging.WARNING if passing else logging.ERROR, "An answer did not get through: %s", _cause(error))
        problem = NOT_SHOWN if passing else BUG
    except Exception:
        logger.exception("Could not answer an interaction in %s", context.place)
        problem = BUG
    return SAVED if request.saved else problem
