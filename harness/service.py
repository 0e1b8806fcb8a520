"""`turnpost run` as a process of its own, served by the stand-in for Discord."""

import asyncio
import os
import sqlite3
import sys
from contextlib import closing
from pathlib import Path

from bot.referee.core.match import Match
from harness.discord_server import TOKEN, until
from storage import games

ROOT = Path(__file__).parents[1]


class Peek:
    """Does for the storage package's queries what a Session does, but cannot write."""

    def __init__(self, connection):
        self._connection = connection

    async def rows(self, sql, *values):
        return self._connection.execute(sql, values).fetchall()

    async def row(self, sql, *values):
        return self._connection.execute(sql, values).fetchone()


class Service:
    def __init__(self, discord, folder, mail=None):
        self.discord, self.folder, self.database = discord, folder, folder / "turnpost.db"
        self.settings = {"TURNPOST_DISCORD_TOKEN": TOKEN, "TURNPOST_REQUESTS_PER_MINUTE": "1000000"}
        self.settings |= mail.environment if mail else {}
        self.ports = [discord.port, *([mail.settings.smtp.port, mail.settings.imap.port] if mail else [])]
        self.process = None
        self.output = self.log = ""

    async def launch(self, prelude="", **settings):
        """`prelude` is Python that the process runs before the bot starts."""
        self.process = await asyncio.create_subprocess_exec(
            *(sys.executable, "-m", "harness.confined_bot", prelude, *map(str, self.ports)),
            env={"PATH": os.environ["PATH"], "PYTHONPATH": str(ROOT), **self.settings, **settings},
            cwd=self.folder,
            stdout=asyncio.subprocess.PIPE,
            stderr=asyncio.subprocess.PIPE,
        )
        self._reading = asyncio.gather(
            self._keep("output", self.process.stdout), self._keep("log", self.process.stderr)
        )

    async def _keep(self, name, stream):
        while chunk := await stream.read(65536):
            setattr(self, name, getattr(self, name) + chunk.decode(errors="replace"))

    async def connected(self):
        await until(lambda: self.discord.session is not None or self._reading.done())
        if self.discord.session is None:
            raise RuntimeError(f"The bot ended as it started:\n{self.log[-3000:]}")

    async def start(self, prelude="", **settings):
        await self.launch(prelude, **settings)
        await self.connected()

    async def ended(self):
        """Its exit status."""
        await asyncio.wait_for(self._reading, 60)
        await until(lambda: self.discord.session is None)
        return await self.process.wait()

    async def kill(self):
        if self.process and self.process.returncode is None:
            self.process.kill()
            await self.ended()

    def peeking(self):
        return closing(sqlite3.connect(f"{self.database.as_uri()}?mode=ro", uri=True, timeout=30))

    async def match(self, channel):
        """The channel's game as it is stored, or None."""
        with self.peeking() as connection:
            connection.execute("BEGIN")
            session = Peek(connection)
            row = await games.latest(session, f"discord:{channel}")
        return row and Match(row)
