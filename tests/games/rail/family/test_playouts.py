"""Random games of 1830, 1889 and 18Chesapeake: what must stay true whatever is played."""

import json
from collections import Counter
from itertools import pairwise
from random import Random

import pytest

from games import game_file
from games.interface import placeholder_names
from games.options import with_defaults
from games.playout import playout
from games.rail.depot import has_rusted
from games.rail.map_state import cities, vacant_spaces
from games.rail.state import Stage
from games.record import Record, numbered, scores
from games.registry import GAMES
from harness.records import OWN_RAIL_GAMES, own_rail_game

TITLES = ("1830", "1889", "18chesapeake")
OPTIONS = {
    "1830": [{}, {"brown": "ipo"}, {"sixes": "three", "runs": "best"}],
    "1889": [{}, {"version": "beginner"}],
    "18chesapeake": [{}],
}


def trains_in_play(state):
    return Counter([*state.pool_trains, *(train for company in state.companies.values() for train in company.trains)])


def assert_sound(state):
    title, purses = state.title, [*state.cash, *(company.cash for company in state.companies.values())]
    assert (sum(purses) + state.bank, min(purses) >= 0) == (state.limits.bank, True)
    assert sorted(state.market.order) == list(state.companies)
    for symbol, company in state.companies.items():
        shares = company.shares
        assert (shares.size, min(*shares.held, shares.treasury, shares.pool, shares.room_in_pool) >= 0) == (10, True)
        assert shares.held[shares.director] == max(shares.held) >= shares.certificate
        assert not shares.removed or state.players == 2
        assert len(dict(company.stations)) == len(company.stations) <= len(title.companies[symbol].station_costs)
        assert len(company.trains) <= state.train_limit(company) or symbol in state.turn.discarding
    assert all(vacant_spaces(state, place) >= 0 for place in cities(state))
    laid, counts = Counter(tile.name for tile in state.tiles.values()), title.board.tile_set.counts
    assert all(count <= counts.get(name, count) for name, count in laid.items())
    assert all(sold <= (title.trains[name].count or sold) for name, sold in state.trains_sold.items())
    for train, copies in trains_in_play(state).items():
        assert (copies, train.number < state.trains_sold[train.name]) == (1, True)
        assert not has_rusted(state, state.card(train))
    assert state.owners.keys().isdisjoint(state.closed)


def assert_nothing_vanishes(before, after):
    assert before.tiles.keys() <= after.tiles.keys()
    assert {*before.owners, *before.closed} <= {*after.owners, *after.closed}
    assert all(has_rusted(after, after.card(train)) for train in trains_in_play(before) - trains_in_play(after))
    exported = sum(event["kind"] == "export" for event in after.news)
    sold = sum(after.trains_sold.values()) - sum(before.trains_sold.values())
    assert sold == exported + (trains_in_play(after) - trains_in_play(before)).total()


@pytest.mark.parametrize("title", TITLES)
@pytest.mark.parametrize("players", range(2, 7))
def test_random_games_conserve_everything_finish_and_survive_storage_and_export(title, players, full):
    game, names = GAMES[title], placeholder_names(players)
    for chosen in OPTIONS[title] if full else [OPTIONS[title][players % len(OPTIONS[title])]]:
        options, preferences = with_defaults(game.options, chosen), [{"steps": "ask"}, *[{}] * (players - 1)]
        played = list(playout(game, options, preferences, Random(f"{title}/{players}/{chosen}")))
        positions = [outcome.position for _, outcome in played]
        assert positions[-1].stage == Stage.OVER
        for before, after in pairwise(positions):
            assert_sound(after)
            assert_nothing_vanishes(before, after)
            assert game.narrate(after.news, names)
        for state in positions[:-1:7]:
            stored = game.to_json(state)
            assert json.loads(json.dumps(stored)) == stored
            assert game.from_json(stored) == state
            game.play(state, state.awaited, game.safe_move(game.view(state, state.awaited)), names, None)
        ids = numbered(names)
        record = Record(game, options, ids, [step for step, _ in played], scores(game, positions[-1], ids))
        imported = game_file.checked(game.write_external_file(record))[1]
        assert game.result(imported) == game.result(positions[-1])
        assert (imported.companies, imported.tiles) == (positions[-1].companies, positions[-1].tiles)


@pytest.mark.parametrize("name", OWN_RAIL_GAMES)
def test_the_projects_own_records_replay_to_their_results(name):
    stored = own_rail_game(name)
    record, last = game_file.checked(stored)
    assert (last.stage, record.result) == (Stage.OVER, stored["result"])
