"""Mail that is owed, and a record of what has been sent."""

import json
from collections.abc import Iterable
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any, NamedTuple

from storage.database import Session, packed

MOST_MERGED = 60


class Why(StrEnum):
    """Most urgent first."""

    TURN = "turn"
    ANSWER = "answer"
    INVITATION = "invitation"
    NEWS = "news"
    UPDATE = "update"
    REMINDER = "reminder"
    CHECK = "check"
    """In answer to a mail with no secret, which anybody could have sent."""


RANKS = list(Why)
REPLACED = (Why.TURN, Why.UPDATE, Why.REMINDER)


@dataclass(frozen=True)
class OwedMail:
    id: int
    mailbox: int
    game: int
    why: Why
    attempts: int
    content: dict[str, Any] = field(repr=False)


class Sent(NamedTuple):
    id: int
    mailbox: int | None
    game: int
    asks: list[str]


async def add(
    session: Session, mailbox: int, game: int, why: Why, due_at: int, content: dict[str, Any] | None = None
) -> None:
    if why in REPLACED:
        await session.run("DELETE FROM mail_out WHERE mailbox = ? AND game = ? AND kind = ?", mailbox, game, why)
    await session.run(
        "INSERT INTO mail_out (mailbox, game, kind, rank, due_at, content) VALUES (?, ?, ?, ?, ?, ?)",
        *(mailbox, game, why, RANKS.index(why), due_at, packed(content or {})),
    )


async def next_mail(session: Session, now: int, kinds: Iterable[Why]) -> list[OwedMail]:
    """The most urgent row that is due. In a game, all else for its thread goes with it, due or not."""
    for why in kinds:
        row = await session.row(
            "SELECT id, mailbox, game FROM mail_out WHERE rank = ? AND due_at <= ? ORDER BY due_at LIMIT 1",
            *(RANKS.index(why), now),
        )
        if row:
            rows = await session.rows(
                "SELECT id, mailbox, game, kind, attempts, content FROM mail_out"
                " WHERE mailbox = ? AND game = ? AND (game OR id = ?) ORDER BY id LIMIT ?",
                *(row[1], row[2], row[0], MOST_MERGED),
            )
            return [
                OwedMail(at, box, game, Why(kind), tries, json.loads(text)) for at, box, game, kind, tries, text in rows
            ]
    return []


async def remove(session: Session, rows: Iterable[OwedMail]) -> None:
    await session.run_each("DELETE FROM mail_out WHERE id = ?", [(row.id,) for row in rows])


async def try_later(session: Session, first: OwedMail, due_at: int) -> None:
    await session.run(
        "UPDATE mail_out SET attempts = attempts + 1, due_at = max(due_at, ?) WHERE mailbox = ? AND game = ?",
        *(due_at, first.mailbox, first.game),
    )


async def note_sending(session: Session, sent: Sent, message_id: str) -> None:
    """Before it goes, as a reply may come even if we never learn that it went."""
    await session.run(
        "INSERT INTO mail_sent VALUES (?, ?, ?, ?, ?, NULL) ON CONFLICT DO UPDATE SET message_id = excluded.message_id",
        *(sent.id, sent.mailbox, sent.game, message_id, packed(sent.asks)),
    )


async def note_sent(session: Session, number: int, now: int) -> None:
    await session.run("UPDATE mail_sent SET at = ? WHERE id = ?", now, number)


async def count_sent(session: Session, since: int) -> int:
    [(count,)] = await session.rows("SELECT count(*) FROM mail_sent WHERE at > ?", since)
    return int(count)


async def sent(session: Session, number: int | None = None, message_id: str | None = None) -> Sent | None:
    row = await session.row(
        "SELECT id, mailbox, game, asks FROM mail_sent WHERE id = ? OR message_id = ?", number, message_id
    )
    return Sent(row[0], row[1], row[2], json.loads(row[3])) if row else None


async def thread(session: Session, mailbox: int, game: int) -> list[str]:
    """The Message-IDs of its first and last mails, if it has any."""
    sql = "SELECT message_id FROM mail_sent WHERE mailbox = ? AND game = ? AND at IS NOT NULL ORDER BY id {} LIMIT 1"
    return [row[0] for order in ("ASC", "DESC") if (row := await session.row(sql.format(order), mailbox, game))]
