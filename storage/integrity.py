"""Checking and reading a database without creating, changing or migrating it."""

import os
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryFile

from storage.errors import StorageError, as_storage_error, damaged
from storage.schema import APPLICATION_ID, MIGRATIONS

READ_WHOLE_AT_START = 16 * 1024 * 1024
"""Of a larger database only the ends of each table are read, so that starting takes no longer as it grows."""


def sidecar_path(path: Path, ending: str) -> Path:
    """Return the path of a file that goes with this database, such as its "-wal"."""
    return Path(f"{path.resolve()}{ending}")


def holds_anything(path: Path) -> bool:
    return path.is_file() and path.stat().st_size > 0


def require_file_or_nothing(path: Path) -> None:
    if path.exists() and not path.is_file():
        raise OSError("it is not a file")


@contextmanager
def open_read_only(path: Path) -> Iterator[sqlite3.Connection]:
    """Open a snapshot of a database, which a running bot's writes do not change."""
    # A read-only connection would make the write-ahead files and be unable to clear them away.
    mode = "mode=ro" if sidecar_path(path, "-wal").exists() else "immutable=1"
    with closing(sqlite3.connect(f"{path.resolve().as_uri()}?{mode}", uri=True, isolation_level=None)) as connection:
        try:
            connection.execute("BEGIN")
            connection.execute("SELECT count(*) FROM sqlite_master")
            yield connection
        except UnicodeDecodeError:  # of SQLite's complaint, where it quotes a garbled schema
            raise damaged(path) from None


def version_of(connection: sqlite3.Connection, path: Path, migrations: Sequence[str] = MIGRATIONS) -> int:
    """Return the schema version, or 0 if empty. Raises StorageError if it is not ours or lacks a column."""
    owner, version = connection.execute("SELECT * FROM pragma_application_id, pragma_user_version").fetchone()
    if owner != APPLICATION_ID and connection.execute("SELECT 1 FROM sqlite_master").fetchone():
        raise StorageError(f"{path} is another program's database. Give Turnpost a file of its own.")
    if version > len(migrations):
        raise StorageError(f"{path} was written by a newer Turnpost. Upgrade Turnpost to open it.")
    with closing(sqlite3.connect(":memory:")) as model:
        model.executescript("\n".join(migrations[:version]))
        found = _columns(connection)
        if version < 0 or (found and not version) or not _columns(model) <= found:
            raise damaged(path)
    return int(version)


def _columns(connection: sqlite3.Connection) -> set[tuple[str, str]]:
    sql = "SELECT t.name, c.name FROM sqlite_master t, pragma_table_info(t.name) c WHERE t.type = 'table'"
    return set(connection.execute(sql))


def require_intact(connection: sqlite3.Connection, path: Path) -> None:
    """Raise StorageError if the database is damaged. It reads every page and checks every index."""
    if connection.execute("PRAGMA integrity_check(1)").fetchone() != ("ok",):
        raise damaged(path)


def _read_the_ends(connection: sqlite3.Connection) -> None:
    """Read the first and last rows of each table, as a quick check for damage."""
    tables = {table for table, _ in _columns(connection)}
    for backwards in ("OFF", "ON"):
        connection.execute(f"PRAGMA reverse_unordered_selects = {backwards}")
        for table in tables:
            connection.execute('SELECT * FROM "{}" LIMIT 1'.format(table.replace('"', '""'))).fetchall()


def usable_version(path: Path, migrations: Sequence[str] = MIGRATIONS, thorough: bool = False) -> int:
    """Return the schema version, or 0 if there is no database yet. Raises StorageError if it is unusable."""
    with as_storage_error(path):
        require_file_or_nothing(path)
        if path.exists() and not os.access(path, os.W_OK):
            raise OSError("it is read-only")
        if not holds_anything(path):
            if holds_anything(journal := sidecar_path(path, "-wal")):  # SQLite would throw it away
                raise StorageError(
                    f"{path} is missing or empty, but part of it is left in {journal.name}. Put back a backup with "
                    "turnpost restore FILE or, to start afresh, delete that part."
                )
            return 0
        with open_read_only(path) as connection:
            version = version_of(connection, path, migrations)
            _read_the_ends(connection)
            if thorough or path.stat().st_size <= READ_WHOLE_AT_START:
                require_intact(connection, path)
        return version


def check_database(path: Path) -> str:
    """Say in a sentence what starting the bot would find. Raises StorageError if it could not start."""
    with as_storage_error(path):
        TemporaryFile(dir=path.resolve().parent).close()  # SQLite keeps its journal beside the file
    version = usable_version(path, thorough=True)
    if not path.exists():
        return f"{path} does not exist yet, and can be made."
    return f"{path} is sound" + ("." if version == len(MIGRATIONS) else ", and will be upgraded at the next start.")


def channels_in_use(path: Path) -> dict[str, list[str]]:
    """Return the channels with a lobby or running game, by server. The database may be of any version."""
    found: dict[str, list[str]] = {}
    with as_storage_error(path):
        if holds_anything(path):
            with open_read_only(path) as connection:
                sql = (
                    "SELECT tables.server, destination FROM tables JOIN games ON table_id = tables.id"
                    " WHERE status IN ('lobby', 'playing') AND tables.server NOT NULL AND destination NOT NULL"
                )
                for server, destination in connection.execute(sql) if version_of(connection, path) else ():
                    found.setdefault(server, []).append(destination)
    return found


def mail_refusal(path: Path) -> str:
    """Return why the provider last refused a mail that is still waiting, or "" if it did not."""
    with as_storage_error(path):
        if not holds_anything(path):
            return ""
        with open_read_only(path) as connection:
            sql = "SELECT refusal FROM mail_out WHERE refusal IS NOT NULL ORDER BY isolated LIMIT 1"
            row = connection.execute(sql).fetchone() if ("mail_out", "refusal") in _columns(connection) else None
    return str(row[0]) if row else ""
