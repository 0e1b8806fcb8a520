"""Why a database cannot be used, in words for its admin."""

import errno
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


class StorageError(Exception):
    """The database cannot be used, and nothing was changed. Says in one line what to fix."""


def damaged(path: Path) -> StorageError:
    return StorageError(f"{path} is damaged. Put back a sound backup with turnpost restore FILE.")


def explained(path: Path, error: sqlite3.Error | OSError) -> StorageError:
    """Turn an error from SQLite or the system into one that tells the admin what to do."""
    cause = (error.strerror if isinstance(error, OSError) else None) or str(error)
    code = getattr(error, "sqlite_errorcode", 0) & 0xFF  # the primary result code
    # SQLite and Python give some kinds of damage no code of their own.
    if code == sqlite3.SQLITE_CORRUPT or cause.startswith(("malformed", "unsupported file format", "Could not decode")):
        return damaged(path)  # without SQLite's words, which may quote what is stored
    if code in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED):
        advice = "Stop the other program that is using it."
    elif code == sqlite3.SQLITE_NOTADB:
        advice = "Choose another file or, if it is damaged, put back a backup with turnpost restore FILE."
    elif code == sqlite3.SQLITE_FULL or getattr(error, "errno", 0) == errno.ENOSPC:
        advice = "Free some space on its disk."
    else:
        advice = "Choose a file in a folder that exists, has free space and can be written to."
    return StorageError(f"Cannot use the database {path}: {cause}. {advice}")


@contextmanager
def as_storage_error(path: Path) -> Iterator[None]:
    try:
        yield
    except (sqlite3.Error, OSError) as error:
        raise explained(path, error) from error
