"""Each game's append-only log."""

import json
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any

from storage.database import Session, dump_json
from storage.delta import Delta

FORMAT = 1
COLUMNS = "number, kind, follows, seat, move, revealed, events, shuffles, reverse_delta"


class EntryKind(StrEnum):
    """Who or what made a log entry."""

    SETUP = "setup"
    MOVE = "move"
    AUTOMATIC = "automatic"
    COMPUTER = "computer"
    ORDER = "order"
    """By a standing order, in answer to a move."""
    PLANNED = "planned"
    """Queued, or by an order as it was given. It counts as its owner's own decision."""
    CARETAKER = "caretaker"
    LAPSED = "lapsed"
    """The time for it ran out."""
    MODERATOR = "moderator"
    UNDO = "undo"
    REWIND = "rewind"
    RULING = "ruling"
    """By no seat: a reshuffle, or an early end."""


AUTOMATIC_KINDS = (EntryKind.AUTOMATIC, EntryKind.COMPUTER, EntryKind.ORDER, EntryKind.CARETAKER)
"""Made by no person, and so told and undone with the move before them."""


@dataclass(frozen=True)
class Entry:
    """One step of a game: the move, its events and shuffles, and the delta that undoes it."""

    number: int
    kind: EntryKind
    follows: int
    seat: int | None
    move: str
    revealed: bool
    log_events: list[dict[str, Any]]
    shuffles: list[list[int]] = field(repr=False)
    reverse_delta: Delta = field(repr=False)


def _entry(*row: Any) -> Entry:
    number, kind, follows, seat, move, revealed, *documents = row
    return Entry(number, EntryKind(kind), follows, seat, move, bool(revealed), *map(json.loads, documents))


def _columns(entry: Entry) -> tuple[Any, ...]:
    documents = map(dump_json, (entry.log_events, entry.shuffles, entry.reverse_delta))
    return entry.number, entry.kind, entry.follows, entry.seat, entry.move, entry.revealed, *documents


async def append(session: Session, game: int, entries: Sequence[Entry], now: int) -> None:
    rows = [(game, FORMAT, now, *_columns(entry)) for entry in entries]
    await session.run_each(f"INSERT INTO log (game, format, at, {COLUMNS}) VALUES ({', '.join('?' * 12)})", rows)


async def live_entries(session: Session, game: int, head: int, most: int, after: int = 0) -> list[Entry]:
    """Return the last entries that have not been undone, oldest first."""
    return await session.every(
        _entry,
        "WITH RECURSIVE chain (link) AS ("
        "  SELECT ? UNION ALL SELECT follows FROM log JOIN chain ON game = ? AND number = link AND link > ? LIMIT ?"
        f") SELECT {COLUMNS} FROM chain CROSS JOIN log ON game = ? AND number = link WHERE link > ? ORDER BY number",
        *(head, game, after, most, game, after),
    )


async def timed(session: Session, game: int, near: int, earlier: int, last: int) -> Iterator[tuple[Entry, int]]:
    """Return the entries up to `last` with their times, undone or not, from so many `earlier` than number `near`.

    They are decoded as they are taken, so that the caller can do that off the event loop.
    """
    rows = await session.rows(
        f"SELECT at, {COLUMNS} FROM log WHERE game = ?1 AND number <= ?4 AND number >= coalesce(("
        "  SELECT number FROM log WHERE game = ?1 AND number < ?2 ORDER BY number DESC LIMIT 1 OFFSET ?3"
        "), 0) ORDER BY number",
        *(game, near, earlier, last),
    )
    return ((_entry(*row), at) for at, *row in rows)


async def back_to(
    session: Session, game: int, head: int, most: int, kinds: Iterable[EntryKind], seats: Sequence[int] | None = None
) -> list[Entry]:
    """Return live entries, oldest first, back to the last that is of one of these kinds and by one of these seats."""
    return await session.every(
        _entry,
        "WITH RECURSIVE chain (link) AS ("
        "  SELECT ?1 UNION ALL SELECT follows FROM log JOIN chain ON game = ?2 AND number = link WHERE NOT ("
        "    kind IN (SELECT value FROM json_each(?3))"
        "    AND (?4 = 'null' OR coalesce(seat, -1) IN (SELECT value FROM json_each(?4)))"
        "  ) LIMIT ?5"
        f") SELECT {COLUMNS} FROM chain CROSS JOIN log ON game = ?2 AND number = link ORDER BY number",
        *(head, game, dump_json(list(kinds)), dump_json(None if seats is None else list(seats)), most),
    )


async def before(session: Session, game: int, number: int, most: int) -> list[Entry]:
    """Return the last entries before this one, undone or not, oldest first."""
    rows = await session.rows(
        f"SELECT {COLUMNS} FROM log WHERE game = ? AND number < ? ORDER BY number DESC LIMIT ?", game, number, most
    )
    return [_entry(*row) for row in reversed(rows)]


async def times(session: Session, game: int) -> list[tuple[str, int | None, int]]:
    """Return the kind, seat and time of every entry, oldest first."""
    return await session.rows("SELECT kind, seat, at FROM log WHERE game = ? ORDER BY number", game)
