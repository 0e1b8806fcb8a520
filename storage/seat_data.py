"""Where players' private notes are stored, with the other texts that only one seat may read."""

from collections.abc import Sequence
from enum import StrEnum

from storage.database import Session, dump_json

OF_SEATS = "game = ? AND kind = ? AND seat IN (SELECT value FROM json_each(?))"


class SeatData(StrEnum):
    """The kinds of private text that a seat has."""

    NOTE = "note"
    PREVIEW = "trial"
    """The moves that it is trying."""
    NOTICE = "tiding"
    """Why an order stopped, until that has been read."""


async def add(session: Session, game: int, seat: int, kind: SeatData, text: str) -> int:
    return await session.insert(
        "INSERT INTO seat_data (game, seat, kind, text) VALUES (?, ?, ?, ?)", game, seat, kind, text
    )


async def of_seats(session: Session, game: int, seats: Sequence[int], kind: SeatData) -> dict[int, str]:
    """Return these seats' texts of one kind by id, oldest first."""
    return dict(
        await session.rows(f"SELECT id, text FROM seat_data WHERE {OF_SEATS} ORDER BY id", game, kind, dump_json(seats))
    )


async def remove(session: Session, game: int, seats: Sequence[int], kind: SeatData, only: int | None = None) -> None:
    """Delete these seats' texts of one kind, or `only` the one with that id."""
    await session.run(
        f"DELETE FROM seat_data WHERE {OF_SEATS} AND id = coalesce(?, id)", game, kind, dump_json(seats), only
    )


async def remove_each(session: Session, numbers: Sequence[int]) -> None:
    await session.run_each("DELETE FROM seat_data WHERE id = ?", [(number,) for number in numbers])


async def clear_seat(session: Session, game: int, seat: int) -> None:
    """Delete a seat's private texts and its last question."""
    await session.run("DELETE FROM seat_data WHERE game = ? AND seat = ?", game, seat)
    await session.run("DELETE FROM last_questions WHERE game = ? AND seat = ?", game, seat)
