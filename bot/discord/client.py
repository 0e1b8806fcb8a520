"""The bot: its connection to Discord, and starting and stopping all that it needs."""

import hashlib
import json
from math import ceil

import discord

from bot.discord.commands import add_commands
from bot.discord.components import on_component
from bot.discord.context import Services
from bot.discord.mentions import to_account_id
from bot.discord.mod_commands import add_mod_commands
from bot.discord.permissions import PERMISSIONS
from bot.discord.threads import THREADS_AN_HOUR
from bot.discord.transport import CHANNEL_GONE, REMOVED, DiscordTransport
from bot.discord.tree import CommandTree
from bot.discord.views.welcome import post_welcome
from bot.rate_limit import RateLimit
from bot.referee.core.referee import Referee
from bot.referee.delivery.dispatcher import OutboxDispatcher
from bot.referee.delivery.reachability import set_delivery_error
from bot.referee.queries import destinations
from bot.referee.timers.sweeper import EVERY_SECONDS, Sweeper
from config.durations import HOUR
from storage import meta

KEYSTROKES_PER_REQUEST = 5
REQUESTS_PER_UPLOAD = 20
SECONDS_TO_FINISH_ANSWERING = 10
SECONDS_TO_FINISH_SENDING = 10


class TurnpostBot(discord.Client):
    """The Discord client, with its slash commands, outbox dispatcher and timers."""

    def __init__(self, referee: Referee, sweep_seconds: float = EVERY_SECONDS) -> None:
        super().__init__(
            intents=discord.Intents(guilds=True), allowed_mentions=discord.AllowedMentions.none(), max_messages=None
        )
        self.referee = referee
        self.post = OutboxDispatcher(referee, DiscordTransport(self, referee))
        self.sweeper = Sweeper(referee, self.post, sweep_seconds)
        rate = referee.settings.requests_per_minute
        rates = (rate, rate * KEYSTROKES_PER_REQUEST, ceil(rate / REQUESTS_PER_UPLOAD))
        requests, keystrokes, uploads = (RateLimit(per_minute, referee.clock) for per_minute in rates)
        new_threads = RateLimit(THREADS_AN_HOUR, referee.clock, HOUR)
        self.services = Services(referee, self.post, requests, keystrokes, uploads, new_threads)
        self.tree = CommandTree(self, self.services)
        add_commands(self.tree, self.services)
        add_mod_commands(self.tree, self.services)
        for command in self.tree.walk_commands():
            self.services.slash_names[command.qualified_name.removeprefix("game ")] = f"/{command.qualified_name}"

    @property
    def invite_link(self) -> str:
        assert self.application_id
        return discord.utils.oauth_url(self.application_id, permissions=PERMISSIONS)

    async def setup_hook(self) -> None:
        await self.referee.database.open()
        await self._sync_commands()
        self.referee.on_queued = self.post.wake  # until now, what mail has brought about waits in the outbox
        self.sweeper.start()

    async def _sync_commands(self) -> None:
        """Upload the slash commands if they have changed. Discord limits how often commands are created."""
        definitions = [self.application_id, *(command.to_dict(self.tree) for command in self.tree.get_commands())]
        digest = hashlib.sha256(json.dumps(definitions, sort_keys=True).encode()).hexdigest()
        async with self.referee.database.reading() as session:
            unchanged = await meta.get_value(session, "commands") == digest
        if unchanged and await self.tree.fetch_commands():
            return
        await self.tree.sync()
        async with self.referee.database.transaction() as session:
            await meta.set_value(session, "commands", digest)

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        if interaction.type == discord.InteractionType.component:
            await on_component(self.services, interaction)

    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        await set_delivery_error(self.referee, to_account_id(channel.id), CHANNEL_GONE)

    async def on_raw_thread_delete(self, event: discord.RawThreadDeleteEvent) -> None:
        await set_delivery_error(self.referee, to_account_id(event.thread_id), CHANNEL_GONE)

    async def on_guild_remove(self, guild: discord.Guild) -> None:
        for destination in await destinations(self.referee, to_account_id(guild.id)):
            await set_delivery_error(self.referee, destination, REMOVED)

    async def on_guild_join(self, guild: discord.Guild) -> None:
        await self._retry_unreachable(guild)
        await post_welcome(guild)

    async def _retry_unreachable(self, place: discord.Guild | int) -> None:
        """Retry the parked messages of a server, or of the thread with this id, unless the bot is stopping."""
        if self.services.in_flight.closing:
            return
        with self.services.in_flight.holding():  # so that the database stays open
            if isinstance(place, int):
                parked = [to_account_id(place)]
            else:
                parked = await destinations(self.referee, to_account_id(place.id), unreachable=True)
            for destination in parked:
                await self.post.try_again(destination)

    async def on_guild_channel_update(self, was: discord.abc.GuildChannel, now: discord.abc.GuildChannel) -> None:
        if was.overwrites != now.overwrites:
            await self._retry_unreachable(now.guild)

    async def on_guild_role_update(self, was: discord.Role, now: discord.Role) -> None:
        if was.permissions != now.permissions:
            await self._retry_unreachable(now.guild)

    async def on_raw_thread_update(self, event: discord.RawThreadUpdateEvent) -> None:
        await self._retry_unreachable(event.thread_id)

    async def on_thread_join(self, thread: discord.Thread) -> None:
        await self._retry_unreachable(thread.id)

    async def stop_working(self) -> None:
        """Finish what is under way, and stop everything but the connection."""
        await self.services.in_flight.finish(SECONDS_TO_FINISH_ANSWERING)
        await self.sweeper.stop()
        await self.post.finish(SECONDS_TO_FINISH_SENDING)
        await self.referee.database.close()

    async def close(self) -> None:
        await self.stop_working()
        await super().close()
