"""Putting a backup in a database's place."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from random import SystemRandom
from tempfile import TemporaryDirectory
from typing import NamedTuple

from storage import backups, mailboxes
from storage.database import Session
from storage.errors import StorageError, as_storage_error
from storage.integrity import holds_anything, open_read_only, sidecar_path

PARTS = ("", "-wal", "-journal")
SKIP_IF_SEEN = range(1_000, 10_000)
SKIP_IF_UNSEEN = range(1_000_000, 100_000_000)


@contextmanager
def staged(backup: Path, database: Path) -> Iterator[Path]:
    """Yield a checked, temporary copy of the backup, on the database's own disk."""
    with as_storage_error(database):
        if backup.exists() and database.exists() and backup.samefile(database):
            raise StorageError(f"{backup} is the database itself. Name a backup of it.")
        folder = TemporaryDirectory(prefix="restoring-", dir=database.resolve().parent)
    with folder:
        backups.copy(backup, copy := Path(folder.name, database.name))
        yield copy


class Reached(NamedTuple):
    """How far the numbers that players see had got, in the database that is being replaced."""

    game: int
    entries: dict[int, int]


def numbers_reached(database: Path) -> Reached:
    """Read a database's highest game and log numbers, which are zero if it is missing or too damaged."""
    if holds_anything(database):  # opening an empty one would throw its write-ahead file away
        with suppress(sqlite3.Error, OSError, StorageError), open_read_only(database) as connection:
            [(game,)] = connection.execute("SELECT coalesce(max(seq), 0) FROM sqlite_sequence WHERE name = 'games'")
            return Reached(game, dict(connection.execute("SELECT id, entries FROM games")))
    return Reached(0, {})


async def invalidate_newer_ids(session: Session, reached: Reached) -> list[int]:
    """Make every number that a button, a vote or a mail can carry skip those handed out after the backup.

    The skips are random, so that restoring one backup twice does not hand out the same numbers twice. Those that
    players read are kept short, and start from what was `reached`. Returns the games being played.
    """
    seen, unseen = SystemRandom().choice(SKIP_IF_SEEN), SystemRandom().choice(SKIP_IF_UNSEEN)
    for (table,) in await session.rows("SELECT name FROM sqlite_master WHERE sql LIKE '%AUTOINCREMENT%'"):
        await session.run("INSERT INTO sqlite_sequence SELECT ?1, 0 EXCEPT SELECT name, 0 FROM sqlite_sequence", table)
        floor, skip = (reached.game, seen) if table == "games" else (0, unseen)
        await session.run("UPDATE sqlite_sequence SET seq = max(seq, ?) + ? WHERE name = ?", floor, skip, table)
    await session.run("UPDATE meta SET value = lower(hex(randomblob(4))) WHERE name = 'instance'")
    await session.run("DELETE FROM mail_secrets")  # the inbox will be read again from where the backup had got to
    await session.run("DELETE FROM mod_requests")  # each may have been confirmed or replaced since
    # Lobbies and ended games too, since they may have been started or reopened since. The count of undos is part of
    # each decision's id, and an Undo button carries the number of the last log entry. Any open vote is closed.
    await session.run_each(
        "UPDATE games SET entries = max(entries, ?) WHERE id = ?",
        [(entries, game) for game, entries in reached.entries.items()],
    )
    await session.run(
        "UPDATE games SET entries = entries + ?1, undos = undos + ?2,"
        " vote = json_object('number', coalesce(json_extract(vote, '$.number'), 0) + ?2)",
        *(seen, unseen),
    )
    return [game for (game,) in await session.rows("SELECT id FROM games WHERE status = 'playing'")]


async def stop_mail_to(session: Session, address: str) -> str | None:
    """Stop all mail to an address, and return its account, unless it was stopped already."""
    mailbox = await mailboxes.add(session, address)
    if mailbox.stopped:
        return None
    await mailboxes.change(session, mailbox, stopped=True)
    await session.run("DELETE FROM mail_out WHERE mailbox = ?", mailbox.id)
    return mailbox.account


def swap_in(copy: Path, database: Path, now: float) -> Path | None:
    """Put the copy in the database's place, and return where the old one was moved to, if there was one."""
    real = database.resolve()
    stem = f"{real.stem}-replaced-{backups.stamp(now)}"
    names = (f"{stem}-{n}.db" if n > 1 else f"{stem}.db" for n in count(1))
    aside = next(real.with_name(name) for name in names if not real.with_name(name).exists())
    with as_storage_error(database):
        for part in PARTS:
            if sidecar_path(real, part).exists():
                sidecar_path(real, part).rename(sidecar_path(aside, part))
        sidecar_path(real, "-shm").unlink(missing_ok=True)  # only an index, which SQLite rebuilds
        copy.rename(real)
        backups.sync_folder(real.parent)
    return aside if aside.exists() else None
