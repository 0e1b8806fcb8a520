"""The queue of mail to send, and a record of what has been sent. A payer is whose share of the quota a mail uses."""

import json
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any, NamedTuple

from storage.database import Session, dump_json

MOST_MERGED = 60
MOST_WAITING_ANSWERS = 20
"""To one address, about no game. Each is a mail of its own, so a flood of them would take weeks to send."""
STRANGERS = "strangers"
"""The one payer for all who have confirmed no address."""
# A player who uses both Discord and mail has one share.
READER_AS_PAYER = "coalesce((SELECT 'person:' || person FROM accounts WHERE account = 'mail:' || {0}), 'mail:' || {0})"
IN_THREAD = "mailbox = ? AND game = ? AND (game OR id = ?)"


class MailKind(StrEnum):
    """Why a mail is sent, most urgent first."""

    TURN = "turn"
    ANSWER = "answer"
    INVITATION = "invitation"
    NEWS = "news"
    UPDATE = "update"
    REMINDER = "reminder"
    CHECK = "check"
    """In answer to a mail with no secret, which anybody could have sent."""


RANKS = list(MailKind)
REPLACED = (MailKind.TURN, MailKind.UPDATE, MailKind.REMINDER)


@dataclass(frozen=True)
class QueuedMail:
    """A row of the queue. Several may be merged into one mail."""

    id: int
    mailbox: int
    game: int
    why: MailKind
    attempts: int
    isolated: bool
    """The provider refused it, and has taken other mail since."""
    content: dict[str, Any] = field(repr=False)


class Due(NamedTuple):
    """A row that is ready to be sent, and whose share of the quota it would count against."""

    id: int
    mailbox: int
    game: int
    payer: str


class Sent(NamedTuple):
    """The record of a sent mail, with the questions that a reply to it answers."""

    id: int
    mailbox: int | None
    game: int
    asks: list[str]


def person_as_payer(person: int | None) -> str | None:
    return f"person:{person}" if person else None


async def reader_as_payer(session: Session, mailbox: int) -> str:
    [(payer,)] = await session.rows(f"SELECT {READER_AS_PAYER.format('?1')}", mailbox)
    return str(payer)


async def add(
    session: Session,
    mailbox: int,
    game: int,
    why: MailKind,
    due_at: int,
    content: dict[str, Any] | None = None,
    payer: str | None = None,
) -> None:
    """Queue a mail. With no payer, it counts against its reader's share of the quota."""
    await session.run(
        "INSERT INTO mail_out (mailbox, game, kind, rank, due_at, content, payer) VALUES (?, ?, ?, ?, ?, ?, ?)",
        *(mailbox, game, why, RANKS.index(why), due_at, dump_json(content or {})),
        payer or await reader_as_payer(session, mailbox),
    )
    if why in REPLACED or (why == MailKind.ANSWER and not game):
        await session.run(
            "DELETE FROM mail_out WHERE id IN"
            " (SELECT id FROM mail_out WHERE mailbox = ? AND game = ? AND kind = ? ORDER BY id DESC LIMIT -1 OFFSET ?)",
            *(mailbox, game, why, 1 if why in REPLACED else MOST_WAITING_ANSWERS),
        )


async def first_due(session: Session, why: MailKind, now: int, over_quota: Sequence[str] = ()) -> Due | None:
    """Return the row of this kind that has waited longest, leaving out those of the payers in `over_quota`."""
    return await _first_due(session, "payer", why, now, over_quota)


async def first_due_to_reader(session: Session, by: int, over_quota: Sequence[str]) -> Due | None:
    """Return the turn notice that has waited longest, with its reader as its payer."""
    return await _first_due(session, READER_AS_PAYER.format("mailbox"), MailKind.TURN, by, over_quota)


async def _first_due(session: Session, payer: str, why: MailKind, by: int, over_quota: Sequence[str]) -> Due | None:
    return await session.one(
        Due,
        f"SELECT id, mailbox, game, {payer} FROM mail_out WHERE rank = ? AND due_at <= ?"
        f" AND {payer} NOT IN (SELECT value FROM json_each(?)) ORDER BY due_at LIMIT 1",
        *(RANKS.index(why), by, dump_json(over_quota)),
    )


async def rows_of_mail(session: Session, due: Due) -> list[QueuedMail]:
    """Return the rows that make one mail. In a game, that is all that is queued in the thread, due or not."""
    rows = await session.rows(
        f"SELECT id, mailbox, game, kind, attempts, isolated, content FROM mail_out WHERE {IN_THREAD}"
        " ORDER BY id LIMIT ?",
        *(due.mailbox, due.game, due.id, MOST_MERGED),
    )
    return [
        QueuedMail(number, mailbox, game, MailKind(kind), attempts, bool(isolated), json.loads(content))
        for number, mailbox, game, kind, attempts, isolated, content in rows
    ]


async def remove(session: Session, rows: Iterable[QueuedMail]) -> None:
    await session.run_each("DELETE FROM mail_out WHERE id = ?", [(row.id,) for row in rows])


async def try_later(session: Session, first: QueuedMail, due_at: int, refusal: str | None = None) -> None:
    """Put off a whole mail. `refusal` is given if the provider, and not the recipient, would not have it."""
    await session.run(
        f"UPDATE mail_out SET attempts = ?, due_at = max(due_at, ?), refusal = ?, isolated = ? WHERE {IN_THREAD}",
        *(first.attempts + 1, due_at, refusal, bool(refusal) and first.isolated, first.mailbox, first.game, first.id),
    )


async def put_off_refused(session: Session, due_at: int) -> None:
    """Put off every mail that the provider has refused since it last took one."""
    await session.run("UPDATE mail_out SET due_at = max(due_at, ?) WHERE refusal IS NOT NULL AND NOT isolated", due_at)


async def isolate_refused(session: Session, now: int) -> None:
    """Retry each refused mail at once and by itself, now that the provider has taken another."""
    await session.run(
        "UPDATE mail_out SET isolated = 1, attempts = 0, due_at = ? WHERE refusal IS NOT NULL AND NOT isolated", now
    )


async def refusal(session: Session) -> tuple[str, bool]:
    """Return why the provider is refusing a waiting mail, if it is, and whether it has taken none since."""
    row = await session.row(
        "SELECT refusal, isolated FROM mail_out WHERE refusal IS NOT NULL ORDER BY isolated LIMIT 1"
    )
    return (row[0], not row[1]) if row else ("", False)


async def games_held_up(session: Session) -> set[int]:
    """Return the games with a mail that the provider is refusing."""
    return set(await session.every(int, "SELECT game FROM mail_out WHERE refusal IS NOT NULL AND game"))


async def code_for(session: Session, number: int, fresh: int) -> int:
    """Return the code that an earlier try at this mail had, or else `fresh`."""
    row = await session.row("SELECT code FROM mail_sent WHERE id = ?", number)
    return int(row[0]) if row else fresh


async def record_sending(session: Session, sent: Sent, message_id: str, code: int) -> None:
    """Record a mail before it goes, as a reply may come even if we never learn that it went."""
    await session.run(
        "INSERT INTO mail_sent (id, mailbox, game, message_id, asks, code) VALUES (?, ?, ?, ?, ?, ?)"
        " ON CONFLICT DO UPDATE SET message_id = excluded.message_id",
        *(sent.id, sent.mailbox, sent.game, message_id, dump_json(sent.asks), code),
    )


async def record_not_sent(session: Session, number: int) -> None:
    await session.run("DELETE FROM mail_sent WHERE id = ?", number)


async def record_sent(session: Session, number: int, now: int, payer: str) -> None:
    await session.run("UPDATE mail_sent SET at = ?, payer = ? WHERE id = ?", now, payer, number)


async def forget_before(session: Session, moment: int) -> None:
    """Forget who paid for older mails, and drop older answers to mail that proved nothing."""
    await session.run("UPDATE mail_sent SET payer = NULL WHERE payer IS NOT NULL AND +at <= ?", moment)
    await session.run("DELETE FROM mail_out WHERE rank = ? AND due_at <= ?", RANKS.index(MailKind.CHECK), moment)


async def count_by_payer(session: Session, since: int) -> dict[str, int]:
    sql = "SELECT coalesce(payer, ''), count(*) FROM mail_sent WHERE at > ? GROUP BY 1"
    return dict(await session.rows(sql, since))


async def with_message_id(session: Session, message_id: str) -> Sent | None:
    return await _sent(session, "message_id = ?", message_id)


async def with_code(session: Session, mailbox: int, game: int, code: int) -> Sent | None:
    return await _sent(session, "mailbox = ? AND game = ? AND code = ?", mailbox, game, code)


async def _sent(session: Session, condition: str, *values: int | str) -> Sent | None:
    row = await session.row(f"SELECT id, mailbox, game, asks FROM mail_sent WHERE {condition}", *values)
    return Sent(row[0], row[1], row[2], json.loads(row[3])) if row else None


async def thread(session: Session, mailbox: int, game: int) -> list[str]:
    """Return the Message-IDs of the first and last mails to this mailbox about this game."""
    sql = "SELECT message_id FROM mail_sent WHERE mailbox = ? AND game = ? AND at IS NOT NULL ORDER BY id {} LIMIT 1"
    return [row[0] for order in ("ASC", "DESC") if (row := await session.row(sql.format(order), mailbox, game))]
