"""Opening the database, bringing it up to date, and taking turns on its one connection."""

import asyncio
import json
import os
import sqlite3
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from importlib.resources import files
from pathlib import Path
from typing import Any

import aiosqlite

APPLICATION_ID = int.from_bytes(b"TPST")
MIGRATIONS = [
    script.read_text(encoding="utf-8")
    for script in sorted(files(__package__).joinpath("migrations").iterdir(), key=lambda script: script.name)
]


class StorageError(Exception):
    """The database cannot be used, and nothing was changed. Says in one line what to fix."""


def packed(value: Any) -> str:
    return json.dumps(value, separators=(",", ":"), ensure_ascii=False)


class Session:
    """The connection, for as long as a transaction or a read lasts."""

    def __init__(self, connection: aiosqlite.Connection) -> None:
        self._connection = connection

    async def rows(self, sql: str, *values: Any) -> list[Any]:
        return list(await self._connection.execute_fetchall(sql, values))

    async def row(self, sql: str, *values: Any) -> Any | None:
        return next(iter(await self.rows(sql, *values)), None)

    async def insert(self, sql: str, *values: Any) -> int:
        row = await self._connection.execute_insert(sql, values)
        assert row
        return int(row[0])

    async def run(self, sql: str, *values: Any) -> None:
        await self.rows(sql, *values)

    async def run_each(self, sql: str, rows: Sequence[Sequence[Any]]) -> None:
        await self._connection.executemany(sql, rows)


class Database:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._connection: aiosqlite.Connection | None = None
        # aiosqlite queues statements, not transactions, so without this one task could commit another's work.
        self._turn = asyncio.Lock()

    async def open(self, migrations: Sequence[str] = MIGRATIONS) -> None:
        if self._connection:
            return
        try:
            _create_privately(self.path)
            self._connection = await aiosqlite.connect(self.path, isolation_level=None)
            await self._prepare(self._connection, migrations)
        except BaseException as error:
            await self.close()
            if isinstance(error, sqlite3.Error | OSError):
                raise self._explained(error) from error
            raise

    async def _prepare(self, connection: aiosqlite.Connection, migrations: Sequence[str]) -> None:
        session = Session(connection)
        [(owner, version, tables)] = await session.rows(
            "SELECT *, (SELECT count(*) FROM sqlite_master) FROM pragma_application_id, pragma_user_version"
        )
        if tables and owner != APPLICATION_ID:
            raise StorageError(f"{self.path} is another program's database. Give Turnpost a file of its own.")
        if version > len(migrations):
            raise StorageError(f"{self.path} was written by a newer Turnpost. Upgrade Turnpost to open it.")
        # FULL: a move that was acknowledged must survive a power cut.
        await connection.executescript("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL;")
        for number, script in enumerate(migrations[version:], version + 1):
            stamp = f"PRAGMA user_version = {number}; PRAGMA application_id = {APPLICATION_ID};"
            await connection.executescript(f"BEGIN IMMEDIATE; {script}\n{stamp} COMMIT;")
        await session.run("PRAGMA foreign_keys = ON")
        await session.run("PRAGMA secure_delete = ON")  # an erased person must not linger in free pages

    async def close(self) -> None:
        async with self._turn:
            if connection := self._connection:
                self._connection = None
                await connection.close()

    @asynccontextmanager
    async def reading(self) -> AsyncIterator[Session]:
        async with self._turn:
            if not self._connection:
                raise StorageError(f"{self.path} is closed.")
            try:
                yield Session(self._connection)
            except sqlite3.OperationalError as error:
                raise self._explained(error) from error

    @asynccontextmanager
    async def transaction(self) -> AsyncIterator[Session]:
        async with self.reading() as session:
            assert self._connection
            try:
                await session.run("BEGIN IMMEDIATE")
                yield session
                await session.run("COMMIT")
            except BaseException:  # a cancelled task's statement still runs, so it needs rolling back too
                await asyncio.shield(self._connection.rollback())
                raise

    def _explained(self, error: sqlite3.Error | OSError) -> StorageError:
        cause = (error.strerror if isinstance(error, OSError) else None) or str(error)
        if "locked" in cause:
            advice = "Stop the other program that is using it."
        elif "not a database" in cause or "malformed" in cause:
            advice = "Choose another file, or put back a copy."
        else:
            advice = "Choose a file in a folder that exists, has free space and can be written to."
        return StorageError(f"Cannot use the database {self.path}: {cause}. {advice}")


def _create_privately(path: Path) -> None:
    """It holds the order of the decks. Trying to write now also finds a read-only file before a player does."""
    if not path.is_file():
        os.close(os.open(path, os.O_RDWR | os.O_CREAT, 0o600))
    elif not os.access(path, os.W_OK):
        raise OSError("it is read-only")
