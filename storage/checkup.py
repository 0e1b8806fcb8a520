"""Looking a database over without making, changing or migrating it."""

import os
import sqlite3
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryFile

from storage.database import APPLICATION_ID, MIGRATIONS, Database, StorageError


def check_database(path: Path) -> str:
    """Says in a sentence what starting the bot would find. Raises StorageError if it could not start."""
    try:
        TemporaryFile(dir=path.resolve().parent).close()  # SQLite keeps its journal beside the file
        if not path.exists():
            return f"{path} does not exist yet, and can be made."
        if not path.is_file():
            raise OSError("it is not a file")
        if not os.access(path, os.W_OK):
            raise OSError("it is read-only")
        version = _version(path)
    except (sqlite3.Error, OSError) as error:
        raise Database(path)._explained(error) from error
    return f"{path} is sound" + ("." if version == len(MIGRATIONS) else ", and will be upgraded at the next start.")


def _version(path: Path) -> int:
    real = path.resolve()
    # A read-only connection would make the write-ahead files and be unable to clear them away.
    mode = "mode=ro" if Path(f"{real}-wal").exists() else "immutable=1"
    with closing(sqlite3.connect(f"{real.as_uri()}?{mode}", uri=True)) as connection:
        owner, version, tables = connection.execute(
            "SELECT *, (SELECT count(*) FROM sqlite_master) FROM pragma_application_id, pragma_user_version"
        ).fetchone()
        if tables and owner != APPLICATION_ID:
            raise StorageError(f"{path} is another program's database. Give Turnpost a file of its own.")
        if version > len(MIGRATIONS):
            raise StorageError(f"{path} was written by a newer Turnpost. Upgrade Turnpost to open it.")
        if connection.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
            raise sqlite3.DatabaseError("it is malformed")
    return int(version)
