"""Listing a server's games, or a person's."""

from enum import StrEnum

from storage.database import Session
from storage.games import Table

LISTED = "SELECT games.id, coalesce(place, ''), tables.server, destination"
IN_SERVER = f"{LISTED} FROM games CROSS JOIN tables ON tables.id = table_id WHERE games.server = ?1"
OF_PERSON = f"""
    {LISTED} FROM games CROSS JOIN tables ON tables.id = table_id
    WHERE games.id IN (SELECT game FROM accounts JOIN seats USING (person) WHERE account = ?1)
"""
IS_OPEN = "(status = 'lobby' OR EXISTS (SELECT 1 FROM seats WHERE game = games.id AND offered))"
LIVE = f"""
    AND status IN ('lobby', 'playing') AND (?2 = 'live' OR ?2 = 'open' AND {IS_OPEN} OR ?2 = status)
    ORDER BY status != 'lobby', NOT {IS_OPEN}, games.id DESC LIMIT ?3 OFFSET ?4
"""
FINISHED = "AND status = ?2 ORDER BY games.id DESC LIMIT ?3 OFFSET ?4"


class Stage(StrEnum):
    """Which games to list."""

    LIVE = "live"
    OPEN = "open"
    """Lobbies, and running games with a seat on offer."""
    PLAYING = "playing"
    FINISHED = "finished"


def _listed(game: int, place: str, server: str | None, destination: str | None) -> tuple[int, Table]:
    return game, Table(place, server, destination)


async def in_server(session: Session, server: str, stage: Stage, most: int, skip: int) -> list[tuple[int, Table]]:
    """Return the ids and tables of a server's games: lobbies, then open seats, then the rest, each newest first."""
    if stage == Stage.FINISHED:
        return await session.every(_listed, f"{IN_SERVER} {FINISHED}", server, stage, most, skip)
    return await session.every(_listed, f"{IN_SERVER} {LIVE}", server, stage, most, skip)


async def of_account(session: Session, account: str, stage: Stage, most: int, skip: int) -> list[tuple[int, Table]]:
    """Return the games in which an account has a seat, in any server, as `in_server` does."""
    if stage == Stage.FINISHED:
        return await session.every(_listed, f"{OF_PERSON} {FINISHED}", account, stage, most, skip)
    return await session.every(_listed, f"{OF_PERSON} {LIVE}", account, stage, most, skip)
