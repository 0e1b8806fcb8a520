"""The worked cases of the reference rulings, by their numbers there, played as typed moves."""

import pytest

from games.rail.actions import Exchange, Lay, StartWithPrivate
from games.rail.legal import legal_actions
from games.rail.map_state import reservations_in, stations_in, vacant_spaces
from games.rail.state import Asked, Stage
from games.rail.steps.stations import legal_stations
from tests.support.rail import GAME, Table
from tests.support.reference import position_after

P1, P2, P3, P4 = range(4)


@pytest.fixture
def at(shared):
    return lambda game, action: Table(position_after(shared, game, action))


def legal(table, kind):
    return [action for action in legal_actions(table.state) if isinstance(action, kind)]


def lays(table, hex):
    return {(lay.tile.name, lay.tile.rotation) for lay in legal(table, Lay) if lay.hex == hex}


def earned(table, routes):
    after = table.after(f"run {routes} confirm")
    return [route.revenue for route in after.state.last_runs[table.state.actor]]


def test_1_and_2_a_bid_clears_a_pass_and_priority_follows_the_opener():
    table = Table.new().play("pass; bid H&G 30; pass; bid 35; pass")
    assert table.state.owners == {"H&G": P1}
    table.play("pass; pass")
    assert (table.state.round_name, table.state.awaited) == ("SR 1", P2)
    table.play("pass")
    assert (table.state.round_name, table.state.priority) == ("SR 2", P3)


def test_3_the_first_stock_round_does_not_end_early():
    table = Table.new().play("pass; pass; bid B&M 90; pass; pass; pass; pass")
    assert (table.state.owners, table.state.round_name, table.state.awaited) == ({"B&M": P3}, "SR 1", P3)
    table.play("pass")
    assert (table.state.round_name, table.state.priority) == ("OR 1.1", P1)


def test_4_converting_is_not_an_action(at):
    table = at(1, 432).play("convert TBF; pass; pass; pass; pass")
    assert (table.state.stage, table.state.priority, table["TBF"].shares.size) == (Stage.OPERATING, P1, 10)


def test_5_a_madrid_private_gives_a_station_in_its_own_city_only(at):
    table = at(1, 170)
    assert (table["A"].director, table["A"].cash, table.state.price("A")) == (P2, 120, 120)
    assert legal_stations(table.state) == [("G8", 0), ("H11", 2)]
    assert table.after("station Madrid")["A"].stations == (("H11", 2),)
    assert "Valladolid or Madrid north" in table.refusal("station Madrid east")
    table = at(2, 362)
    assert (vacant_spaces(table.state, ("H11", 0)), reservations_in(table.state, ("H11", 0))) == (1, [])
    assert "through M&V" in table.refusal("station Madrid west")


def test_6_a_route_visits_one_madrid_city(at):
    table = at(1, 490).put("G10", "88", 2).put("G12", "3", 3)
    assert earned(table, "6H H11 G10 G12") == [70]
    assert "cannot visit Madrid twice" in table.refusal("run 6H H11 G10 G12 H11")


def test_7_a_station_uses_up_a_reservation(at):
    state, santander, zaragoza = at(2, 129).state, ("H3", 0), ("L7", 0)
    assert state.owners["A&S"] == "N"
    assert (stations_in(state, santander), vacant_spaces(state, santander)) == (["N"], 1)
    assert reservations_in(state, santander) == []
    state = at(1, 318).state
    assert (stations_in(state, zaragoza), vacant_spaces(state, zaragoza)) == (["ZPB"], 1)
    assert reservations_in(state, zaragoza) == ["M&Z"]


def test_8_a_company_cannot_start_in_a_full_city(at):
    table = at(1, 279)
    assert (table.state.awaited, table.state.cash[P4]) == (P4, 308)
    assert {start.private for start in legal(table, StartWithPrivate)} == {"A&S", "V&J"}
    assert "no home city with a vacant space" in table.refusal("start AVT M&Z")
    table = at(2, 203)
    assert legal_stations(table.state) == [("E20", 0)]
    assert "Sevilla has no vacant space" in table.refusal("station Sevilla")


def test_9_an_exchange_needs_a_connection_and_room_under_the_limit(at):
    table = at(1, 176)
    assert table.after("exchange L&C RP")["RP"].shares.held[P1] == 3
    assert "not connected" in table.refusal("exchange B&CR RP")
    table.state.owners["M&A"] = P1
    assert table["A"].stations == (("H11", 2),)
    assert Exchange("M&A", "A") in legal(table, Exchange)
    table = at(1, 432)
    assert "60%" in table.refusal("exchange B&CR TBF")
    assert table.after("convert TBF; exchange B&CR TBF")["TBF"].shares.held[P1] == 4
    assert table.after("sell TBF 1; exchange B&CR TBF")["TBF"].shares.held[P1] == 3


def test_10_an_exchange_needs_the_directors_approval(at):
    asked = at(2, 212)
    assert (asked.state.asked, asked.state.turn.request) == (Asked.CONSENT, Exchange("M&Z", "MZA"))
    table = asked.after("agree")
    assert table["MZA"].shares.percent(table["MZA"].shares.held[P2] - asked["MZA"].shares.held[P2]) == 10
    assert (table["MZA"].stations, table.state.asked, table.state.awaited) == (asked["MZA"].stations, Asked.STOCK, P2)
    assert asked.after("refuse; pass").state.stage == Stage.OPERATING


def test_11_the_closure_round_needs_a_connection(at):
    table = at(2, 367)
    assert {exchange.company for exchange in legal(table, Exchange)} == {"N", "ZPB"}
    assert table["RP"].shares.pool
    assert "not connected" in table.refusal("exchange L&G RP pool")
    agreed = table.after("exchange L&G N treasury; agree")
    assert (agreed["N"].cash - table["N"].cash, legal_stations(agreed.state)) == (120, [("F1", 0)])
    assert "Player 3 got P120 as L&G closed" in table.after("pass").told


def test_12_a_pool_share_pays_the_company_nothing(at):
    table = at(2, 365)
    assert [choice.label for choice in table.menu("exchange M&C MZA").choices] == ["Treasury", "Bank pool"]
    before, after = table["MZA"], table.after("exchange MZA pool")["MZA"]
    assert (after.cash, after.stations, after.shares.pool) == (before.cash, before.stations, before.shares.pool - 1)
    assert after.shares.held[P4] == before.shares.held[P4] + 1


def test_13_grey_home_hexes_count(at):
    table = at(2, 216)
    table.state.turn.operator = "L&G"
    assert {lay.hex for lay in legal(table, Lay)} == {"E2", "G2", "F3", "F5"}
    assert lays(at(2, 27), "K18") == {("5", 4), ("5", 5), ("6", 3), ("6", 5), ("57", 2), ("57", 5)}


def test_14_a_shared_home_hex_needs_both_privates_exits(at):
    table = at(1, 111)
    assert lays(table, "E18") == {("202", 4)}
    assert table.after("lay Sevilla 202").state.cash == table.state.cash
    assert "for SJ&C" in table.refusal("lay Sevilla 621 ne sw")


def test_15_gauge_does_not_change_at_a_dual_junction(at):
    table = at(1, 592).put("C10", "107", 2)
    assert table.after("lay D11 9 r2").state.tiles["D11"].name == "9"
    assert "could not reach" in table.refusal("lay D11 79 r2")


def test_16_a_train_keeps_to_its_gauge(at):
    table = at(1, 339)
    assert earned(table, "4H K2-J3-I4-I2-J1, 2M I2-J3-K4-K2") == [110, 90]
    assert "no broad-gauge track" in table.refusal("run 4H I2-J3-K4-K2")
    assert "no metre-gauge track" in table.refusal("run 2M I2-I4")


def test_17_a_city_takes_the_tile_with_most_exits(at):
    table = at(1, 559)
    assert {tile for tile, _ in lays(table, "E18")} == {"X12"}
    assert "most exits" in table.refusal("lay Sevilla X11")
    table = at(1, 606)
    assert {tile for tile, _ in lays(table, "H3")} == {"X10"}
    assert "most exits" in table.refusal("lay Santander 673")


def test_18_metre_gauge_halves_the_terrain_and_the_second_fee(at):
    table = at(2, 258)
    upgraded = table.after(f"lay Bilbao 15 r{at(2, 259).state.tiles['I2'].rotation}")
    assert upgraded["N"].cash == table["N"].cash
    assert table["N"].cash - upgraded.after("lay G2 79")["N"].cash == 30


def test_19_a_station_is_priced_by_provinces(at):
    for table, company, city, cost in ((at(2, 271), "ZPB", "Santander", 80), (at(2, 280), "W", "Córdoba", 20)):
        assert table[company].cash - table.after(f"station {city}")[company].cash == cost


def test_20_an_h_train_counts_hex_sides(at):
    table = at(1, 241)
    assert earned(table, "2H H11-G10-G8") == [80]
    assert "limited to 2 hex sides" in table.refusal("run 2H H11-G10-G8-G6")
    assert earned(at(1, 379), "2H H11-G10-G8") == [45]


def test_21_e_and_d_trains_skip_towns(at):
    for game, action, train, values in ((1, 587, "5E", [70, 40, 40, 60, 50]), (2, 689, "5D", [70, 100, 40, 50, 40])):
        state = at(game, action + 1).state
        (route,) = [route for route in state.last_runs[state.actor] if route.train == train]
        assert route.revenue == sum(values) * (2 if train == "5D" else 1)
        assert earned(at(game, action), f"{train} {' '.join(hex for hex, _ in route.stops)}") == [route.revenue]


def test_22_dividends(at):
    table = at(2, 244)
    after = table.after("pay half")
    assert (table.state.turn.earnings, table.state.price("A"), after.state.price("A")) == (166, 110, 120)
    assert after["A"].cash - table["A"].cash == 86 + 16 * table["A"].shares.treasury + 85
    assert "P166 (including P26 from privates) at P16 a share" in after.told
    after = at(1, 380).after("pay")
    assert "paid P65 (P13 a share)" in after.told
    assert after.state.price("A") == 150


def test_23_an_emergency_issue_must_buy_the_train_that_needed_it(at):
    table = at(2, 125)
    assert (table["ZPB"].cash, table["ZPB"].trains, table.offered("emergency")) == (170, (), ["emergency 1"])
    assert "only 1 share" in table.refusal("emergency 2")
    issued = table.after("emergency 1")
    assert (issued["ZPB"].cash, issued.state.price("ZPB")) == (250, 70)
    assert "issued more shares than" in issued.refusal("buy 2M")
    assert "must buy" in issued.refusal("pass")
    assert issued.after("buy 4H")["ZPB"].cash == 50
    assert table.after("pass").state.price("ZPB") == 70


def test_24_a_late_start_pays_for_its_station(at):
    table = at(2, 637)
    after = table.after("start AVT at 135 in Seville")
    assert (table.state.cash[P4] - after.state.cash[P4], after["AVT"].cash) == (270, 170)


def test_25_the_game_ends_with_the_round_in_which_the_bank_broke(at):
    table = at(2, 817)
    assert (table.state.stage, table.state.round_name) == (Stage.OVER, "OR 7.1")
    assert GAME.result(table.state, table.names).summary.startswith("Player 1 wins with P7433")
