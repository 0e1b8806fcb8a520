"""A standing order stops whenever its summary says that it will."""

from dataclasses import replace
from random import Random

import pytest

from games.rail.shares import Shares
from games.rail.state import RanRoute, Stage, Turn
from games.refusals import Refusal
from tests.games.rail.g1858.test_orders import operating_round, stock_round
from tests.support.rail import GAME, Table, made_to_order
from tests.support.rail_orders import Ordered

DUMP = "Player 1 can now sell enough of MZA to make you its director"


def with_shares(shares, phase=5):
    table = made_to_order(
        Stage.STOCK,
        phase,
        MZA=(100, 10, shares.held, "H11", ""),
        N=(80, 150, (0, 0, 2), "G8", "5E" if phase > 4 else ""),
    )
    table["MZA"].shares = shares
    return Ordered(table)


@pytest.mark.parametrize("order", ["pass", "buy N up to 1 then pass", "buy N up to 3"])
def test_a_purchase_that_makes_room_in_the_pool_stops_an_order(order):
    assert with_shares(Shares((3, 2, 0), 0, 1, 4)).give(1, order).play("buy N; buy MZA pool").stopped == [DUMP]


def test_a_sale_that_leaves_the_owner_next_in_line_stops_passing():
    assert with_shares(Shares((3, 2, 3), 0, 2, 0)).give(1, "pass").play("buy N; sell MZA 1").stopped == [DUMP]


def test_a_dump_that_was_possible_already_is_named_and_does_not_stop_the_order():
    table = with_shares(Shares((3, 2, 0), 0, 5, 0))
    assert table.read(1, "pass").summary.endswith("Beware: MZA can already be dumped on you.")
    assert table.give(1, "pass").play("buy N; buy MZA").stopped == []


def test_a_director_can_convert_to_make_room_for_a_dump():
    assert "dumped on you" in with_shares(Shares((2, 2, 0), 0, 0, 1), phase=3).read(1, "pass").summary
    assert "dumped on you" in with_shares(Shares((3, 2, 0), 0, 0, 0), phase=3).read(1, "pass").summary


def test_a_first_operating_turn_makes_a_dump_possible():
    table = operating_round(MZA=(100, 300, (2, 2, 0), "H11", "2H"))
    table.table["MZA"].operated = False
    assert table.give(1, "pass").play("run best; pay; done").stopped == [DUMP]


def can_be_dumped(state, seat):
    """By really playing every sale of MZA's director."""
    state = state.copy()
    director = state.companies["MZA"].director
    state.turn = replace(Turn(seat=director), step="stock")
    for count in range(1, 7) if director != seat else ():
        try:
            if Table(state).after(f"sell MZA {count}")["MZA"].director == seat:
                return director
        except Refusal:
            pass
    return None


def test_passing_never_outlasts_a_new_dump():
    source, stops = Random(0), 0
    for _ in range(400):
        held = source.choice([(3, 2, 0), (3, 2, 2), (4, 2, 3), (2, 2, 1), (4, 3, 0), (2, 2, 3), (5, 2, 0)])
        pool = source.randrange(min(5, 10 - sum(held)) + 1)
        table = with_shares(Shares(held, held.index(max(held)), 10 - sum(held) - pool, pool)).table
        table.play(source.choice(["buy N; buy N", "buy N; buy N; buy N"]))
        order, before = GAME.read_order(GAME.view(table.state, 1), "pass", table.names), table.state
        try:
            after = table.after(source.choice(["buy MZA pool", "buy MZA treasury", "sell MZA 1", "sell MZA 2"])).state
        except Refusal:
            continue
        if can_be_dumped(after, 1) not in (None, can_be_dumped(before, 1)):
            assert GAME.review_order(order, 1, before, after, before.awaited), (held, pool)
            stops += 1
    assert stops > 10


def test_passing_stops_for_a_sale_that_closes_a_company():
    table = stock_round(N=(50, 0, (0, 3, 0), "G8", "")).give(0, "pass until someone sells")
    assert table.play("sell N 1").stopped == ["Player 2 sold N"]


def test_passing_stops_for_an_exchange_that_needs_no_cash():
    table = stock_round(privates={"M&Z": 0, "Z&P": 1}, cash=(0, 500, 500), MZA=(100, 0, (0, 0, 5), "E18", ""))
    table.give(0, "pass").play("start RP Z&P Zaragoza")
    assert table.stopped == ["you can now exchange M&Z for a share of RP"]


def test_running_stops_when_a_run_that_had_grown_falls_back():
    table = operating_round().give(0, "only run and pay")
    table.state.last_runs["MZA"] = (RanRoute("2H", 80, (), ()),)
    assert table.play("pass").stopped == ["MZA's best run fell from P80 to P50"]


def test_an_order_to_withhold_says_that_the_price_falls():
    assert "withholds (its price falls)" in operating_round().read(0, "MZA withhold").summary
