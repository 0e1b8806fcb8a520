"""Half-made moves that buttons refer to, and the question that each person was last shown."""

from collections.abc import Sequence
from enum import StrEnum
from typing import Any, NamedTuple

from storage.database import Session, dump_json

SHOWN = "decision, so_far, numbered, mover, purpose, preview"
OF_SEATS = "game = ? AND seat IN (SELECT value FROM json_each(?))"


class Purpose(StrEnum):
    """What the answer to a question goes towards."""

    MOVE = "move"
    ORDER = "order"
    TRY = "try"
    SANDBOX = "sandbox"


class ShownQuestion(NamedTuple):
    """A question that a person was shown."""

    decision: str
    """How the game stood then, to tell whether the question is out of date."""
    so_far: str
    numbered: bool
    seat: int
    """Whose move or order it is about."""
    purpose: Purpose = Purpose.MOVE
    trial: int = 0
    """For a try, the id of the `seat_data` row that holds the moves before the question."""

    @staticmethod
    def from_values(values: Sequence[Any]) -> "ShownQuestion":
        decision, so_far, numbered, seat, purpose, trial = values
        return ShownQuestion(decision, so_far, bool(numbered), seat, Purpose(purpose), trial)


async def save_draft(session: Session, game: int, words: str) -> int:
    """Store a half-made move that is too long for a button, and return its id."""
    if row := await session.row("SELECT id FROM drafts WHERE game = ? AND words = ?", game, words):
        return int(row[0])
    return await session.insert("INSERT INTO drafts (game, words) VALUES (?, ?)", game, words)


async def draft(session: Session, game: int, number: int) -> str | None:
    return await session.one(str, "SELECT words FROM drafts WHERE game = ? AND id = ?", game, number)


async def save_shown(session: Session, game: int, seats: Sequence[int], shown: ShownQuestion) -> None:
    """Replace the last question of the person who holds these seats."""
    await delete_shown(session, game, seats)
    await session.run(
        f"INSERT INTO last_questions (game, seat, {SHOWN}) VALUES (?, ?, ?, ?, ?, ?, ?, ?)", game, seats[0], *shown
    )


async def shown(session: Session, game: int, seats: Sequence[int]) -> ShownQuestion | None:
    """Return the last question of the person who holds these seats."""
    row = await session.row(
        f"SELECT {SHOWN} FROM last_questions WHERE {OF_SEATS} ORDER BY purpose = 'move'", game, dump_json(seats)
    )
    return ShownQuestion.from_values(row) if row else None


async def delete_shown(session: Session, game: int, seats: Sequence[int]) -> None:
    await session.run(f"DELETE FROM last_questions WHERE {OF_SEATS}", game, dump_json(seats))
