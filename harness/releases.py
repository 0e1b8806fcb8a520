"""What each release left in tests/records/, made by scripts/release_records.py."""

from bot.referee.core.caller import Caller
from games.playout import chance_move
from harness.move_warnings import insisted
from harness.records import FOLDER
from storage.games import Status

MADE_AT = 1_800_000_000
RELEASES = sorted(facts.parent for facts in FOLDER.glob("*/facts.json"))


def facts_of(match):
    """Only what no rewording can change."""
    result = match.game.result(match.position)
    scores = list(result.scores) if result else None
    return {"id": match.id, "entries": match.row.entries, "awaited": sorted(match.decisions), "scores": scores}


async def play_on(referee, match, source, moves):
    """At random, or until the game ends."""
    for _ in range(moves):
        if match.status != Status.PLAYING:
            break
        seat, move = chance_move(match.game, match.position, match.names, source)
        move = insisted(match, seat, move)
        caller = Caller(match.row.seats[seat].accounts[0], match.names[seat])
        match = (await referee.answer(caller, match.id, move, None, seat)).match
    return match
