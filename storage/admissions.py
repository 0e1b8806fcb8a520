"""Seats in a lobby that need its host's consent: those asked for, and those granted but not yet taken."""

from typing import NamedTuple

from storage.database import Session

SELECT = "SELECT id, game, person, name, seat_name, granted FROM admissions"


class Admission(NamedTuple):
    """One person's request for, or invitation to, one seat."""

    id: int
    game: int
    person: int
    name: str
    seat_name: str
    """What they asked to call the seat or, in an imported game, which one they want."""
    granted: bool


async def save(session: Session, game: int, person: int, name: str, seat_name: str, granted: bool) -> int:
    """Store a person's admission to a lobby, in place of any earlier one, and return its id."""
    sql = "INSERT OR REPLACE INTO admissions VALUES (NULL, ?, ?, ?, ?, ?)"
    return await session.insert(sql, game, person, name, seat_name, granted)


async def load(session: Session, game: int, person: int) -> Admission | None:
    return await session.one(Admission, f"{SELECT} WHERE game = ? AND person = ?", game, person)


async def in_game(session: Session, game: int) -> list[Admission]:
    return await session.every(Admission, f"{SELECT} WHERE game = ?", game)


async def of_person(session: Session, person: int) -> list[Admission]:
    return await session.every(Admission, f"{SELECT} WHERE person = ?", person)


async def grant(session: Session, number: int) -> None:
    await session.run("UPDATE admissions SET granted = 1 WHERE id = ?", number)


async def delete(session: Session, game: int, person: int | None) -> None:
    await session.run("DELETE FROM admissions WHERE game = ? AND person = ?", game, person)
