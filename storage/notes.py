"""Small things to remember: named notes, half-made moves, the questions last shown, and a game being imported."""

import json
from collections.abc import Sequence
from enum import StrEnum
from typing import Any, NamedTuple

from storage.database import Session, packed

SHOWN = "decision, so_far, numbered, mover, purpose, trial"
OF_SEATS = "game = ? AND seat IN (SELECT value FROM json_each(?))"


class Purpose(StrEnum):
    """What the answer to a question goes towards."""

    MOVE = "move"
    ORDER = "order"
    TRY = "try"


class Shown(NamedTuple):
    """A question that a person was shown."""

    decision: str
    """How the game stood then, to tell whether the question is out of date."""
    so_far: str
    numbered: bool
    seat: int
    """Whose move or order it is about."""
    purpose: Purpose = Purpose.MOVE
    trial: int = 0
    """For a try, the paper that holds the moves before the question."""

    @staticmethod
    def from_values(values: Sequence[Any]) -> "Shown":
        decision, so_far, numbered, seat, purpose, trial = values
        return Shown(decision, so_far, bool(numbered), seat, Purpose(purpose), trial)


async def note(session: Session, name: str) -> str | None:
    row = await session.row("SELECT value FROM notes WHERE name = ?", name)
    return str(row[0]) if row else None


async def set_note(session: Session, name: str, value: str) -> None:
    await session.run("INSERT OR REPLACE INTO notes VALUES (?, ?)", name, value)


async def keep_draft(session: Session, game: int, words: str) -> int:
    if row := await session.row("SELECT id FROM drafts WHERE game = ? AND words = ?", game, words):
        return int(row[0])
    return await session.insert("INSERT INTO drafts (game, words) VALUES (?, ?)", game, words)


async def draft(session: Session, game: int, number: int) -> str | None:
    row = await session.row("SELECT words FROM drafts WHERE game = ? AND id = ?", game, number)
    return str(row[0]) if row else None


async def keep_shown(session: Session, game: int, seats: Sequence[int], shown: Shown) -> None:
    """Replace the last question of the person who holds these seats."""
    await forget_shown(session, game, seats)
    await session.run(
        f"INSERT INTO shown (game, seat, {SHOWN}) VALUES (?, ?, ?, ?, ?, ?, ?, ?)", game, seats[0], *shown
    )


async def shown(session: Session, game: int, seats: Sequence[int]) -> Shown | None:
    """Return the last question of the person who holds these seats."""
    row = await session.row(
        f"SELECT {SHOWN} FROM shown WHERE {OF_SEATS} ORDER BY purpose = 'move'", game, packed(seats)
    )
    return Shown.from_values(row) if row else None


async def forget_shown(session: Session, game: int, seats: Sequence[int]) -> None:
    await session.run(f"DELETE FROM shown WHERE {OF_SEATS}", game, packed(seats))


async def keep_import(session: Session, game: int, file: dict[str, Any]) -> None:
    await session.run("INSERT INTO imports VALUES (?, ?)", game, packed(file))


async def imported(session: Session, game: int) -> Any:
    row = await session.row("SELECT file FROM imports WHERE game = ?", game)
    return row and json.loads(row[0])


async def forget(session: Session, game: int) -> None:
    """All that was kept for a lobby or a game that has ended."""
    for table in ("drafts", "shown", "imports", "orders", "papers"):
        await session.run(f"DELETE FROM {table} WHERE game = ?", game)
