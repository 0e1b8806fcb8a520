"""What each release left in tests/records/, made by scripts/release_records.py."""

from random import Random

from bot.referee.core.caller import Caller
from bot.referee.core.match import Match
from bot.referee.core.referee import Referee
from games.playout import chance_move
from harness.move_warnings import insisted
from harness.records import FOLDER
from storage.games import Status

MADE_AT = 1_800_000_000
RELEASES = sorted(facts.parent for facts in FOLDER.glob("*/facts.json"))


def facts_of(match: Match) -> dict[str, object]:
    """Return the facts about a game that no rewording can change."""
    result = match.game.result(match.position)
    scores = list(result.scores) if result else None
    return {"id": match.id, "entries": match.row.entries, "awaited": sorted(match.decisions), "scores": scores}


async def play_on(referee: Referee, match: Match, source: Random, moves: int) -> Match:
    """Play this many moves at random, or fewer if the game ends."""
    for _ in range(moves):
        if match.status != Status.PLAYING:
            break
        seat, move = chance_move(match.game, match.position, match.names, source)
        move = insisted(match, seat, move)
        caller = Caller(match.row.seats[seat].accounts[0], match.names[seat])
        match = (await referee.answer(caller, match.id, move, None, seat)).match
    return match
