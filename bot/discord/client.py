"""The bot: its connection to Discord, and starting and stopping all that it needs."""

import hashlib
import json
from math import ceil

import discord
from discord import app_commands

from bot.discord.commands import add_commands
from bot.discord.courier import DiscordCourier
from bot.discord.taps import on_tap
from bot.discord.visit import Services
from bot.referee.lobby import Lobbies
from bot.referee.post import PostOffice
from bot.referee.rate import RateLimit
from bot.referee.referee import Referee
from bot.referee.sweep import EVERY_SECONDS, Sweeper
from storage import notes

PERMISSIONS = discord.Permissions(
    view_channel=True,
    send_messages=True,
    send_messages_in_threads=True,
    embed_links=True,
    attach_files=True,
    read_message_history=True,
)
KEYSTROKES_PER_REQUEST = 5
REQUESTS_PER_UPLOAD = 20
SECONDS_TO_FINISH_SENDING = 10


class TurnpostBot(discord.Client):
    def __init__(self, referee: Referee, sweep_seconds: float = EVERY_SECONDS) -> None:
        super().__init__(
            intents=discord.Intents(guilds=True), allowed_mentions=discord.AllowedMentions.none(), max_messages=None
        )
        self.referee = referee
        self.post = PostOffice(referee, DiscordCourier(self))
        self.sweeper = Sweeper(referee, self.post, sweep_seconds)
        referee.on_owed = self.post.wake
        rate = referee.settings.requests_per_minute
        rates = (rate, rate * KEYSTROKES_PER_REQUEST, ceil(rate / REQUESTS_PER_UPLOAD))
        limits = (RateLimit(per_minute, referee.clock) for per_minute in rates)
        self.services = Services(referee, Lobbies(referee), self.post, *limits)
        self.tree = app_commands.CommandTree(self)
        add_commands(self.tree, self.services)

    @property
    def invite_link(self) -> str:
        assert self.application_id
        return discord.utils.oauth_url(self.application_id, permissions=PERMISSIONS)

    async def setup_hook(self) -> None:
        await self.referee.database.open()
        await self._sync_commands()
        self.sweeper.start()

    async def _sync_commands(self) -> None:
        """Only when they have changed, since Discord limits how often commands are created."""
        definitions = [self.application_id, *(command.to_dict(self.tree) for command in self.tree.get_commands())]
        digest = hashlib.sha256(json.dumps(definitions, sort_keys=True).encode()).hexdigest()
        async with self.referee.database.reading() as session:
            unchanged = await notes.note(session, "commands") == digest
        if unchanged and await self.tree.fetch_commands():
            return
        await self.tree.sync()
        async with self.referee.database.transaction() as session:
            await notes.set_note(session, "commands", digest)

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        if interaction.type == discord.InteractionType.component:
            await on_tap(self.services, interaction)

    async def stop_working(self) -> None:
        """Everything but the connection."""
        await self.sweeper.stop()
        await self.post.finish(SECONDS_TO_FINISH_SENDING)
        await self.referee.database.close()

    async def close(self) -> None:
        await self.stop_working()
        await super().close()
