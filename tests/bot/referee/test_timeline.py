"""Earlier positions, rebuilt from the stored deltas, are the ones that the game really passed through."""

import json
from random import Random

import pytest

from bot.referee.core import history
from bot.referee.past.timeline import find_moment, load_timeline
from bot.referee.tables.lobby import Lobbies
from games.refusals import Refusal
from games.registry import GAMES
from harness.releases import play_on
from storage.games import Table
from tests.support.running_games import ANA, BEN, CY


async def started(referee, name):
    lobbies = Lobbies(referee)
    lobby = await lobbies.open(ANA, Table("here"), GAMES[name], {"order": "listed"})
    for caller in (BEN, CY):
        await lobbies.join(caller, lobby.id)
    return await lobbies.start(ANA, lobby.id)


@pytest.mark.slow
@pytest.mark.parametrize("name", GAMES)
async def test_every_earlier_position_is_as_it_was_whatever_has_been_undone(referee, name, monkeypatch):
    monkeypatch.setattr(history, "RECENT", 30)
    match, source, seen = await started(referee, name), Random(1), {}
    for step in range(70):
        match = await play_on(referee, match, source, 1)
        for caller in (ANA, BEN, CY) if step % 7 == 3 else ():
            if await referee.can_undo(match, match.seats_of(caller)):
                match = (await referee.undo(caller, match.id)).match
        seen = {head: was for head, was in seen.items() if head < match.row.head}
        seen[match.row.head] = json.dumps(match.row.position, sort_keys=True)
    match = await referee.match(match.id)
    whole = await load_timeline(referee.database, match)
    assert any(move.undone for move in whole.moves)
    for head, was in seen.items():
        timeline, moment = await find_moment(referee.database, match, str(head))
        assert json.dumps(timeline.after(moment).row.position, sort_keys=True) == was
        assert timeline.moments[moment] == whole.moments[moment]
    for move in list(whole.moments.values())[1:]:
        assert move.round == whole.after(move.entries[0].follows).stage
    assert match.row.position == (await referee.match(match.id)).row.position


async def test_a_round_is_found_however_it_is_typed_and_never_guessed(referee):
    timeline = await load_timeline(referee.database, await started(referee, "1858"))
    timeline.rounds = dict.fromkeys(["SR 2", "OR 2.1", "PCR 2.1", "SR 21", "March, turn 4", "March, set-up"], 1)
    for typed in ("OR 2.1", "or2.1", " Or 2,1.", "operating round 2.1"):
        assert timeline.round_called(typed) == "OR 2.1"
    assert [timeline.round_called(typed) for typed in ("turn 4", "setup", "2")] == [
        "March, turn 4",
        "March, set-up",
        "SR 2",
    ]
    for typed, said in [("2.1", "could be OR 2.1 or PCR 2.1"), ("OR 21", "no round"), ("not SR 2", "no round")]:
        with pytest.raises(Refusal, match=said):
            timeline.round_called(typed)
