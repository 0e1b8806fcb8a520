"""Our tables against the reference facts."""

import json

import pytest

from games.rail.seeds import draws
from games.rail.tiles import GAUGES, added_track, rotations
from games.rail.titles.g1858 import setup
from games.rail.titles.g1858.board import BOARD
from games.rail.titles.g1858.companies import COMPANIES, PRIVATES
from games.rail.titles.g1858.data import CARDS, CARDS_FOR_TWO, LIMITS, PHASES, PRICES, START_PRICES
from tests.support.rail import Table


@pytest.fixture
def facts(shared):
    return lambda name: json.loads((shared / f"facts/1858/{name}.json").read_text(encoding="utf-8"))


def assert_same_face(tile, fact):
    def end(number):
        return f"e{number}" if number < 6 else "hub" if number == 6 else f"s{number - 10}"

    assert (tile.colour, tile.label) == (fact["colour"], fact.get("label", ""))
    assert {(frozenset(map(end, path[:2])), GAUGES[path.gauge]) for path in tile.paths} == {
        (frozenset(path["ends"]), path["gauge"]) for path in fact.get("track", ())
    }
    assert [stop._replace(value=0)[:5] if stop.by_phase else stop[:5] for stop in tile.stops.values()] == [
        (stop["stop"], stop["kind"], stop.get("revenue", 0), stop.get("slots", 0), stop.get("group", ""))
        for stop in fact.get("stops", ())
    ]


def test_the_map(facts):
    board = facts("board")
    assert list(BOARD.hexes) == [hex["id"] for hex in board["hexes"]]
    for fact in board["hexes"]:
        site = BOARD.hexes[fact["id"]]
        assert_same_face(site.printed, fact)
        assert [other if other in BOARD.hexes else None for other in BOARD.grid.neighbours(site.hex)] == fact[
            "neighbours"
        ]
        assert (sorted(site.open_edges), site.printed.terrain_cost) == (
            fact.get("open_edges", []),
            fact.get("terrain", {}).get("cost", 0),
        )
        exits = {symbol: private.homes[site.hex] for symbol, private in PRIVATES.items() if private.homes.get(site.hex)}
        assert exits == fact.get("required_exits", {})
        if "accepts" in fact:
            assert {tile.name for tile in BOARD.tile_set.fitting(site, site.printed)} == set(fact["accepts"])
    for one, row in board["borders_between_cities"].items():
        assert row == {
            other: BOARD.borders_between(BOARD.hexes[one].province, BOARD.hexes[other].province) for other in row
        }


def test_the_tiles_and_their_upgrades(facts):
    listed = facts("tiles")["tiles"]
    assert list(BOARD.tile_set.tiles) == [tile["id"] for tile in listed]
    for fact in listed:
        tile = BOARD.tile_set.tiles[fact["id"]]
        assert_same_face(tile, fact)
        assert BOARD.tile_set.counts.get(tile.name, "unlimited") == fact["count"]
        for name in fact["upgrades_to"]:
            assert any(added_track(tile, turned) is not None for turned in rotations(BOARD.tile_set.tiles[name]))
        if not tile.label:  # H7 is open on every side
            assert {new.name for new in BOARD.tile_set.fitting(BOARD.hexes["H7"], tile)} == set(fact["upgrades_to"])


def test_the_companies(facts):
    companies = facts("companies")
    assert list(COMPANIES) == [company["symbol"] for company in companies["public_companies"]]
    for private, fact in zip(PRIVATES.values(), companies["privates"], strict=True):
        assert (
            private.symbol,
            private.face_value,
            private.minimum_bid,
            private.start_price,
            private.income(3),
        ) == tuple(fact[key] for key in ("symbol", "face_value", "min_bid", "start_price", "income_from_phase_3"))
        assert (private.income(2), list(private.homes)) == (fact["income_phase_2"] or 0, fact["home_hexes"])
        assert private.cities == {city["hex"]: city["stop"] for city in fact["home_cities"]}
    for players, fact in companies["by_player_count"].items():
        cash, bank, certificates, percent = fact.values()
        assert LIMITS[int(players)] == (cash, certificates, bank, percent)
    for opening, key in (("quick-a", "quick_start_a"), ("quick-b", "quick_start_b")):
        for players, packets in companies[key].items():
            news = Table.new(int(players), opening=opening).state.news
            dealt = [(fact["privates"], fact["cost"]) for fact in news if fact["kind"] == "packet"]
            assert sorted(dealt) == sorted((packet["privates"], packet["cost"]) for packet in packets)


def test_the_economy(facts):
    economy = facts("economy")
    assert list(PRICES) == [space["price"] for space in economy["market"]]
    assert list(START_PRICES) == [space["price"] for space in economy["market"] if space.get("par")]
    for card, fact in zip(CARDS.values(), economy["trains"], strict=True):
        assert (card.name, card.count, CARDS_FOR_TWO[card.name].count, card.wounded_in, card.rusts_in) == tuple(
            fact[key] for key in ("card", "count", "count_two_players", "wounded_in_phase", "rusts_in_phase")
        )
        assert card.prices == {side["name"]: side["price"] for side in fact["sides"]}
        for side in fact["sides"]:
            runner = card.runners[side["name"]]
            assert (GAUGES[runner.gauge], runner.range, runner.towns_pay, runner.percent // 100) == tuple(
                side[key] for key in ("gauge", "reach", "towns_pay", "revenue_multiplier")
            )
    for fact in economy["phases"]:
        phase = PHASES[fact["phase"]]
        limits = {5: fact["train_limit_five_share"], 10: fact["train_limit_ten_share"]}
        limits = {size: limit for size, limit in limits.items() if limit}
        assert (phase.newest_colour, phase.train_limits) == (fact["tile_colours"][-1], limits)
        france = [site.printed.stops[0] for site in BOARD.hexes.values() if site.name == "France"]
        assert {stop.value_in(fact["phase"]) for stop in france} == {fact["france_revenue"]}


def test_the_deal_follows_the_seed_as_18xx_games_does():
    source = draws(42)
    assert [next(source) for _ in range(4)] == [1250496027, 1116302264, 1000676753, 1668674806]
    assert Table.new(2, seed=1).state.withheld == ("Z&P", "SJ&C", "L&C", "M&A", "M&Z", "M&S", "S&C")
    state = Table.new(6, seed=42, opening="quick-a").state
    assert [state.owners[setup.PACKETS[6][packet].split()[0]] for packet in (5, 4, 2, 1, 0, 3)] == list(range(6))
