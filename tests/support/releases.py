"""What each release left in tests/records/, made by scripts/release_records.py."""

from bot.referee.sitting import Caller
from games.playout import chance_move
from storage.games import Status
from tests.support.records import FOLDER
from tests.support.warnings import insisted

MADE_AT = 1_800_000_000
RELEASES = sorted(facts.parent for facts in FOLDER.glob("*/facts.json"))


def facts_of(sitting):
    """Only what no rewording can change."""
    result = sitting.game.result(sitting.position)
    scores = list(result.scores) if result else None
    return {"id": sitting.id, "entries": sitting.row.entries, "awaited": sorted(sitting.decisions), "scores": scores}


async def play_on(referee, sitting, source, moves):
    """At random, or until the game ends."""
    for _ in range(moves):
        if sitting.status != Status.PLAYING:
            break
        seat, move = chance_move(sitting.game, sitting.position, sitting.names, source)
        move = insisted(sitting, seat, move)
        caller = Caller(sitting.row.seats[seat].accounts[0], sitting.names[seat])
        sitting = (await referee.answer(caller, sitting.id, move, None, seat)).sitting
    return sitting
