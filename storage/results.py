"""How ended games went for each person, and the totals that triggers keep of that."""

from collections.abc import Iterable
from dataclasses import astuple, dataclass
from enum import StrEnum

from storage.database import Session


class Category(StrEnum):
    """Whether a game counts in the statistics or, if not, why it is kept apart."""

    COUNTED = "counted"
    SOLO = "solo"
    IMPORTED = "imported"
    ABANDONED = "abandoned"
    VOID = "void"


@dataclass(frozen=True)
class GameResult:
    """How one game went for one person."""

    game: int
    person: int
    server: str
    kind: str
    category: Category
    name: str
    won: bool
    seconds: int | None
    """Their median time to move, if the game ever waited for them."""


@dataclass(frozen=True)
class Total:
    """The sums of some of one person's results."""

    name: str
    games: int
    wins: int
    seconds: int | None
    """The mean, over these games, of their median time to move."""
    kind: str = ""
    category: str = Category.COUNTED


async def replace(session: Session, game: int, results: Iterable[GameResult]) -> None:
    await session.run("DELETE FROM results WHERE game = ?", game)
    await session.run_each("INSERT INTO results VALUES (?, ?, ?, ?, ?, ?, ?, ?)", [astuple(one) for one in results])
    await session.run("DELETE FROM uncounted_games WHERE game = ?", game)


async def next_uncounted(session: Session) -> int | None:
    """Return a game that ended before there were results, and has yet to be counted."""
    return await session.one(int, "SELECT game FROM uncounted_games WHERE game > 0 LIMIT 1")


async def mark_imported(session: Session, game: int) -> None:
    await session.run("UPDATE games SET imported = 1 WHERE id = ?", game)


async def is_imported(session: Session, game: int) -> bool:
    return bool(await session.one(bool, "SELECT imported FROM games WHERE id = ?", game))


async def of_person(session: Session, person: int) -> list[GameResult]:
    return await session.every(GameResult, "SELECT * FROM results WHERE person = ? ORDER BY game", person)


async def totals(session: Session, server: str, person: int) -> list[Total]:
    """Return a person's totals in a server, for each title and category."""
    return await session.every(
        Total,
        "SELECT name, games, wins, seconds / timed, kind, category FROM totals WHERE server = ? AND person = ?",
        *(server, person),
    )


async def leaders(session: Session, server: str, most: int) -> list[Total]:
    """Return those with the most wins in a server's counted games, leaving out anybody who hides their statistics."""
    rows = await session.rows(
        # Beside max(), SQLite takes a bare column from the row that has the maximum.
        "SELECT max(latest), name, sum(games), sum(wins), sum(seconds) / sum(timed)"
        " FROM totals CROSS JOIN people ON id = person WHERE server = ? AND category = ? AND NOT hides_stats"
        " GROUP BY person ORDER BY sum(wins) DESC, sum(games), person LIMIT ?",
        *(server, Category.COUNTED, most),
    )
    return [Total(*row) for _, *row in rows]


async def is_hidden(session: Session, person: int) -> bool:
    return bool(await session.one(bool, "SELECT hides_stats FROM people WHERE id = ?", person))


async def set_hidden(session: Session, person: int, hidden: bool) -> None:
    await session.run("UPDATE people SET hides_stats = ? WHERE id = ?", hidden, person)


async def copy_to(session: Session, person: int, former: int) -> None:
    """Give a person the results of a `former` one who proves to be them. If either hid theirs, all are hidden."""
    await session.run(
        "INSERT INTO results SELECT game, ?1, server, kind, category, name, won, seconds FROM results AS theirs"
        " WHERE person = ?2 AND NOT EXISTS (SELECT 1 FROM results WHERE game = theirs.game AND person = ?1)",
        *(person, former),
    )
    if await is_hidden(session, former):
        await set_hidden(session, person, True)
