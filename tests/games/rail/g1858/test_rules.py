"""Positions made to order, for what the reference games never come to and for rules worth seeing alone."""

import pytest

from games.rail.legal import forced_action
from games.rail.map_state import reach_of, reservations_in
from games.rail.state import Asked, Stage
from tests.support.rail import GAME, Table, made_to_order

P1, P2, P3 = range(3)


def last_company_buys_the_first_5e(**privates):
    table = made_to_order(phase=4, privates=privates, MZA=(100, 600, (3, 0, 0), "H11", "6H"))
    table.state.trains_sold["6H"] = 4
    return table.play("run best; pay; buy 5E")


def test_a_closure_round_with_no_privates_left_asks_nobody():
    table = last_company_buys_the_first_5e().play("done")
    assert "Private closure round. Operating round 2.2" in table.told
    assert (table.state.round_name, table.state.actor, table.state.asked) == ("OR 2.2", "MZA", Asked.TRACK)
    assert "closure" not in table.after("run best; pay; done").told


def test_a_game_that_ends_with_the_closure_round_due_counts_privates_at_face_value():
    table = made_to_order(phase=4, privates={"B&M": P2, "H&G": P3}, MZA=(100, 600, (3, 0, 0), "H11", "6H"))
    table.state.trains_sold["6H"], table.state.bank = 4, 10
    table.play("pass; run best; pay; buy 5E; done")
    assert (table.state.stage, table.state.phase, table.state.bank > 0) == (Stage.OVER, 5, True)
    assert "closure" not in table.told
    assert GAME.result(table.state).scores == (500 + 30 + 3 * 110, 500 + 35 + 115, 500 + 10 + 30)


def test_a_sale_that_closes_a_company_can_leave_the_next_player_no_move():
    table = made_to_order(Stage.STOCK, phase=5, cash=(100, 20, 300), N=(50, 70, (3, 1, 0), "I2", "5E"))
    bank = table.state.bank
    table.play("sell N 1")
    assert ("N" not in table.state.companies, table.state.bank, table.state.pool_trains) == (True, bank + 20, ())
    table.play("pass")
    assert "Player 2 had nothing to do" in table.told
    assert (table.state.awaited, table.state.cash) == (P3, [150, 20, 300])
    assert table.play("start N 70 Bilbao")["N"].shares.held == (0, 0, 2)


def test_the_game_ends_when_nobody_could_ever_move_again():
    table = made_to_order(Stage.STOCK, phase=5, cash=(10, 20, 139), N=(50, 0, (3, 0, 0), "I2", "")).play("sell N 1")
    assert GAME.result(table.state, table.names).summary.startswith("Player 3 wins with P139")
    assert "No railway is left" in table.told


def test_a_bank_that_breaks_in_a_stock_round_allows_one_more_operating_round():
    table = made_to_order(Stage.STOCK, cash=(0, 0, 0), MZA=(100, 0, (3, 0, 0), "H11", "2H"))
    table.state.bank = 99
    table.play("sell MZA 1; pass; pass; pass; pass")
    assert (table.state.bank_broken, table.state.round_name) == (True, "OR 2.1")
    assert table.play("run best; pay; done").state.stage == Stage.OVER


def test_a_sale_between_companies_needs_the_other_director():
    table = made_to_order(A=(100, 150, (3, 0, 0), "E18", ""), N=(90, 0, (0, 3, 0), "I2", "2H 2H"))
    offered = table.after("buy 2H from N for 150")
    assert (offered.state.asked, offered.state.awaited, offered["A"].trains) == (Asked.CONSENT, P2, ())
    assert "offers P150 for its 2H" in offered.decision.detail
    refused, agreed = offered.after("no"), offered.after("yes")
    assert (refused.state.asked, refused.state.awaited, refused["A"].cash) == (Asked.TRAINS, P1, 150)
    assert (len(agreed["A"].trains), agreed["A"].cash, agreed["N"].cash) == (1, 0, 150)
    assert "all from the treasury" in table.refusal("buy 2H from N for 151")


def test_a_director_needs_no_consent_to_sell_to_themselves():
    table = made_to_order(A=(100, 150, (3, 0, 0), "E18", ""), N=(90, 0, (3, 0, 0), "I2", "2H"))
    assert len(table.play("buy 2H N 1")["A"].trains) == 1


def test_an_emergency_issue_that_could_buy_nothing_is_refused():
    def trainless(cash, own):
        table = made_to_order(
            phase=7, cash=(own, 0, 0), A=(90, cash, (7, 2, 0), "E18", ""), N=(50, 0, (0, 3, 0), "I2", "5E")
        )
        return table.play("pass; pass")

    assert "may not issue shares" in trainless(100, 50).refusal("emergency 1")
    assert "must end in buying a train" in trainless(860, 50).refusal("emergency 1")
    assert trainless(860, 160).play("emergency 1; buy 5D").state.cash[P1] == 0


def test_a_company_with_no_earnings_and_no_train_falls_twice_and_may_close():
    table = made_to_order(A=(70, 0, (3, 0, 0), "E18", ""), N=(60, 40, (0, 3, 0), "I2", ""))
    assert table.play("done").state.price("A") == 60
    assert "N" not in table.play("done").state.companies


def test_a_new_phase_forces_discards_dearest_company_first():
    table = made_to_order(phase=3, A=(100, 300, (3, 0, 0), "E18", "2H 4H"), N=(120, 0, (0, 3, 0), "I2", "2H 2H 2H"))
    table.state.trains_sold["4H"] = 5
    table.play("done; buy 6H")
    assert (table.state.asked, table.state.actor, GAME.automatic(table.state, [])) == (
        Asked.DISCARD,
        "N",
        (P2, "discard 2H"),
    )
    table.play("discard 2H")
    assert (table.state.actor, forced_action(table.state)) == ("A", None)
    assert [train.name for train in table.play("discard 4H").state.pool_trains] == ["4H"]


def test_a_station_moves_into_its_own_privates_reservation_when_the_city_is_upgraded():
    table = made_to_order(
        phase=3, privates={"M&Z": "A"}, N=(120, 100, (0, 3, 0), "L7", ""), A=(100, 0, (3, 0, 0), "O8", "")
    )
    assert reservations_in(table.after("lay L7 208").state, ("L7", 0)) == ["M&Z"]
    table.state.owners["M&Z"] = "N"
    assert reservations_in(table.after("lay L7 208").state, ("L7", 0)) == []


def test_track_cannot_be_reversed_at_the_points_below_marchena():
    table = made_to_order(A=(100, 0, (3, 0, 0), "E20", "4H")).put("E20", "6", 3).put("F19", "58", 0)
    assert "F19" in reach_of(table.state, "A").hexes
    assert "G20" not in reach_of(table.state, "A").arrivals
    # Round a loop and back down the stem would use that side twice.
    table.put("F19", "204", 0).put("F17", "7", 5).put("G18", "5", 1)
    assert "G20" not in reach_of(table.state, "A").arrivals
    table.put("E20", "5", 4).put("F19", "58", 0)
    assert "G20" not in reach_of(table.state, "A").arrivals
    table.put("F19", "87", 0)
    assert "G20" in reach_of(table.state, "A").arrivals


@pytest.mark.parametrize(
    ("line", "says"),
    [
        ("station Barcelona", "MZA has P60; a station in Barcelona costs P80 (2 provincial borders"),
        ("lay M10 4 n s", "MZA has no track that leads to Tortosa (M10)"),
        ("lay L7 208", "Those come in phase 3"),
        ("lay I12 9", "MZA has no track that leads to I12"),
        ("lay J15 57", "Tile 57 has an unmarked city, and Albacete (J15) needs one town"),
        ("lay J15 4 n s", "could not reach any of its new track"),
        ("lay J15 74", "metre gauge, which comes in phase 3"),
        ("lay J15 4; lay J15 88", "different hex"),
        ("pay", 'First run trains for MZA, with "run best"'),
        ("run best; lay J15 4", "MZA is past the step to lay track"),
        ("run best; pay; buy 2H", "MZA has P"),
        ("sell MZA 1", 'You cannot use "sell" now'),
    ],
)
def test_a_refusal_gives_the_rule_and_the_figures(line, says):
    table = made_to_order(MZA=(100, 60, (3, 0, 0), "H11", "2H"), N=(60, 0, (0, 3, 0), "I2", "2H"))
    for hex, tile, turn in (("I10", 4, 1), ("J9", 9, 1), ("K8", 9, 1), ("M8", 9, 2), ("N9", 1, 1), ("O8", "X3", 0)):
        table.put(hex, str(tile), turn)
    assert says in table.refusal(line)


def test_two_players_get_no_quick_start_and_are_told_so():
    state = Table.new(2, opening="quick-a").state
    assert (state.round_name, state.owners) == ("SR 1", {})
    assert "quick start needs three" in GAME.narrate(state.news, ["Ana", "Ben"])[0].text
