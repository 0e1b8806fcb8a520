"""Who each game is waiting for, and when to remind them."""

from collections.abc import Iterable
from dataclasses import astuple, dataclass

from storage.database import Session


@dataclass(frozen=True)
class Wait:
    game: int
    seat: int
    since: int
    remind_at: int | None
    reminders: int = 0
    halfway: bool = False


async def in_game(session: Session, game: int) -> dict[int, Wait]:
    return {row[1]: Wait(*row) for row in await session.rows("SELECT * FROM awaited WHERE game = ?", game)}


async def replace(session: Session, game: int, waits: Iterable[Wait]) -> None:
    await session.run("DELETE FROM awaited WHERE game = ?", game)
    await session.run_each("INSERT INTO awaited VALUES (?, ?, ?, ?, ?, ?)", [astuple(wait) for wait in waits])


async def games_due(session: Session, now: int, most: int) -> list[int]:
    rows = await session.rows("SELECT game FROM awaited WHERE remind_at <= ? ORDER BY remind_at LIMIT ?", now, most)
    return list(dict.fromkeys(game for (game,) in rows))


async def games_awaiting(session: Session, person: int) -> list[int]:
    rows = await session.rows(
        "SELECT DISTINCT game FROM seats JOIN awaited USING (game) WHERE person = ? AND seat = number", person
    )
    return [game for (game,) in rows]
