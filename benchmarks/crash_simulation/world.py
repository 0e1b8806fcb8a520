"""The bot, the servers that outlive it, and the record of all that was sent to it."""

import asyncio
from collections import Counter
from collections.abc import AsyncIterator, Callable
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from harness.discord_server import FakeDiscord
from harness.dovecot import Dovecot
from harness.mail_client import Mail
from harness.mail_servers import MailServers
from harness.service import Service

NO_QUOTAS = {"TURNPOST_MAIL_PER_DAY": "1000000", "TURNPOST_MAIL_PER_SENDER_PER_HOUR": "1000000"}


@dataclass
class Move:
    """A move or other change that a player sent, and whether they were told that it had been taken."""

    game: int
    number: int
    """The log entry that it must be, as only one player at a table moves at a time. It is 0 if it is no move."""
    seat: int | None
    words: str
    by: str
    acknowledged: bool = False
    answer: str = ""


@dataclass
class World:
    """The bot under test, its servers, and the record of what the players did."""

    service: Service
    servers: MailServers
    source: Random
    moves: list[Move] = field(default_factory=list)
    other_changes: list[Move] = field(default_factory=list)
    started_at: dict[int, int] = field(default_factory=dict)
    """How many log entries each game had before anybody moved, which for an imported game is many."""
    seen: Counter[str] = field(default_factory=Counter)
    inboxes: dict[str, list[Mail]] = field(default_factory=dict)
    invitations_awaited: int = 0
    lobbies_done: bool = False
    """Nobody moves until every table's first game has started, since a long import needs the bot to live a while."""
    stopping: bool = False

    async def until(self, condition: Callable[[], object]) -> None:
        while not condition():  # noqa: ASYNC110
            await asyncio.sleep(0.05)

    async def at_most(self, seconds: float, condition: Callable[[], object]) -> None:
        """Wait until the condition holds, or else for this long."""
        with suppress(TimeoutError):
            await asyncio.wait_for(self.until(condition), seconds)

    async def moves_are_sent(self, more: int, seconds: float) -> None:
        wanted = len(self.moves) + more
        await self.at_most(seconds, lambda: len(self.moves) >= wanted)

    async def bot_is_up(self) -> None:
        await self.until(lambda: self.service.discord.session is not None)

    def inbox(self, address: str) -> list[Mail]:
        while self.servers.received:
            recipient, raw = self.servers.received.pop(0)
            self.inboxes.setdefault(recipient, []).append(Mail(raw))
        return self.inboxes.setdefault(address, [])


@asynccontextmanager
async def world_for(seed: int) -> AsyncIterator[World]:
    """Start the mail servers and the fake Discord, and clear up afterwards."""
    async with AsyncExitStack() as stack:
        stack.callback((dovecot := Dovecot()).remove)
        stack.callback((servers := MailServers(dovecot)).stop_smtp)
        servers.start_imap()
        servers.start_smtp()
        discord = await stack.enter_async_context(FakeDiscord.serving())
        discord.checks_schema = False  # the tests do that, and it would be half of this process's work
        service = Service(discord, Path(stack.enter_context(TemporaryDirectory())), servers)
        service.settings |= NO_QUOTAS
        stack.push_async_callback(service.kill)
        yield World(service, servers, Random(seed))
