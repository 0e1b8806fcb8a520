"""The caretaker, turns to come, and what a planned move relies on."""

from functools import cache
from random import Random

import pytest

from games.rail.state import Asked, Stage
from games.refusals import Refusal
from tests.support.rail import GAME, Table, made_to_order, random_game


def two_companies(stage=Stage.OPERATING, **details):
    """MZA is the first player's and runs first. N is the second's."""
    companies = {"MZA": (100, 300, (3, 1, 0), "H11", "2H"), "N": (80, 200, (0, 2, 1), "G8", "2H")}
    return made_to_order(stage, **(companies | details))


def safe(table):
    return GAME.safe_move(GAME.view(table.state, table.state.awaited))


def ahead(table, seat, move=""):
    return Table(GAME.skip_to(table.state, [seat], move, table.names))


def facts(table, move):
    return GAME.named_by(table.state, table.state.awaited, move, table.names)


@cache
def positions(seed):
    return random_game(2 + seed % 5, seed)[1][:-1]


def test_a_safe_move_is_always_legal(full):
    asked = set()
    for state in (state for seed in range(6 if full else 1) for state in positions(seed + 2)):
        table = Table(state)
        assert table.after(safe(table)).state.actions > state.actions
        asked.add(state.asked)
    assert asked >= set(GAME.rules.steps) & set(Asked) - {Asked.FREE_STATION, Asked.DISCARD}


def test_caretakers_finish_a_game_from_anywhere(full):
    games = [positions(seed + 2) for seed in range(8 if full else 1)]
    for state in (game[len(game) * tenth // 10] for game in games for tenth in (range(10) if full else (0, 5, 9))):
        table = Table(state)
        for _ in range(20_000):
            if table.state.stage != Stage.OVER:
                table.play(safe(table))
        assert GAME.result(table.state)


def test_a_table_that_never_begins_a_railway_ends_after_five_stock_rounds():
    table = Table.new().play(";".join(["pass"] * 15))
    assert table.state.cycle == 6
    assert "nobody can or will begin one" in table.play("pass; pass; pass").told


def test_a_forced_sale_spares_the_company_that_one_directs():
    held = {symbol: (100, 0, (6, 0, 0, 0, 0, 0), hex, "") for symbol, hex in (("A", "E18"), ("W", "B9"))}
    table = made_to_order(
        Stage.STOCK,
        5,
        (0,) * 6,
        **held,
        N=(150, 0, (1, 2, 0, 0, 0, 0), "G8", ""),
        RP=(90, 0, (1, 2, 0, 0, 0, 0), "A14", ""),
    )
    assert safe(table) == "sell RP 1"


def test_a_forced_discard_gives_up_a_wounded_train():
    table = two_companies(phase=4, MZA=(100, 300, (3, 1, 0), "H11", "4H 2H 6H"))
    table.state.turn.discarding = ("MZA",)
    assert safe(table) == "discard 2H"


def test_only_turns_have_an_occasion():
    assert Table.new().decision.occasion == "your stock turn"
    assert Table.new().play("bid M&A 100").decision.occasion == ""
    assert two_companies().decision.occasion == "MZA's turn"
    assert two_companies(privates={"P&L": 2}).decision.occasion == "P&L's turn"


def test_who_is_next():
    assert GAME.up_next(two_companies().state) == 1
    assert GAME.up_next(two_companies().play("run best; pay; done").state) is None
    assert GAME.up_next(two_companies(N=(80, 200, (2, 0, 1), "G8", "2H")).state) is None
    assert GAME.up_next(Table.new().state) == 1
    assert GAME.up_next(Table.new().play("pass; pass").state) is None


@pytest.mark.parametrize(
    ("seat", "move", "occasion", "stage"),
    [
        (1, "", "P&L's turn", "OR 2.1"),
        (1, "lay G8 57 north", "N's turn", "OR 2.1"),
        (1, "N pass", "N's turn", "OR 2.1"),
        (1, "buy 2H", "N's turn", "OR 2.1"),
        (1, "buy 7E", "N's turn", "OR 2.1"),
        (1, "buy MZA", "your stock turn", "SR 3"),
        (1, "sell W", "your stock turn", "SR 3"),
        (0, "B&M pass", "B&M's turn", "OR 2.2"),
    ],
)
def test_a_move_finds_the_turn_that_it_is_for(seat, move, occasion, stage):
    table = ahead(two_companies(privates={"B&M": 0, "P&L": 1}), seat, move)
    assert (table.decision.seat, table.decision.occasion, table.state.round_name) == (seat, occasion, stage)


def test_the_turns_ahead_come_soonest_first():
    table = two_companies(privates={"B&M": 0, "P&L": 1})
    assert table.state.actor == "B&M"
    assert [GAME.turns_ahead(table.state, seat) for seat in range(3)] == [("MZA", "B&M"), ("P&L", "N"), ()]
    assert GAME.turns_ahead(GAME.stop(table.state).position, 0) == ()


def test_a_symbol_alone_finds_its_operating_turn(full):
    found = 0
    for state in positions(2)[:: 10 if full else 150]:
        for symbol in GAME.turns_ahead(state, state.awaited):
            assert ahead(Table(state), state.awaited, symbol).decision.occasion == f"{symbol}'s turn"
            found += 1
    assert found


def test_somebody_elses_company_has_no_turn_to_plan():
    with pytest.raises(Refusal, match="no turn to come with MZA"):
        ahead(two_companies(), 1, "MZA run best")


def test_a_turn_to_come_can_be_played_and_leaves_the_game_alone(full):
    source = Random(0)
    for state in positions(2)[:: 3 if full else 60]:
        stored, seat = GAME.to_json(state), source.randrange(state.players)
        try:
            table = ahead(Table(state), seat)
        except Refusal:
            continue
        assert (table.decision.seat, bool(table.decision.occasion)) == (seat, True)
        assert facts(table, GAME.random_move(table.state, source)[1])["the phase"] == str(state.phase)
        assert GAME.to_json(state) == stored


def test_a_purchase_relies_on_its_price_and_not_on_other_peoples_cash():
    usual = facts(two_companies(Stage.STOCK), "buy N")
    assert usual == {"the phase": "2", "the round": "SR 2", "N's price": "P80", "N's director": "player 2"}
    assert facts(two_companies(Stage.STOCK, cash=(400, 0, 9)), "buy N") == usual


def test_a_lay_relies_on_its_own_hex_and_on_who_pays():
    table = two_companies().play("run best; pay; done")
    usual = facts(table, "lay G8 57 north")
    assert usual["the tile in Valladolid (G8)"] == "none"
    assert facts(table.put("B9", "57", 0), "lay G8 57 north") == usual
    table["N"].cash, table["N"].trains = 30, ()
    assert facts(table, "buy 2H bank")["the cost of the 2H"] == "P100, with P70 of your own"


def test_a_bare_pass_relies_on_the_step_that_it_passes():
    table = two_companies()
    assert facts(table, "pass") != facts(table.after("pass"), "pass")
    assert facts(table, "run best") == facts(table.after("pass"), "run best")
