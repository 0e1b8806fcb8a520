"""Finding a game that was played earlier."""

from bot.referee.core.match import Match
from bot.referee.core.referee import Referee
from storage import played_games

MOST_LISTED = 12
"""Of a place's games, and again of a person's."""


async def last_played(referee: Referee, place: str) -> Match | None:
    """Load the last game in this place that got beyond its lobby."""
    async with referee.database.reading() as session:
        found = await played_games.at_place(session, place, 1)
    return await referee.match(found[0]) if found else None


async def played_lately(referee: Referee, place: str, account: str) -> list[Match]:
    """Load the latest games played in this place, and then this account's own."""
    async with referee.database.reading() as session:
        found = await played_games.at_place(session, place, MOST_LISTED)
        found += await played_games.of_account(session, account, MOST_LISTED)
    return [await referee.match(game) for game in dict.fromkeys(found)]
