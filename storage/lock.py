"""Keeping a database to one Turnpost at a time."""

import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path

from storage.errors import StorageError, as_storage_error
from storage.integrity import require_file_or_nothing, sidecar_path

PATIENCE_SECONDS = 0.5  # so that, of two that start together, one wins


@contextmanager
def exclusive_lock(database: Path) -> Iterator[None]:
    """The lock is SQLite's own, on an empty file: it works on every system, and ends with the process."""
    lock = sidecar_path(database, ".lock")
    with ExitStack() as held:
        with as_storage_error(database):
            require_file_or_nothing(database)
            while not _take(held, lock, database):
                held.close()
        try:
            yield
        finally:
            with suppress(OSError):  # Windows keeps an open file, which does no harm
                lock.unlink()


def _take(held: ExitStack, lock: Path, database: Path) -> bool:
    """False if the file that we locked was deleted meanwhile, by a holder who was leaving."""
    with suppress(FileExistsError):
        lock.touch(0o600, exist_ok=False)
    try:
        before = lock.stat().st_ino
        connection = sqlite3.connect(lock, timeout=PATIENCE_SECONDS, isolation_level=None)
        held.enter_context(closing(connection))
        connection.executescript("PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE;")
        return lock.stat().st_ino == before
    except FileNotFoundError:
        if lock.is_symlink():
            raise
        return False
    except sqlite3.OperationalError as error:
        if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
            raise
        raise StorageError(f"Another Turnpost is already using {database}. Stop that one first.") from None
