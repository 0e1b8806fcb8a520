"""What a company reaches, against a walk along every line that a train could follow."""

from random import Random

import pytest

from games.rail.hexes import opposite
from games.rail.reach import trace
from games.rail.tiles import BROAD, FIRST_STOP, JUNCTION, METRE
from games.rail.titles.g1830.board import BOARD as BOARD_1830
from games.rail.titles.g1858.board import BOARD as BOARD_1858
from games.rail.titles.g1889.board import BOARD as BOARD_1889
from tests.support.boards import random_network


def walk_everywhere(network):
    stops, arrivals = set(network.stations), set()

    def walk(hex, at, used, gauge):
        for end, laid in network.tiles[hex].links.get(at, ()):
            if not laid & gauge or (hex, end) in used:
                continue
            if end >= FIRST_STOP:
                stops.add((hex, end - FIRST_STOP))
            if end == JUNCTION or (end >= FIRST_STOP and network.lets_through((hex, end - FIRST_STOP))):
                walk(hex, end, used | {(hex, end)}, gauge)
            elif end < JUNCTION and (beyond := network.board.beyond[hex][end]):
                arrivals.add((beyond, opposite(end), gauge))
                walk(beyond, opposite(end), used | {(hex, end), (beyond, opposite(end))}, gauge)

    for hex, stop in network.stations:
        for gauge in (BROAD, METRE) if network.board.has_gauges else (BROAD,):
            walk(hex, FIRST_STOP + stop, {(hex, FIRST_STOP + stop)}, gauge)
    return stops, arrivals


@pytest.mark.parametrize("board", [BOARD_1830, BOARD_1889, BOARD_1858], ids=["1830", "1889", "1858"])
def test_reach_is_what_a_train_of_any_length_could_cover(full, board):
    for seed in range(2000 if full else 150):
        network = random_network(Random(seed), board, lays=60 if board.has_gauges else 150)
        reach = trace(network, [(hex, FIRST_STOP + stop) for hex, stop in network.stations])
        arrivals = {
            (hex, edge, gauge)
            for hex, edges in reach.arrivals.items()
            for edge, gauges in edges.items()
            for gauge in (BROAD, METRE)
            if gauges & gauge
        }
        assert (reach.stops, arrivals) == walk_everywhere(network), seed
