"""The queue of Discord messages to send, and the posted ones that are still being edited.

A row that cannot be sent is parked: it is kept, but not tried again until something unparks it.
"""

import json
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import timedelta
from enum import StrEnum

from storage.database import Session, dump_json

SAME_NOTICE = "destination = ? AND game = ? AND kind = ?"
PRIVATE = "private:"
"""Followed by an account, the destination of that person's own messages."""
MOST_TRIES = 5


class Notice(StrEnum):
    """The kinds of message in the outbox."""

    LOBBY = "lobby"
    TURN = "turn"
    UPDATE = "update"
    REMINDER = "reminder"
    HALFWAY = "halfway"
    CALL = "call"
    """A ping that was held back by quiet hours or an absence."""
    CLOSED = "closed"
    NEWS = "news"
    NOTICE = "tiding"


@dataclass(frozen=True)
class OutboxRow:
    """A message to send, with the seats to ping."""

    id: int
    game: int
    kind: Notice
    seats: tuple[int, ...]
    attempts: int
    due_at: int
    announcement: int | None


@dataclass(frozen=True)
class Post:
    """A posted message that is edited as the game goes on. It narrates the log entries after `tells_after`."""

    message: str
    tells_after: int
    posted_after: int


async def add(
    session: Session,
    destination: str,
    game: int,
    kind: Notice,
    seats: Iterable[int],
    now: int,
    announcement: int | None = None,
) -> None:
    """Queue a message, and unpark its destination.

    Unless it is an announcement, it replaces any unsent one of the same kind, and keeps that one's pings.
    """
    to_ping = set(seats)
    if not announcement:
        unsent = await session.rows(f"SELECT seats FROM outbox WHERE {SAME_NOTICE}", destination, game, kind)
        to_ping.update(seat for (stored,) in unsent for seat in json.loads(stored))
        if unsent:
            await withdraw(session, destination, game, kind)
    await unpark(session, destination)
    await session.run(
        "INSERT INTO outbox (destination, game, kind, seats, due_at, announcement) VALUES (?, ?, ?, ?, ?, ?)",
        *(destination, game, kind, dump_json(sorted(to_ping)), now, announcement),
    )


async def unpark(session: Session, destination: str) -> None:
    await session.run("UPDATE outbox SET parked = NULL WHERE destination = ?", destination)


async def unpark_old(session: Session, last: int, now: int) -> None:
    """Unpark what has turned 1, 2, 4, 8… days old since `last`, in case its channel was mended unnoticed."""
    parked = await session.rows("SELECT destination, min(due_at) FROM outbox WHERE parked IS NOT NULL GROUP BY 1")
    for destination, since in parked:
        days_now = timedelta(seconds=max(0, now - since)).days
        days_then = timedelta(seconds=max(0, last - since)).days
        if days_now.bit_length() > days_then.bit_length():
            await unpark(session, destination)


async def has_table_message(session: Session, destination: str) -> bool:
    """Return whether a message is queued that will go whatever becomes of the players' turns."""
    kinds = Notice.LOBBY, Notice.TURN, Notice.UPDATE
    sql = "SELECT 1 FROM outbox WHERE destination = ? AND kind IN (?, ?, ?)"
    return bool(await session.row(sql, destination, *kinds))


async def has_pending(session: Session, destination: str, game: int, kind: Notice) -> bool:
    return bool(await session.row(f"SELECT 1 FROM outbox WHERE {SAME_NOTICE}", destination, game, kind))


async def anything_pending(session: Session, destination: str) -> bool:
    return bool(await session.row("SELECT 1 FROM outbox WHERE destination = ?", destination))


async def withdraw(session: Session, destination: str, game: int, kind: Notice) -> None:
    await session.run(f"DELETE FROM outbox WHERE {SAME_NOTICE}", destination, game, kind)


async def waiting(session: Session, destination: str, most: int) -> list[OutboxRow]:
    """Return a destination's rows that are not parked, oldest first."""
    rows = await session.rows(
        "SELECT id, game, kind, seats, attempts, due_at, announcement FROM outbox"
        " WHERE destination = ? AND parked IS NULL ORDER BY id LIMIT ?",
        *(destination, most),
    )
    return [
        OutboxRow(number, game, Notice(kind), tuple(json.loads(seats)), *rest)
        for number, game, kind, seats, *rest in rows
    ]


async def destinations_due(session: Session, now: int) -> list[str]:
    rows = await session.rows("SELECT destination FROM outbox WHERE parked IS NULL AND due_at <= ?", now)
    return list(dict.fromkeys(destination for (destination,) in rows))


async def delete(session: Session, row: OutboxRow) -> None:
    await session.run("DELETE FROM outbox WHERE id = ?", row.id)


async def try_later(session: Session, row: OutboxRow, due_at: int) -> None:
    await session.run("UPDATE outbox SET attempts = attempts + 1, due_at = ? WHERE id = ?", due_at, row.id)


async def park(session: Session, row: OutboxRow, reason: str) -> None:
    """Park one message that was refused. Nothing replaces an announcement, so that is dropped in the end."""
    await session.run("UPDATE outbox SET parked = ?, attempts = attempts + 1 WHERE id = ?", reason, row.id)
    if row.announcement and row.attempts + 1 >= MOST_TRIES:
        await delete(session, row)


async def park_all(session: Session, destination: str, reason: str) -> None:
    await session.run("UPDATE outbox SET parked = ? WHERE destination = ?", reason, destination)


async def why_parked(session: Session, destination: str) -> str | None:
    return await session.one(str, "SELECT parked FROM outbox WHERE destination = ? AND parked IS NOT NULL", destination)


async def post(session: Session, game: int, destination: str, kind: Notice) -> Post | None:
    sql = "SELECT message, tells_after, posted_after FROM posts WHERE game = ? AND destination = ? AND kind = ?"
    return await session.one(Post, sql, game, destination, kind)


async def save_post(session: Session, game: int, destination: str, kind: Notice, posted: Post) -> None:
    await session.run(
        "INSERT OR REPLACE INTO posts VALUES (?, ?, ?, ?, ?, ?)",
        *(game, destination, kind, posted.message, posted.tells_after, posted.posted_after),
    )
