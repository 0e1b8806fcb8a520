"""The maps and tiles of 1830, 1889 and 18Chesapeake against the reference facts."""

import json

import pytest

from games.rail.board import MapHex
from games.rail.hexes import EDGES
from games.rail.titles.g18chesapeake import board as chesapeake
from games.rail.titles.g1830 import board as g1830
from games.rail.titles.g1889 import board as g1889

pytestmark = pytest.mark.parametrize(
    ("name", "title"), [("1830", g1830), ("1889", g1889), ("18chesapeake", chesapeake)]
)
PHASES = dict(zip("23456D", range(2, 8), strict=True))


def facts(shared, name, file):
    return json.loads((shared / f"facts/{name}/{file}.json").read_text(encoding="utf-8"))


def assert_same_face(tile, fact):
    def end(number):
        return f"e{number}" if number < 6 else f"s{number - 10}"

    terrain = fact.get("terrain", {"types": [], "cost": 0})
    assert (tile.colour, tile.label) == (fact["colour"], fact.get("label", ""))
    assert (list(tile.terrain), tile.terrain_cost) == (terrain["types"], terrain["cost"])
    assert {frozenset(map(end, path[:2])) for path in tile.paths} == {
        frozenset(path["ends"]) for path in fact.get("track", ())
    }
    for stop, known in zip(tile.stops.values(), fact.get("stops", ()), strict=True):
        assert (stop.number, stop.kind, stop.slots) == (known["stop"], known["kind"], known.get("slots", 0))
        assert (bool(stop.group), stop.diesel_value) == ("group" in known, known.get("revenue_for_diesel", 0))
        values = known.get("revenue_by_phase") or dict.fromkeys(PHASES, known["revenue"])
        assert {phase: stop.value_in(number) for phase, number in PHASES.items()} == values


def upgrades(tile_set, site, old):
    found = {}
    for tile in tile_set.fitting(site, old):
        if tile.name not in tile_set.private_only:
            found.setdefault(tile.name, []).append(tile.rotation)
    return found


def test_the_map(shared, name, title):
    board, known = title.BOARD, facts(shared, name, "board")
    assert list(board.grid.directions) == [edge["direction"] for edge in known["edges"]]
    assert list(board.hexes) == [fact["id"] for fact in known["hexes"]]
    for fact in known["hexes"]:
        site = board.hexes[fact["id"]]
        assert_same_face(site.printed, fact)
        assert list(board.beyond[site.hex]) == fact["neighbours"]
        assert site.file_id == fact.get("printed_tile_id", site.file_id)
        assert upgrades(title.BOARD.tile_set, site, site.printed) == fact.get("accepts", {}), site.hex


def test_the_tiles_and_their_upgrades(shared, name, title):
    box, known = title.BOARD.tile_set, facts(shared, name, "tiles")["tiles"]
    assert list(box.tiles) == [fact["id"] for fact in known]
    for fact in known:
        tile = box.tiles[fact["id"]]
        assert_same_face(tile, fact)
        assert box.counts.get(tile.name, "unlimited") == fact["count"]
        assert box.options.get(tile.name) == fact.get("only_with_option")
        anywhere = MapHex("A1", "", tile, frozenset(EDGES), (), "", (), "", {}, False, "")
        assert upgrades(box, anywhere, tile) == fact["upgrade_rotations"], tile.name
