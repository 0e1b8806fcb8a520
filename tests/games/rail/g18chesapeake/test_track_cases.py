"""18Chesapeake's worked cases on track, stations and routes."""

import pytest

from games.rail.actions import BuyPrivate, Pass, Station
from games.rail.map_state import reservations_in
from games.rail.state import Asked
from games.rail.steps.stations import has_spare_station
from games.refusals import IllegalMove
from tests.support.rail_positions import A, Position
from tests.support.rail_track import lay, lays_in, run, with_stations

BOTH = {"C-P": A, "B&S": A}


def one(company="LV", phase=3, cash=500, privates=None, trains=""):
    return Position("18chesapeake").arrange(phase, privates=privates).company(company, 95, [6], cash, trains=trains)


def own_tile(game):
    return lay(game, "J2", *min(lays_in(game, "J2")))


@pytest.mark.parametrize(("cash", "held_open"), [(20, True), (19, False)])
def test_case_8_the_track_step_waits_for_a_private_not_yet_bought(cash, held_open):
    game = one(cash=cash, privates=BOTH).operating()
    state = game.do(own_tile(game)).state
    assert ((state.round_name, state.asked) == ("OR 1.1", Asked.TRACK)) == held_open


def test_case_9_five_tiles_in_one_turn():
    game = one(privates=BOTH).operating()
    game.do(own_tile(game), BuyPrivate("B&S", 25), lay(game, "F4", "9", 2, "B&S"), lay(game, "G5", "9", 2, "B&S"))
    assert game.state.asked == Asked.TRACK
    game.do(BuyPrivate("C-P", 20), lay(game, "H2", "9", 2, "C-P"), lay(game, "I3", "9", 2, "C-P"))
    assert (len(game.state.tiles), game.state.asked) == (5, Asked.TRAINS)


def test_case_10_both_or_neither():
    game = one(privates={"B&S": "LV"}).operating()
    assert "must run south-east" in game.refusal(lay(game, "F4", "9", 0, "B&S"))
    game.do(lay(game, "F4", "9", 2, "B&S"))
    assert "must lay its second" in game.refusal(Pass())
    assert "must join each other" in game.refusal(lay(game, "G5", "9", 0, "B&S"))


def test_case_11_too_late_and_lost():
    game = one(privates=BOTH).operating().do(Pass(), BuyPrivate("B&S", 25))
    assert "only in LV's track step" in game.refusal(lay(game, "F4", "9", 2, "B&S"))

    game = one(privates=BOTH).put("J2", "57", 1).operating()
    assert "while a player owns the private C-P" in game.refusal(lay(game, "I3", "9", 1))
    game.do(BuyPrivate("C-P", 20), lay(game, "I3", "9", 1))
    assert "used or lost" in game.refusal(lay(game, "H2", "9", 2, "C-P"))


def test_case_12_the_canal_with_no_cash_to_spare():
    game = one(privates={"C&OC": "LV", "C-P": "LV"}).operating()
    game["LV"].cash = 80
    canal = lay(game, "D2", "57", 1, "C&OC")
    held_open = game.after(own_tile(game))
    assert held_open.state.asked == Asked.TRACK
    assert "instead of LV's own" in held_open.refusal(canal)
    game.do(canal, Station(("D2", 0)))
    assert (game["LV"].cash, game["LV"].stations[-1]) == (0, ("D2", 0))
    assert not has_spare_station(game.state, game["LV"])


def test_case_14_baltimore():
    game = with_stations(one(phase=5), "LV", "J2", ("H6", 1)).operating()
    game.do(lay(game, "H6", "X3", 2))
    tile, (_, ours) = game.state.tiles["H6"], game["LV"].stations[-1]
    assert (game["LV"].cash, tile.exits_of(ours), tile.exits_of(1 - ours)) == (460, {2, 4}, {1, 5})
    assert [reservations_in(game.state, ("H6", stop)) for stop in (ours, 1 - ours)] == [[], ["B&O"]]
    game.operating().do(lay(game, "H6", *min(lays_in(game, "H6"))))
    game.company("B&O", (0, 12), [0, 6]).operating()
    assert (game.state.tiles["H6"].name, game["LV"].stations[-1], game["B&O"].stations) == (
        "X7",
        ("H6", 0),
        (("H6", 0),),
    )


def test_case_15_pittsburgh_twice():
    game = one("PLE", trains="3").put("B4", "3", 2).operating().do(Pass())
    with pytest.raises(IllegalMove, match="cannot visit Pittsburgh twice"):
        run(game, "A3 B4 B2")


def test_case_16_a_useless_upgrade():
    game = one("PRR").put("F2", "57", 1).put("E3", "9", 1).put("D4", "9", 1).operating()
    assert "could not reach any of its new track" in game.refusal(lay(game, "D4", "19", 1))
    assert ("23", 4) in lays_in(game, "D4")
