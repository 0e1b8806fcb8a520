"""`turnpost run` as a process of its own, served by the stand-in for Discord."""

import asyncio
import os
import sqlite3
import sys
from contextlib import closing
from pathlib import Path
from typing import Any

from bot.referee.core.match import Match
from harness.discord_server import TOKEN, FakeDiscord, until
from harness.mail_servers import MailServers
from storage import games
from storage.database import Session

ROOT = Path(__file__).parents[1]


class ReadOnlySession(Session):
    """Runs the storage package's queries on a plain connection that cannot write."""

    def __init__(self, connection: sqlite3.Connection) -> None:
        self._reader = connection

    async def rows(self, sql: str, *values: object) -> list[Any]:
        return self._reader.execute(sql, values).fetchall()


class Service:
    """The bot's process, with what it has printed (`output`) and logged (`log`)."""

    root = ROOT
    program = "harness.confined_bot"

    def __init__(self, discord: FakeDiscord, folder: Path, mail: MailServers | None = None) -> None:
        self.discord, self.folder, self.database = discord, folder, folder / "turnpost.db"
        self.settings = {"TURNPOST_DISCORD_TOKEN": TOKEN, "TURNPOST_REQUESTS_PER_MINUTE": "1000000"}
        self.settings |= mail.environment if mail else {}
        self.ports = [discord.port, *([mail.settings.smtp.port, mail.settings.imap.port] if mail else [])]
        self.process: asyncio.subprocess.Process | None = None
        self.output = self.log = ""

    async def launch(self, prelude: str = "", **settings: str) -> None:
        """Start the process, without waiting for it. `prelude` is Python that it runs before the bot starts."""
        self.process = await asyncio.create_subprocess_exec(
            *(sys.executable, "-m", self.program, prelude, *map(str, self.ports)),
            env={"PATH": os.environ["PATH"], "PYTHONPATH": str(self.root), **self.settings, **settings},
            cwd=self.folder,
            stdout=asyncio.subprocess.PIPE,
            stderr=asyncio.subprocess.PIPE,
        )
        self._reading = asyncio.gather(
            self._keep("output", self.process.stdout), self._keep("log", self.process.stderr)
        )

    async def _keep(self, name: str, stream: asyncio.StreamReader | None) -> None:
        while stream and (chunk := await stream.read(65536)):
            setattr(self, name, getattr(self, name) + chunk.decode(errors="replace"))

    async def connected(self) -> None:
        """Wait until the bot has logged in."""
        await until(lambda: self.discord.session is not None or self._reading.done())
        if self.discord.session is None:
            raise RuntimeError(f"The bot ended as it started:\n{self.log[-3000:]}")

    async def start(self, prelude: str = "", **settings: str) -> None:
        await self.launch(prelude, **settings)
        await self.connected()

    async def ended(self) -> int:
        """Wait for the process to end, and return its exit status."""
        assert self.process
        await asyncio.wait_for(self._reading, 60)
        await until(lambda: self.discord.session is None)
        return await self.process.wait()

    async def kill(self) -> None:
        if self.process and self.process.returncode is None:
            self.process.kill()
            await self.ended()

    def peeking(self) -> "closing[sqlite3.Connection]":
        """Open the bot's database for reading only."""
        return closing(sqlite3.connect(f"{self.database.as_uri()}?mode=ro", uri=True, timeout=30))

    async def match(self, channel: int) -> Match | None:
        """Return the channel's game as it is stored, if it has one."""
        with self.peeking() as connection:
            connection.execute("BEGIN")
            row = await games.latest(ReadOnlySession(connection), f"discord:{channel}")
        return Match(row) if row else None
