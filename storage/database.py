"""Opening the database, bringing it up to date, and taking turns on its one connection."""

import asyncio
import json
import logging
import sqlite3
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Any, TypeVar

import aiosqlite

from storage.backups import copy_before_upgrade
from storage.errors import StorageError, as_storage_error, explained
from storage.integrity import usable_version
from storage.schema import APPLICATION_ID, MIGRATIONS

__all__ = ["Database", "Session", "StorageError", "dump_json"]

logger = logging.getLogger(__name__)

Built = TypeVar("Built")
BUSY_MILLISECONDS = 5000
FEW_ROWS = 20
SYNCHRONOUS = "FULL"  # a commit waits for the disk, so that an answered move survives a power cut


def dump_json(value: Any) -> str:
    return json.dumps(value, separators=(",", ":"), ensure_ascii=False)


class Session:
    """Runs SQL on the connection, for as long as a transaction or a read lasts.

    A trip to aiosqlite's thread costs several times as much as a look-up by an index, and a move makes dozens of
    those. So the thread gets only what may wait for a lock or for the disk to sync, and work on many rows.
    """

    def __init__(self, direct: sqlite3.Connection, threaded: aiosqlite.Connection) -> None:
        self._direct = direct
        self._threaded = threaded

    async def rows(self, sql: str, *values: Any) -> list[Any]:
        """Return the rows of a query, or of a change that is part of a transaction."""
        cursor = self._direct.execute(sql, values)
        found = cursor.fetchmany(FEW_ROWS)
        if len(found) == FEW_ROWS:
            found += await aiosqlite.Cursor(self._threaded, cursor).fetchall()
        return found

    async def row(self, sql: str, *values: Any) -> Any | None:
        return next(iter(await self.rows(sql, *values)), None)

    async def every(self, build: Callable[..., Built], sql: str, *values: Any) -> list[Built]:
        """Return `build(*row)` for each row of a query. `build` is a dataclass, say, or `int` for one column."""
        return [build(*row) for row in await self.rows(sql, *values)]

    async def one(self, build: Callable[..., Built], sql: str, *values: Any) -> Built | None:
        """Return `build(*row)` for a query's first row, if it has one."""
        return build(*row) if (row := await self.row(sql, *values)) else None

    async def insert(self, sql: str, *values: Any) -> int:
        """Run an INSERT and return the new row's id."""
        await self.run(sql, *values)
        [(number,)] = await self.rows("SELECT last_insert_rowid()")
        return int(number)

    async def run(self, sql: str, *values: Any) -> None:
        if self._direct.in_transaction:
            await self.rows(sql, *values)
        else:
            await self._threaded.execute_fetchall(sql, values)

    async def run_each(self, sql: str, rows: Sequence[Sequence[Any]]) -> None:
        if self._direct.in_transaction and len(rows) < FEW_ROWS:
            self._direct.executemany(sql, rows)
        else:
            await self._threaded.executemany(sql, rows)


class Database:
    """The SQLite file and its one connection, which tasks take turns to use."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._connection: aiosqlite.Connection | None = None
        self._direct: sqlite3.Connection
        # aiosqlite queues statements, not transactions, so without this one task could commit another's work.
        self._turn = asyncio.Lock()

    async def open(self, migrations: Sequence[str] = MIGRATIONS) -> None:
        """Create or migrate the file, and connect. Raises StorageError if it cannot be used."""
        if self._connection:
            return
        try:
            with as_storage_error(self.path):
                version = await asyncio.to_thread(self._make_ready, migrations)
                self._connection = await aiosqlite.Connection(self._connect, FEW_ROWS)
                await self._prepare(self._connection, migrations, version)
        except BaseException:
            await self.close()
            raise

    def _connect(self) -> sqlite3.Connection:
        self._direct = sqlite3.connect(
            self.path, isolation_level=None, timeout=BUSY_MILLISECONDS / 1000, check_same_thread=False
        )
        return self._direct

    def _make_ready(self, migrations: Sequence[str]) -> int:
        """Check the file, back it up if it needs migrating, and return its version.

        This comes before any connection that could write, since merely closing one changes a file that we should
        refuse.
        """
        version = usable_version(self.path, migrations)
        if not self.path.exists():
            self.path.touch(0o600)  # it holds the order of the decks
        if 0 < version < len(migrations):
            kept = copy_before_upgrade(self.path, version, migrations)
            logger.info("Upgrading the database. A copy of it as it was is in %s.", kept)
        return version

    async def _prepare(self, connection: aiosqlite.Connection, migrations: Sequence[str], version: int) -> None:
        session = Session(self._direct, connection)
        await connection.executescript(f"PRAGMA journal_mode = WAL; PRAGMA synchronous = {SYNCHRONOUS};")
        if scripts := "\n".join(migrations[version:]):  # all or none, so that the old Turnpost can still open it
            stamp = f"PRAGMA user_version = {len(migrations)}; PRAGMA application_id = {APPLICATION_ID};"
            await connection.executescript(f"BEGIN IMMEDIATE; {scripts}\n{stamp} COMMIT;")
        await session.run("PRAGMA foreign_keys = ON")
        await session.run("PRAGMA secure_delete = ON")  # an erased person must not linger in free pages

    async def close(self) -> None:
        async with self._turn:
            if connection := self._connection:
                self._connection = None
                await connection.close()

    @asynccontextmanager
    async def reading(self) -> AsyncIterator[Session]:
        """Wait for the connection, and hold it without opening a transaction."""
        await asyncio.sleep(0)  # a small query never suspends, so a loop of them would starve other tasks
        async with self._turn:
            if not self._connection:
                raise StorageError(f"{self.path} is closed.")
            try:
                yield Session(self._direct, self._connection)
            except sqlite3.DatabaseError as error:
                if type(error) in (sqlite3.OperationalError, sqlite3.DatabaseError):  # the other kinds are our bugs
                    raise explained(self.path, error) from error
                raise

    @asynccontextmanager
    async def transaction(self) -> AsyncIterator[Session]:
        """Hold the connection in a transaction, which commits unless the block raises."""
        async with self.reading() as session:
            assert self._connection
            try:
                await session.run("BEGIN IMMEDIATE")
                yield session
                await self._connection.commit()
            except BaseException:  # a cancelled task's statement still runs, so it needs rolling back too
                await asyncio.shield(self._connection.rollback())
                raise

    async def empty_journal(self) -> None:
        """Empty the write-ahead file, where deleted data lingers. It gives way to a backup in progress."""
        async with self.reading() as session:
            try:
                await session.run("PRAGMA busy_timeout = 0")
                await session.run("PRAGMA wal_checkpoint(TRUNCATE)")
            finally:
                await session.run(f"PRAGMA busy_timeout = {BUSY_MILLISECONDS}")
