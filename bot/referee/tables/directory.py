"""Finding games: a page of a server's, or of one person's."""

from collections.abc import Awaitable, Callable
from typing import NamedTuple

from bot.referee.core.match import Match
from bot.referee.core.referee import Referee
from storage import directory
from storage.directory import Stage
from storage.games import Table

PAGE = 5
MOST_EXAMINED = 200
"""For one page, however many of them are hidden from the reader."""
MOST_OWN = 100


class Page(NamedTuple):
    """Some games, and how many to skip for the next page if there is one."""

    matches: list[Match]
    next_skip: int | None


async def server_page(
    referee: Referee, server: str, stage: Stage, skip: int, is_visible: Callable[[Table], Awaitable[bool]]
) -> Page:
    """Return a page of those of a server's games that the reader may see."""
    async with referee.database.reading() as session:
        found = await directory.in_server(session, server, stage, MOST_EXAMINED, skip)
    matches: list[Match] = []
    for position, (game, table) in enumerate(found, skip):
        if await is_visible(table):
            if len(matches) == PAGE:
                return Page(matches, position)
            matches.append(await referee.match(game))
    return Page(matches, skip + len(found) if len(found) == MOST_EXAMINED else None)


async def own_page(referee: Referee, account: str, stage: Stage, skip: int = 0, size: int = PAGE) -> Page:
    """Return a page of the games in which an account has a seat."""
    async with referee.database.reading() as session:
        found = await directory.of_account(session, account, stage, size + 1, skip)
    return Page([await referee.match(game) for game, _ in found[:size]], skip + size if len(found) > size else None)


async def awaiting_others(referee: Referee, account: str, turns: list[Match]) -> list[Match]:
    """Return an account's running games, apart from the `turns` that await it."""
    own = await own_page(referee, account, Stage.PLAYING, size=MOST_OWN)
    return [match for match in own.matches if match.id not in {turn.id for turn in turns}]
