"""1889's worked cases on track, stations and routes."""

import pytest

from games.rail.actions import Answer, BuyPrivate, Lay, Pass
from games.rail.best_run import best_run
from games.rail.building import Builder, fitting, tiles_left
from games.rail.rules import seat_for
from games.rail.state import Asked
from games.rail.tiles import BROAD, Path
from tests.support.rail_positions import A, B, C, Position
from tests.support.rail_track import lay, lays_in, with_stations


def one(company, phase=2, cash=500, privates=None, trains="", **options):
    return Position("1889", **options).arrange(phase, privates=privates).company(company, 100, [5], cash, trains=trains)


def port(game, hex="J9"):
    return lay(game, hex, "437", 0, "MF")


def test_case_7_homes_appear_as_the_round_begins():
    game = one("AR").company("KO", 65, [0, 5]).operating()
    assert (game.state.actor, game.state.asked, game["KO"].stations) == ("AR", Asked.TRACK, (("K4", 0),))


def test_case_8_the_ferry_holds_the_track_step():
    game = one("AR", privates={"MF": A}).operating()
    game.do(lay(game, "K8", "6", 1))
    assert game.state.asked == Asked.TRACK
    assert "has laid its tile" in game.refusal(lay(game, "J9", "58", 0))
    assert game.do(port(game)).state.asked == Asked.TRAINS


def test_case_9_the_ferry_between_turns():
    game = one("AR", privates={"MF": B}).company("KO", 65, [0, 0, 5]).operating().do(Pass())
    assert "before a company's first action" in game.refusal(port(game))
    game.do(Pass())
    assert (game.state.actor, seat_for(game.state, port(game))) == ("KO", B)
    assert game.do(port(game)).waiting == (Asked.TRACK, C)

    game = one("AR", privates={"MF": B}).stock()
    assert game.do(port(game)).waiting == (Asked.STOCK, A)
    assert game.state.tiles["J9"].name == "437"


def test_case_10_the_ferry_refused():
    game = one("AR", 3, privates={"MF": A}).put("G10", "58", 2).operating()
    assert "No tile can replace" in game.refusal(port(game, "G10"))
    assert "only while a player owns it" in game.do(BuyPrivate("MF", 30)).refusal(port(game))


def test_case_11_ehime():
    game = one("AR", 3, privates={"ER": C}).operating()
    for price in (19, 81):
        assert "half to twice" in game.refusal(BuyPrivate("ER", price))
    assert game.do(BuyPrivate("ER", 80), Answer(True)).waiting == (Asked.PRIVATE_TRACK, C)
    declined = game.after(Pass())
    assert "used or lost" in declined.refusal(lay(game, "C4", "12", 0, "ER"))
    assert game.do(lay(game, "C4", "12", 0, "ER")).waiting == (Asked.TRACK, A)
    assert set(game.do(lay(game, "K8", "6", 1)).state.tiles) == {"C4", "K8"}


def test_case_12_takamatsu_is_blocked():
    game = one("KO", 3, privates={"TR": A}).operating()
    assert "while a player owns the private TR" in game.refusal(lay(game, "K4", "440", 0))
    assert game.do(BuyPrivate("TR", 10), lay(game, "K4", "440", 0)).state.tiles["K4"].name == "440"


@pytest.mark.parametrize(("hex", "cost"), [("H9", 0), ("H5", 80)])
def test_case_13_sumitomo(hex, cost):
    game = with_stations(one("AR", 3, privates={"SMR": "AR"}).put("H7", "57", 0), "AR", "K8", "H7").operating()
    cash = game["AR"].cash
    game.do(lay(game, hex, *min(lays_in(game, hex))))
    assert cash - game["AR"].cash == cost


def test_case_14_a_useless_upgrade():
    game = one("KO", 3).put("J3", "8", 3).operating()
    assert "could not reach any of its new track" in game.refusal(lay(game, "J3", "24", 3))
    assert game.do(lay(game, "J3", "25", 5)).state.tiles["J3"].name == "25"


@pytest.mark.parametrize(("cash", "asked"), [(39, Asked.TRAINS), (40, Asked.STATION)])
def test_case_15_no_station_step_without_the_money(cash, asked):
    game = one("KO", cash=cash).put("J3", "8", 5).put("I4", "438", 4).operating()
    assert game.do(Pass()).state.asked == asked


def test_case_20_late_values():
    for train, imabari in (("5", 60), ("D", 100)):
        game = one("IR", 7, privates={"UTF": B}, trains=train, players=4).put("E2", "57", 1)
        cash = game.state.cash[B]
        assert best_run(game.operating().state).revenue == 20 + imabari
    assert (game.state.cash[B], game.state.certificates(B), game.state.wealth(B)) == (cash + 50, 1, cash + 50 + 150)


def test_the_port_tile_is_refused_without_the_ferry():
    game = with_stations(one("AR", privates={"MF": A}).put("J11", "5", 2), "AR", "K8", "J11").operating()
    assert ("58", 0) in lays_in(game, "J9")
    assert "only by a private's power" in game.refusal(lay(game, "J9", "437", 0))


def test_the_beginners_tiles_come_only_with_their_option():
    game = one("AR").operating()
    assert "optional rule" in game.refusal(lay(game, "K8", "Beg6", 1))
    assert "Beg6" not in tiles_left(game.state)


def test_new_track_is_useless_if_its_way_out_is_the_only_way_round_to_it():
    """KO's line runs through J3 and then loops back to a blank side of it."""
    game = one("KO", 3).put("J3", "9", 2).put("I2", "5", 5).put("I4", "5", 3).operating()
    assert 1 in Builder(game.state).reach.arrivals["J3"]
    back_along_itself = [tile for tile in fitting(game.state, "J3") if Path(1, 2, BROAD) in tile.paths]
    assert back_along_itself
    for tile in back_along_itself:
        assert "could not reach any of its new track" in game.refusal(Lay("J3", tile))
