"""Standing orders and queued moves. They are secret."""

import json
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

from storage.database import Session, dump_json


@dataclass(frozen=True)
class StoredOrder:
    """A standing order or queued move. `ended_at` is the log entry that ended it; undoing that revives it."""

    seat: int
    slot: str = field(repr=False)
    summary: str = field(repr=False)
    terms: dict[str, Any] = field(repr=False)
    ended_at: int | None = None
    stopped: bool = False


async def in_game(session: Session, game: int) -> tuple[StoredOrder, ...]:
    """Return every seat's orders, oldest first."""
    rows = await session.rows(
        "SELECT seat, slot, summary, terms, ended_at, stopped FROM orders WHERE game = ? ORDER BY rowid", game
    )
    return tuple(StoredOrder(seat, slot, summary, json.loads(terms), *end) for seat, slot, summary, terms, *end in rows)


async def replace(session: Session, game: int, orders: Iterable[StoredOrder]) -> None:
    await session.run("DELETE FROM orders WHERE game = ?", game)
    rows = [
        (game, order.seat, order.slot, order.summary, dump_json(order.terms), order.ended_at, order.stopped)
        for order in orders
    ]
    await session.run_each("INSERT INTO orders VALUES (?, ?, ?, ?, ?, ?, ?)", rows)
