"""The best run in the reference games, and what a tile or a station would add to it."""

import json

import pytest

from games.rail import best_run as module
from games.rail.actions import Station
from games.rail.best_run import best_run, gains, search
from games.rail.building import Builder
from games.rail.eighteenxx.importing import Import
from games.rail.state import Asked
from games.rail.steps.earnings import routes_objection, valued
from games.rail.steps.stations import legal_stations, place_station
from games.rail.steps.track import lay_tile
from games.rail.titles.g1858.title import TITLE
from tests.support.reference import REAL, RECORDS, position_after, record_file


class Searching(Import):
    """Searches before each run in the file."""

    def __init__(self, stored):
        super().__init__(TITLE, stored)
        self.best = {}

    def _run(self, stored):
        declared, best = super()._run(stored), search(self.state)
        assert best.proven
        assert routes_objection(self.state, best.run) is None
        assert best.revenue == sum(route.revenue for route in valued(self.state, best.run))
        assert best.revenue >= sum(route.revenue for route in valued(self.state, declared))
        self.best[self._reading] = best.revenue
        return declared


def searched(shared, name):
    game = Searching(record_file(shared, name))
    list(game.play())
    return game.best


@pytest.mark.parametrize("name", REAL)
def test_it_finds_every_known_best_run(shared, name):
    known = json.loads((shared / "records/1858" / f"{name}.routes.json").read_text())
    assert searched(shared, name) == {run["action"]: run["best"] for run in known}


def test_it_is_never_below_a_declared_run(shared, full):
    generated = [name for name in RECORDS if name not in REAL]
    for name in generated if full else generated[1::12]:
        assert searched(shared, name)


def positions(shared, asked):
    game = Import(TITLE, record_file(shared, REAL[1]))
    for _ in game.play():
        if game.state.asked == asked and game.state.actor in game.state.companies and game.state.operating.trains:
            yield game.state.copy()


def gain_by_doing(state, do, action):
    do(after := state.copy(), action)
    return search(after).revenue - search(state).revenue


def test_a_tile_gains_what_laying_it_would(shared):
    figures = []
    for state in list(positions(shared, Asked.TRACK))[:45:15]:
        builder, tiles = Builder(state), dict(state.tiles)
        for hex in builder.hexes():
            lays = list(builder.lays_in(hex))[:4]
            figures += (gained := gains(state, lays))
            assert gained == [gain_by_doing(state, lay_tile, lay) for lay in lays]
        assert state.tiles == tiles
    assert min(figures) == 0 < max(figures)


def test_a_station_gains_what_placing_it_would(shared):
    figures = []
    for state in positions(shared, Asked.STATION):
        stations = [Station(place) for place in legal_stations(state)]
        figures += (gained := gains(state, stations))
        assert gained == [gain_by_doing(state, place_station, station) for station in stations]
    assert max(figures) > 0


def test_there_are_no_gains_without_a_train(shared):
    state = next(positions(shared, Asked.TRACK))
    state.operating.trains = ()
    assert gains(state, []) is None
    state.turn.operator = next(iter(state.owners))
    assert gains(state, []) is None


def test_a_sheet_that_would_take_too_long_has_no_figures(shared):
    state = position_after(shared, 1, 978)
    builder = Builder(state)
    assert gains(state, list(builder.lays_in(next(builder.hexes())))) is None


def test_a_remembered_run_follows_the_position_and_nothing_else(shared, monkeypatch):
    state = list(positions(shared, Asked.RUN))[20]
    assert best_run(state) == search(state)
    state.phase = 7
    assert best_run(state) == search(state)
    state.operating.trains = state.operating.trains[:1]
    assert (remembered := best_run(state)) == search(state)
    state.operating.cash += 1
    monkeypatch.delattr(module, "best_routes")
    assert best_run(state) == remembered
