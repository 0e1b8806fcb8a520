"""Messages that are owed, and the ones already posted that are still being edited."""

import json
from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum

from storage.database import Session, packed

SAME_NOTICE = "destination = ? AND game = ? AND kind = ?"


class Notice(StrEnum):
    LOBBY = "lobby"
    TURN = "turn"
    UPDATE = "update"
    REMINDER = "reminder"
    HALFWAY = "halfway"
    CLOSED = "closed"


@dataclass(frozen=True)
class Owed:
    id: int
    game: int
    kind: Notice
    seats: tuple[int, ...]
    attempts: int
    due_at: int


@dataclass(frozen=True)
class Post:
    message: str
    tells_after: int
    posted_after: int


async def add(session: Session, destination: str, game: int, kind: Notice, seats: Iterable[int], now: int) -> None:
    """Replace any unsent notice of the same kind, keeping its calls. What was parked gets one more try."""
    unsent = await session.rows(f"SELECT seats FROM outbox WHERE {SAME_NOTICE}", destination, game, kind)
    called = sorted({*seats, *(seat for (stored,) in unsent for seat in json.loads(stored))})
    await withdraw(session, destination, game, kind)
    await session.run("UPDATE outbox SET parked = NULL WHERE destination = ?", destination)
    await session.run(
        "INSERT INTO outbox (destination, game, kind, seats, due_at) VALUES (?, ?, ?, ?, ?)",
        *(destination, game, kind, packed(called), now),
    )


async def withdraw(session: Session, destination: str, game: int, kind: Notice) -> None:
    await session.run(f"DELETE FROM outbox WHERE {SAME_NOTICE}", destination, game, kind)


async def first(session: Session, destination: str) -> Owed | None:
    row = await session.row(
        "SELECT id, game, kind, seats, attempts, due_at FROM outbox"
        " WHERE destination = ? AND parked IS NULL ORDER BY id LIMIT 1",
        destination,
    )
    return Owed(row[0], row[1], Notice(row[2]), tuple(json.loads(row[3])), row[4], row[5]) if row else None


async def destinations_due(session: Session, now: int) -> list[str]:
    rows = await session.rows("SELECT destination FROM outbox WHERE parked IS NULL AND due_at <= ?", now)
    return list(dict.fromkeys(destination for (destination,) in rows))


async def sent(session: Session, owed: Owed) -> None:
    await session.run("DELETE FROM outbox WHERE id = ?", owed.id)


async def try_later(session: Session, owed: Owed, due_at: int) -> None:
    await session.run("UPDATE outbox SET attempts = attempts + 1, due_at = ? WHERE id = ?", due_at, owed.id)


async def park(session: Session, owed: Owed, reason: str) -> None:
    await session.run("UPDATE outbox SET parked = ? WHERE id = ?", reason, owed.id)


async def why_parked(session: Session, destination: str) -> str | None:
    row = await session.row("SELECT parked FROM outbox WHERE destination = ? AND parked IS NOT NULL", destination)
    return str(row[0]) if row else None


async def post(session: Session, game: int, destination: str, kind: Notice) -> Post | None:
    row = await session.row(
        "SELECT message, tells_after, posted_after FROM posts WHERE game = ? AND destination = ? AND kind = ?",
        *(game, destination, kind),
    )
    return Post(*row) if row else None


async def save_post(session: Session, game: int, destination: str, kind: Notice, posted: Post) -> None:
    await session.run(
        "INSERT OR REPLACE INTO posts VALUES (?, ?, ?, ?, ?, ?)",
        *(game, destination, kind, posted.message, posted.tells_after, posted.posted_after),
    )
