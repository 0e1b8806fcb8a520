"""Why a database cannot be used, in words for its admin."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


class StorageError(Exception):
    """The database cannot be used, and nothing was changed. Says in one line what to fix."""


def damaged(path: Path) -> StorageError:
    return StorageError(f"{path} is damaged. Put back a sound backup with turnpost restore FILE.")


def explained(path: Path, error: sqlite3.Error | OSError) -> StorageError:
    cause = (error.strerror if isinstance(error, OSError) else None) or str(error)
    if "malformed" in cause or "unsupported file format" in cause or "Could not decode" in cause:
        return damaged(path)  # without SQLite's words, which may quote what is stored
    if "locked" in cause:
        advice = "Stop the other program that is using it."
    elif "not a database" in cause:
        advice = "Choose another file or, if it is damaged, put back a backup with turnpost restore FILE."
    elif "is full" in cause or "No space" in cause:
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
