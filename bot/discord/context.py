"""One command or tap: who made it and where, and answering it privately."""

from contextlib import suppress
from dataclasses import dataclass, field

import discord

from bot.commands.context import Context, Placement
from bot.commands.registry import SHARED, Command
from bot.commands.reply import Suggestion
from bot.discord import threads
from bot.discord.errors import REQUEST_ERRORS
from bot.discord.in_flight import InFlight
from bot.discord.markdown import escape
from bot.discord.mentions import snowflake, to_account_id
from bot.discord.message import Message
from bot.discord.transport import NO_ACCESS
from bot.discord.views.widgets import layout
from bot.discord.visibility import Locations
from bot.rate_limit import RateLimit
from bot.records import StorageError, Table
from bot.referee.core.caller import Caller
from bot.referee.core.jobs import reserve_analysis
from bot.referee.core.match import Match
from bot.referee.core.referee import Referee
from bot.referee.delivery.dispatcher import OutboxDispatcher
from games.interface import AnyGame
from games.refusals import Refusal
from games.text import one_line

NOT_IN_THREAD = (
    "I am not in this private thread, so nobody is told of their turn. To add me, write a message here that "
    "@mentions me. I will then post what was held back."
)


@dataclass(frozen=True)
class Services:
    """What every interaction shares."""

    referee: Referee
    post: OutboxDispatcher
    requests: RateLimit
    keystrokes: RateLimit
    uploads: RateLimit
    new_threads: RateLimit
    in_flight: InFlight = field(default_factory=InFlight, kw_only=True)
    locations: Locations = field(default_factory=Locations, kw_only=True)
    slash_names: dict[str, str] = field(default_factory=dict, kw_only=True)
    """Each slash command as it is typed, by its shared name: "/game seat" for "seat"."""


class InteractionContext(Context):
    """One slash command, tap or autocomplete request."""

    has_buttons = True
    page_length = 1700
    confirmed = False
    """The tapped button was a confirmation."""
    file: discord.Attachment | None = None

    def __init__(self, services: Services, interaction: discord.Interaction) -> None:
        self.services = services
        self.referee = services.referee
        self.interaction = interaction
        self.channel = to_account_id(interaction.channel_id or 0)
        user, rights, channel = interaction.user, interaction.permissions, interaction.channel
        self.caller = Caller(
            to_account_id(user.id),
            one_line(user.display_name) or "Player",
            admin=rights.manage_guild or rights.administrator,
            server=to_account_id(interaction.guild_id) if interaction.guild_id else None,
            roles=frozenset(to_account_id(role.id) for role in getattr(user, "roles", ()) if role),
            within=to_account_id(channel.parent_id) if isinstance(channel, discord.Thread) else None,
        )
        self.community = self.caller.server

    @property
    def table(self) -> Table:
        if self.caller.server is None:
            raise Refusal("Games are played in a server's channels and threads, not in direct messages.")
        return Table(self.channel, self.caller.server, destination=self.channel)

    async def place(self) -> str:
        return self.channel

    async def can_see_table(self, table: Table) -> bool:
        member = self.interaction.user
        if not (isinstance(member, discord.Member) and table.server == self.caller.server and table.destination):
            return False
        return table.place == self.channel or await self.services.locations.visible_to(member, snowflake(table.place))

    async def new_table(self, name: str = "") -> tuple[Caller, Table]:
        return self.caller, self.table

    async def place_game(self, here: Placement, game: AnyGame, name: str) -> Placement:
        return await threads.Placer(self.referee, self.interaction, self.services.new_threads).place(here, game, name)

    def visit(self, match: Match) -> None:
        self.game, self.channel = match.id, match.table.place

    @property
    def is_visiting(self) -> bool:
        """Whether the request has turned to a game in another channel, whose buttons would not work here."""
        return self.channel != to_account_id(self.interaction.channel_id or 0)

    def _thread_of(self, match: Match) -> discord.Thread | None:
        guild = self.interaction.guild
        return guild.get_thread(snowflake(match.table.place)) if guild and match.table.destination else None

    async def follow(self, match: Match) -> None:
        if thread := self._thread_of(match):
            await threads.add_member(thread, self.interaction.user)

    async def retitle(self, match: Match) -> str:
        thread, name = self._thread_of(match), threads.thread_name(match.game, match.row.name, match.host_name)
        if thread and not await threads.rename(thread, name):
            return "Discord would not let me rename the thread just now. Try /game rename in ten minutes."
        return ""

    async def attachment(self, largest: int, too_large: str) -> bytes | None:
        """Fetch the attached file. Reading it counts as this person's one analysis."""
        if not self.file:
            return None
        await reserve_analysis()
        self.limit_files()
        if self.file.size > largest:
            raise Refusal(too_large)
        try:
            return await self.file.read()
        except REQUEST_ERRORS:
            raise Refusal("Discord would not give it to me. Try sending it again.") from None

    def limit_files(self) -> None:
        """Count a file against this person's limit."""
        if not self.services.uploads.allows(self.caller.account):
            raise Refusal("That is more files than I handle for one person in a minute. Wait a little.")

    async def match(self) -> Match:
        """Load the game that a button names, or else this channel's."""
        match = await (self.referee.match(self.game) if self.game else self.referee.match_at(self.channel))
        if match.row.table.place != self.channel:
            raise Refusal("That button belongs to a game in another channel.")
        self.game = match.id  # the answer's buttons will name it
        return match

    def has_confirmed(self, confirmation: Suggestion) -> bool:
        return self.confirmed

    def commands(self) -> list[Command]:
        return [one for one in SHARED if one.name in self.services.slash_names]

    def spell(self, command: str, words: str = "") -> str:
        return f"{self.services.slash_names.get(command, f'/move {command}')} {words}".strip()

    def introduction(self, game: AnyGame | None) -> list[str]:
        lines = [
            "I referee board games played a move or two a day, one game to a channel or thread.",
            "I ping you when it is your turn. Tap Take turn and pick from the buttons, which only you can see.",
        ]
        if not game:
            return [
                *lines,
                "To begin, join one of the /games or open a lobby. The host taps Start. Alone, join twice.",
            ]
        return [*lines, f'Or type /move and a move, such as "{game.example}". /move by itself brings up the buttons.']

    def already_shows(self, filename: str) -> bool:
        """Return whether the message that the answer will replace has this file."""
        tapped = self.interaction.message
        return bool(tapped and tapped.flags.ephemeral and any(file.filename == filename for file in tapped.attachments))

    async def show(self, message: Message, *more: Message) -> None:
        """Answer privately, with any further pages as follow-ups."""
        try:
            await self._edit(message)
        except discord.HTTPException:
            if not message.attachments:
                raise
            await self._edit(message.without_picture())
        for extra in more:
            await self.interaction.followup.send(extra.content, ephemeral=True)

    async def _edit(self, message: Message) -> None:
        await self.interaction.edit_original_response(
            content=message.content,
            view=layout(message.rows),
            attachments=discord.utils.MISSING if message.attachments is None else message.files(),
            allowed_mentions=discord.AllowedMentions.none(),
        )

    async def warn_if_unannounced(self) -> None:
        """Tell the player if the bot cannot post in this channel, since the table then hears nothing."""
        with suppress(StorageError, *REQUEST_ERRORS):  # the answer that they have stands
            if trouble := await self.services.post.delivery_error_at(self.channel):
                left_out = trouble == NO_ACCESS and self._in_private_thread_with_permission()
                advice = NOT_IN_THREAD if left_out else escape(trouble)
                await self.interaction.followup.send(f"The game is saved, but: {advice}", ephemeral=True)

    def _in_private_thread_with_permission(self) -> bool:
        """Return whether this is a private thread of a channel that the bot may view."""
        channel = self.interaction.channel
        private = isinstance(channel, discord.Thread) and channel.is_private()
        return private and self.interaction.app_permissions.view_channel
