"""Putting a backup in a database's place."""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

from storage import backups
from storage.checkup import beside
from storage.database import Session
from storage.trouble import StorageError, explaining

PARTS = ("", "-wal", "-shm", "-journal")
GAMES_SKIPPED = 1_000
NUMBERS_SKIPPED = 1_000_000


@contextmanager
def staged(backup: Path, database: Path) -> Iterator[Path]:
    """A checked copy of the backup, on the database's own disk."""
    with explaining(database):
        if backup.exists() and database.exists() and backup.samefile(database):
            raise StorageError(f"{backup} is the database itself. Name a backup of it.")
        folder = TemporaryDirectory(prefix="restoring-", dir=database.resolve().parent)
    with folder:
        backups.copy(backup, copy := Path(folder.name, database.name))
        yield copy


async def disown_what_was_lost(session: Session) -> list[int]:
    """Buttons and mails made after the backup must not act on what comes now. Returns the games being played."""
    for (table,) in await session.rows("SELECT name FROM sqlite_master WHERE sql LIKE '%AUTOINCREMENT%'"):
        await session.run("INSERT INTO sqlite_sequence SELECT ?1, 0 EXCEPT SELECT name, 0 FROM sqlite_sequence", table)
        gap = GAMES_SKIPPED if table == "games" else NUMBERS_SKIPPED  # players see a game's number
        await session.run("UPDATE sqlite_sequence SET seq = seq + ? WHERE name = ?", gap, table)
    await session.run("UPDATE notes SET value = lower(hex(randomblob(4))) WHERE name = 'instance'")
    await session.run("DELETE FROM mail_secrets")  # the inbox will be read again from where the backup had got to
    # The count of undos is part of each decision's id.
    await session.run("UPDATE games SET undos = undos + 1000 WHERE status = 'playing'")
    return [game for (game,) in await session.rows("SELECT id FROM games WHERE status = 'playing'")]


def swap_in(copy: Path, database: Path, now: float) -> Path | None:
    """Returns where the database that it replaces now is. That may be damaged, so it is moved and never read."""
    real = database.resolve()
    names = (f"{real.stem}-replaced-{backups.stamp(now)}{f'-{n}' * (n > 1)}.db" for n in count(1))
    aside = next(real.with_name(name) for name in names if not real.with_name(name).exists())
    with explaining(database):
        for part in PARTS:
            if beside(real, part).exists():
                beside(real, part).rename(beside(aside, part))
        copy.rename(real)
        backups.sync_folder(real.parent)
    return aside if aside.exists() else None
