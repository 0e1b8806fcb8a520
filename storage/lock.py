"""The lock that keeps a second Turnpost, or a restore, away from a database that is in use."""

from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from filelock import ReadWriteLock, Timeout

from storage.errors import StorageError, as_storage_error
from storage.integrity import require_file_or_nothing, sidecar_path

WAIT_SECONDS = 0.5  # so that, of two that start together, one wins


@contextmanager
def exclusive_lock(database: Path) -> Iterator[None]:
    """Hold the database's lock until the block or the process ends. Raises StorageError if another holds it."""
    path = sidecar_path(database, ".lock")
    with as_storage_error(database):
        require_file_or_nothing(database)
        path.parent.stat()  # filelock would create a folder that is mistyped or not mounted
        try:
            # Unlike FileLock, this takes SQLite's lock on the file, as release 0.1.0 does, so each excludes the other.
            lock = ReadWriteLock(path, is_singleton=False)
            lock.acquire_write(WAIT_SECONDS)
        except Timeout:
            raise StorageError(f"Another Turnpost is already using {database}. Stop that one first.") from None
    with closing(lock):
        try:
            yield
        finally:
            with suppress(OSError):  # Windows keeps an open file, which does no harm
                path.unlink()
