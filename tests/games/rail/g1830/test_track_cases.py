"""1830's worked cases on track, stations and routes."""

from games.rail.actions import BuyPrivate, Pass, Pay, Station
from games.rail.best_run import best_run
from games.rail.map_state import city_name, network_of
from games.rail.route_finding import waypoints_of
from games.rail.state import Asked
from games.rail.steps.stations import legal_stations, station_cost
from tests.support.rail_positions import A, B, Position
from tests.support.rail_track import lay, lays_in, run, with_stations


def nyc(phase=3, cash=1000, privates=None, trains="", pool=0):
    return Position("1830").arrange(phase, privates=privates).company("NYC", 100, [6], cash, pool, trains)


def test_case_12_cs_keeps_the_turn_open():
    game = nyc(privates={"CS": "NYC"}).operating()
    game.do(lay(game, "E19", "57", 0))
    assert game.state.asked == Asked.TRAINS
    game.do(Pass())
    assert (game.state.asked, game.state.round_name) == (Asked.PRIVATES, "OR 1.1")
    game.do(lay(game, "B20", "58", 0, "CS"))
    assert (game.state.tiles["B20"].name, game.state.round_name) == ("58", "OR 1.2")
    assert "used" in game.refusal(lay(game, "B20", "58", 0, "CS"))


def test_case_13_dh_lays_a_tile_and_a_station():
    game = nyc(privates={"DH": A}).operating()
    assert "once a company has bought it" in game.refusal(lay(game, "F16", "57", 0, "DH"))
    game.do(BuyPrivate("DH", 140))
    assert "only in Scranton (F16)" in game.refusal(lay(game, "E19", "57", 0, "DH"))
    game.do(lay(game, "F16", "57", 0, "DH"))
    assert "free station" in game.refusal(lay(game, "E19", "57", 0))
    assert "must go in Scranton" in game.refusal(Station(("H10", 0)))
    game.do(Station(("F16", 0)))
    assert (game["NYC"].cash, game["NYC"].stations) == (740, (("E19", 0), ("F16", 0)))
    assert (game.state.asked, station_cost(game.state, ("H10", 0)), game.state.owners) == (
        Asked.TRAINS,
        100,
        {"DH": "NYC"},
    )


def beside_erie():
    """NYC, which operates first, has a line from Rochester to the east side of Erie's home."""
    game = nyc().company("ERIE", 67, [0, 6], 670).put("E13", "8", 1)
    return with_stations(game, "NYC", "E19", "D14")


def test_case_14_another_company_seats_erie():
    game = with_stations(beside_erie(), "ERIE", "E11").operating()
    game.do(lay(game, "E11", "59", 2))
    assert (game.waiting, game["ERIE"].stations) == ((Asked.HOME_STATION, A), ())
    assert [city_name(game.state, place) for place in legal_stations(game.state)] == [
        "Dunkirk & Buffalo north-west",
        "Dunkirk & Buffalo east",
    ]
    game.refusal(Pass())
    game.do(Station(("E11", 0)))
    assert (game.state.asked, game["NYC"].cash) == (Asked.STATION, 1000)
    game.do(Station(("E11", 1)))
    assert (game["ERIE"].stations, game["NYC"].stations[-1]) == ((("E11", 0),), ("E11", 1))


def test_case_15_erie_has_not_operated():
    game = beside_erie().operating()
    game.do(lay(game, "E11", "59", 2))
    assert game.state.asked == Asked.TRAINS
    game.do(game.offer("3"), Pass())
    assert game.waiting == (Asked.HOME_STATION, B)
    assert game.do(Station(("E11", 1))).waiting == (Asked.TRACK, B)


def test_case_16_brown_oo_keeps_its_cities_apart():
    game = Position("1830").arrange(5).company("ERIE", 100, [6], 1000).put("E11", "59", 0)
    with_stations(game, "ERIE", "E11").operating()
    assert "cities apart" in game.refusal(lay(game, "E11", "64", 0))
    assert lays_in(game, "E11") == {("64", 2), ("65", 0), ("67", 0), ("67", 2), ("68", 2), ("68", 5)}


def past_altoona(trains):
    game = nyc(2, 0, trains=trains, pool=2).put("H10", "57", 1).put("H14", "9", 1).put("H16", "57", 1)
    return with_stations(game, "NYC", "E19", "H10")


def test_case_17_round_altoona_and_who_is_paid():
    game = with_stations(past_altoona("2").company("PRR", 67, [0, 6]), "PRR", "H12").operating().do(Pass())
    cash = game.state.cash[A]
    game.do(run(game, "H10 H12 H16"), Pay("full"))
    assert (game.state.cash[A] - cash, game["NYC"].cash, game.state.price("NYC")) == (24, 8, 112)


def test_naming_altoona_stops_there_and_leaving_it_out_goes_round():
    game = past_altoona("3").operating().do(Pass())
    network = network_of(game.state, "NYC")
    for hexes, earned in (("H10 H12 H14 H16", 50), ("H10 H14 H16", 40)):
        ((_, route),) = run(game, hexes).routes
        assert (game.after(run(game, hexes)).state.turn.earnings, waypoints_of(network, route)) == (
            earned,
            hexes.split(),
        )
    assert best_run(game.state).revenue == 50


def test_a_tile_of_a_later_phases_colour_is_refused():
    game = nyc(phase=2).put("E19", "57", 0).operating()
    assert "green tile next. Those come in phase 3, and this is phase 2" in game.refusal(lay(game, "E19", "14", 0))
