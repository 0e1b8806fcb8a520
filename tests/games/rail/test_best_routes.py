"""The search for the best routes, against a brute force and on the worst boards that we can make."""

from functools import cache
from random import Random

import pytest

from games.rail.best_routes import best_routes
from games.rail.network import Network
from games.rail.routes import UNLIMITED, Runner, revenue, run_objection
from games.rail.specs import Train
from games.rail.state import State
from games.rail.tiles import BROAD, METRE, rotations
from games.rail.titles.g18chesapeake.board import BOARD as BOARD_CHESAPEAKE
from games.rail.titles.g1830.board import BOARD as BOARD_1830
from games.rail.titles.g1858.board import BOARD
from games.rail.titles.g1858.data import CARD_OF
from games.rail.titles.g1858.title import TITLE
from games.rail.titles.g1889.board import BOARD as BOARD_1889
from harness.worst_cases import densest_network
from tests.support.boards import brute_force, random_network

densest = cache(densest_network)
ODD_CORNERS = ["H11", "F19", "E20", "D3", "C2", "B13", "O6", "K4"]
"""Madrid, and beside the points, Lisboa and France."""


def runners(*names, phase=2):
    state = State(TITLE, 0, "auction", False, [], 0, phase=phase)
    return [state.runner(Train(name, 0)) for name in names]


def board(stations, blocked=(), **laid):
    tiles = {hex: rotations(BOARD.tile_set.tiles[name])[rotation] for hex, (name, rotation) in laid.items()}
    return Network(BOARD, BOARD.printed | tiles, frozenset(stations), frozenset(blocked), 2, {})


def checked(network, trains, **limit):
    best = best_routes(network, trains, **limit)
    run = [(train, route) for train, route in zip(trains, best.routes, strict=True) if route]
    assert run_objection(network, run) is None
    assert sum(revenue(network, train, route) for train, route in run) == best.revenue
    return best


def features(network, trains, best):
    """What the best run involved."""
    for train, route in zip(trains, best.routes, strict=True):
        if not route:
            yield "idle train"
            continue
        yield from (train.name[-1], f"{train.percent}%", *{"F21", "D1"}.intersection(route.hexes))
        yield from (network.stop(place).group or network.stop(place).kind for place in route.stops)
        if network.blocked.intersection(route.stops):
            yield "blocked city"
        if any(len(leg.hexes) == 1 for leg in route.legs):
            yield "two stops in a hex"
        if any(len(network.tiles[hex].exits) > 3 and not network.tiles[hex].stops for hex in route.hexes):
            yield "junction"


def test_it_equals_a_brute_force_on_random_boards(full):
    seen = set()
    for seed in range(2000 if full else 500):
        random = Random(seed)
        network = random_network(random, BOARD, random.choice([20, 60, 120, 200]), ODD_CORNERS)
        names = random.choices(list(CARD_OF), k=random.randint(1, 4))
        trains = runners(*(random.choice([name, names[0]]) for name in names), phase=random.choice([2, 4, 7]))
        if (most := brute_force(network, trains, most_walks=8000 // len(trains) ** 2)) is not None:
            best = checked(network, trains)
            assert (best.revenue, best.proven) == (most, True), seed
            seen.update(features(network, trains, best))
    assert seen >= {
        *("H", "M", "E", "D", "50%", "200%", "idle train"),
        *("Madrid", "France", "port", "town", "blocked city", "two stops in a hex", "junction", "F21", "D1"),
    }


def plain_trains(names):
    diesel = Runner("D", BROAD, UNLIMITED, towns_count=True, diesel=True)
    return [diesel if name == "D" else Runner(name, BROAD, int(name), towns_count=True) for name in names]


@pytest.mark.parametrize(
    ("map", "corners", "special"),
    [
        (BOARD_1830, ["H10", "H14", "G19", "B10", "I3", "E11"], {"Canadian West", "Gulf"}),
        (BOARD_1889, ["F3", "J3", "K8", "F9"], set()),
        (BOARD_CHESAPEAKE, ["B4", "B12", "H6", "J4"], {"Pittsburgh", "West Virginia Coal"}),
    ],
    ids=["1830", "1889", "18chesapeake"],
)
def test_it_equals_a_brute_force_with_diesels_and_towns_that_count(full, map, corners, special):
    seen = set()
    for seed in range(1500 if full else 150):
        random = Random(seed)
        network = random_network(random, map, random.choice([20, 60, 120, 200, 400]), corners)
        trains = plain_trains(random.choices(random.choice(["23456D", "56DD", "D"]), k=random.randint(1, 3)))
        if (most := brute_force(network, trains, most_walks=20_000 // len(trains) ** 2)) is not None:
            best = checked(network, trains)
            assert best.revenue == most, seed
            # No company may own three diesels, and on a dense board they can use up the search's steps.
            assert best.proven or sum(train.diesel for train in trains) == 3, seed
            seen.update(features(network, trains, best))
            seen.update("long" for route in best.routes if route and len(route.stops) > 10)
    assert seen >= {*"23456D", "long", "idle train", "offboard", "town", "blocked city", "junction", *special}


def test_no_trains_or_no_track_earn_nothing():
    assert best_routes(board([("A14", 0)]), [])[:3] == (0, (), True)
    assert best_routes(board([("G8", 0)]), runners("2H", "5E"))[:3] == (0, (None, None), True)


def test_an_express_runs_to_a_town_only_when_it_has_nowhere_better():
    lisboa_to_a_town = board([("A14", 0)], B13=("4", 1))
    best = checked(lisboa_to_a_town, runners("5E", "5E"))
    assert best.revenue == 70 + 40
    assert sorted(sorted(route.stops) for route in best.routes) == [[("A14", 0), ("A16", 0)], [("A14", 0), ("B13", 0)]]
    assert sorted(checked(lisboa_to_a_town, runners("5E")).routes[0].stops) == [("A14", 0), ("A16", 0)]


def test_a_train_cannot_reverse_at_points():
    """F21 joins its northern side to the cities on either hand, and not those to each other."""
    cities = {"E20": ("57", 2), "G20": ("57", 1)}
    assert checked(board([("E20", 0)], **cities), runners("5E")).revenue == 0
    with_a_town_beyond = board([("E20", 0)], **cities, F19=("4", 0))
    assert checked(with_a_town_beyond, runners("5E")).revenue == 20


@pytest.mark.parametrize(("gauge", "names"), [(BROAD, ("7E", "5D")), (METRE, ("6M", "6M")), (BROAD, ("6H",) * 4)])
@pytest.mark.parametrize("most_steps", [0, 100, 2_000, 60_000])
def test_it_stops_on_a_count_of_steps_with_a_legal_run(gauge, names, most_steps):
    best = checked(densest(gauge), runners(*names), most_steps=most_steps)
    assert best.steps <= most_steps
    assert not (best.proven and most_steps <= 2_000)
    assert best == best_routes(densest(gauge), runners(*names), most_steps)


def test_a_search_that_stops_early_still_runs_every_train():
    best = checked(densest(METRE), runners("6M", "6M"), most_steps=100_000)
    assert not best.proven
    assert all(best.routes)
