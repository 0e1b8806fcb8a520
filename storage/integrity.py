"""Looking a database over without making, changing or migrating it."""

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
    """Where SQLite would put a file that goes with this database."""
    return Path(f"{path.resolve()}{ending}")


def holds_anything(path: Path) -> bool:
    return path.is_file() and path.stat().st_size > 0


def require_file_or_nothing(path: Path) -> None:
    if path.exists() and not path.is_file():
        raise OSError("it is not a file")


@contextmanager
def open_read_only(path: Path) -> Iterator[sqlite3.Connection]:
    """One moment of it, whatever a running bot writes meanwhile."""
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
    """Of a database that is ours, and has the tables and columns of that version. It is 0 for an empty one."""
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
    """Reads every page, and compares each index with its table."""
    if connection.execute("PRAGMA integrity_check(1)").fetchone() != ("ok",):
        raise damaged(path)


def _read_the_ends(connection: sqlite3.Connection) -> None:
    tables = {table for table, _ in _columns(connection)}
    for backwards in ("OFF", "ON"):
        connection.execute(f"PRAGMA reverse_unordered_selects = {backwards}")
        for table in tables:
            connection.execute('SELECT * FROM "{}" LIMIT 1'.format(table.replace('"', '""'))).fetchall()


def usable_version(path: Path, migrations: Sequence[str] = MIGRATIONS, thorough: bool = False) -> int:
    """Raises StorageError unless the bot could play on in it. It is 0 for a database that is yet to be made."""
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
    """Says in a sentence what starting the bot would find. Raises StorageError if it could not start."""
    with as_storage_error(path):
        TemporaryFile(dir=path.resolve().parent).close()  # SQLite keeps its journal beside the file
    version = usable_version(path, thorough=True)
    if not path.exists():
        return f"{path} does not exist yet, and can be made."
    return f"{path} is sound" + ("." if version == len(MIGRATIONS) else ", and will be upgraded at the next start.")


def channels_in_use(path: Path) -> dict[str, list[str]]:
    """For each server, where its lobbies and running games are. The database may be of any version so far."""
    found: dict[str, list[str]] = {}
    with as_storage_error(path):
        if holds_anything(path):
            with open_read_only(path) as connection:
                sql = (
                    "SELECT server, destination FROM tables JOIN games ON table_id = tables.id"
                    " WHERE status IN ('lobby', 'playing') AND server NOT NULL AND destination NOT NULL"
                )
                for server, destination in connection.execute(sql) if version_of(connection, path) else ():
                    found.setdefault(server, []).append(destination)
    return found


def mail_refusal(path: Path) -> str:
    """Why the provider last refused a mail that is still waiting, if it did."""
    with as_storage_error(path):
        if not holds_anything(path):
            return ""
        with open_read_only(path) as connection:
            sql = "SELECT refusal FROM mail_out WHERE refusal IS NOT NULL ORDER BY isolated LIMIT 1"
            row = connection.execute(sql).fetchone() if ("mail_out", "refusal") in _columns(connection) else None
    return str(row[0]) if row else ""
