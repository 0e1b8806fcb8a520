"""Moves as people type them."""

import pytest

from games.rail.pictures import HexPicker, RunPreview, TileSheet
from games.rail.state import Asked, Stage
from games.refusals import NotUnderstood
from tests.support.rail import GAME, Table, made_to_order

P1, P2, P3 = range(3)


def stock_round(phase=3):
    privates = {"M&V": P1, "L&C": P1, "M&Z": P1} if phase < 5 else {}
    table = made_to_order(
        Stage.STOCK, phase, privates=privates, A=(100, 0, (2, 0, 0), "A14", ""), MZA=(120, 0, (2, 2, 0), "L7", "")
    )
    table.state.closed = tuple(private for private in table.state.closed if private != "M&A" or phase >= 5)
    return table


def operating(**changes):
    """MZA is in Madrid, with track to Valladolid one way and through Aranjuez to Albacete the other."""
    table = made_to_order(phase=3, MZA=(100, 500, (3, 1, 0), "H11", "2H 4H"), N=(60, 0, (0, 3, 0), "I2", "2H"))
    table["MZA"].stations = (("H11", 2), ("K18", 0))
    table.put("G10", "58", 3).put("J15", "4", 2).put("K16", "8", 0).put("K18", "57", 0)
    vars(table.state).update(changes)
    return table


@pytest.mark.parametrize(
    ("standard", "typed"),
    [
        (
            "bid M&A 105",
            [
                "BID m&a 105",
                "bid M & A P105",
                "bid 105 for MA",
                "auction Madrid and Aranjuez at 105",
                "bid m and a 105pt",
            ],
        ),
        (
            "buy A treasury",
            [
                "buy A",
                "buy a",
                "buy a share of A",
                "buy 1 Andalucian",
                "buy A from the treasury",
                "buy 20% A",
                "buy a treasury share of A",
            ],
        ),
        ("buy MZA treasury", ["buy a MZA share", "buy a share in mza", "buy Madrid, Zaragoza and Alicante"]),
        (
            "sell MZA 2",
            ["sell 2 MZA", "sell two shares of MZA", "sell 40% mza", "sell all MZA", "sell 2 MZA at 120", "dump 2 MZA"],
        ),
        ("convert A", ["convert A to 10 shares"]),
        (
            "exchange L&C A treasury",
            ["exchange L&C A", "swap lc for a share of A", "exchange A L&C", "exchange L&C into A"],
        ),
        (
            "exchange M&Z MZA treasury",
            ["exchange M&Z MZA", "exchange MZA", "exchange M&Z for a treasury share of Madrid, Zaragoza and Alicante"],
        ),
        (
            "start N M&V",
            ["start N with M&V", "start M&V N", "float Northern using Madrid and Valladolid", "start N M&V at 120"],
        ),
        ("start N M&V G8", ["start N with M&V in Valladolid", "start N M&V station valladolid"]),
        ("pass", ["Pass.", "skip"]),
    ],
)
def test_stock_moves(standard, typed):
    assert [stock_round().after(move).spelling for move in [standard, *typed]] == [standard] * (len(typed) + 1)


@pytest.mark.parametrize(
    ("before", "standard", "typed"),
    [
        (
            "",
            "lay G8 57 n s",
            ["lay G8 57 north", "lay valladolid 57", "lay 57 on G8 towards Avila", "lay G8 n-s", "lay g 8 G6 G10"],
        ),
        (
            "",
            "lay G8 57 n s",
            ["MZA lay G8 tile #57 r0", "lay G8 Palencia Ávila", "lay G8 57 rotation 0", "G8 57", "place G8 57"],
        ),
        ("", "lay G8 6 ne s", ["lay G8 6 north east", "lay G8 north-east south", "lay Vall 6 H7"]),
        ("lay G8 57", "station G8", ["station Valladolid", "place a token in g8", "token vall", "put a station in G8"]),
        (
            "",
            "run 2H H11 G10 confirm",
            ["run 2H Madrid-Ávila anyway", "run 2-H madrid, avila confirm", "run 2h: H11 > G10 confirm"],
        ),
        (
            "",
            "run 4H K18 K16 J15 I14 H13 confirm",
            ["run 4H Murcia Albacete Aranjuez confirm", "run 4H Murcia to Aranjuez confirm"],
        ),
        ("", "pass track", ["no track", "No more track", "lay nothing"]),
        ("run", "pay full", ["pay", "payout", "pay out", "pay in full", "dividend full", "full", "pay 90"]),
        ("run", "pay half", ["half", "half pay", "pay out half", "pay 50%"]),
        ("run", "withhold", ["hold", "pay nothing", "no dividend"]),
        ("run; pay", "buy 2M bank", ["buy 2M", "buy a 2m", "buy 2 M train from the bank", "buy 2M for 100"]),
        (
            "run; pay",
            "buy 2H N 50",
            [
                "buy 2H from N for 50",
                "buy N's 2H for P50",
                "buy one 2H from N for 50",
                "offer N 50 for 2H",
                "buy a 2H from Northern at 50",
            ],
        ),
        ("run; pay", "issue 1", ["issue a share", "issue one", "issue all"]),
        ("run; pay", "done", ["end turn", "end"]),
    ],
)
def test_operating_moves(before, standard, typed):
    table = operating().play(before) if before else operating()
    assert [table.after(move).spelling for move in [standard, *typed]] == [standard] * (len(typed) + 1)


@pytest.mark.parametrize(
    ("table", "move", "says"),
    [
        (stock_round, "bid M&A -105", "whole numbers with no sign"),
        (stock_round, "bid M&A 10.5", "whole numbers with no sign"),
        (stock_round, "bid M&A 1,000", "cannot bid P1000"),
        (stock_round, "bid M&A 103", "steps of P5"),
        (stock_round, "bid M&A 105 110", 'but not "110"'),
        (stock_round, "buy a share", "A share of which company?"),
        (stock_round, "buy a treasury share", "A share of which company?"),
        (stock_round, "buy a 20% share", "A share of which company?"),
        (stock_round, "buy a share from the treasury", "A share of which company?"),
        (stock_round, "exchange M&Z for a treasury share", "a share of which company?"),
        (stock_round, "buy M&A 100", "by auction"),
        (stock_round, "sell MZA at 100", "market price"),
        (operating, "run; pay all withhold", "Put ; between"),
        (operating, "run; pay 40", "earned P90"),
        (operating, "run; pay; buy one 2H from N", "For how much?"),
        (operating, "run; pay; buy 2 2H from N", "one train at a time"),
        (operating, "run best pay", 'but not "pay"'),
        (stock_round, "buy 2 A", "one in a turn"),
        (stock_round, "buy MZB", "Try A or MZA"),
        (stock_round, "buy A MZA N", "Put ; between"),
        (stock_round, "sell MZA", "How many shares?"),
        (stock_round, "sell A 1", "must keep the director's certificate"),
        (stock_round, "start N 100", "only with one of your privates"),
        (stock_round, "start N M&V 100", "begins at P120"),
        (stock_round, "lay G8 57", "stock round"),
        (lambda: stock_round(5), "start N 75", "P70, P80"),
        (operating, "lay H1 9", 'no hex or place "h1"'),
        (operating, "lay G8 6", "Which tile in Valladolid (G8)?"),
        (operating, "lay G8 57 3", 'write "r3"'),
        (operating, "lay G8 57 Burgos", "not next to"),
        (operating, "lay G8 57 n ne", "no way to turn tile 57"),
        (operating, "N lay G8 57", "It is not N's turn"),
        (operating, "station Avila", "has no city"),
        (operating, "run Madrid Avila", "Put the train before its stops"),
        (operating, "run 2H Madrid Avila 2H Murcia Albacete", "no 2H left to run"),
        (operating, "run 2H Madrid Avila 4H Avila Madrid", "cannot share track"),
        (operating, "run 2H Madrid Aranjuez", "must include one of its company's stations"),
        (operating, "run 2H Murcia K16", "must begin and end at a stop"),
        (operating, "run 2H Murcia", "at least two stops"),
        (operating, "done", '"run best"'),
    ],
)
def test_a_doubtful_move_is_not_guessed_at(table, move, says):
    assert says in table().refusal(move)


def test_a_bare_number_bids_in_an_auction():
    table = Table.new().play("bid M&A 100")
    typed = ("110", "M&A 110", "raise by 10", "raise to 110", "I bid P110")
    assert {table.after(move).spelling for move in typed} == {"bid M&A 110"}
    assert [table.after(move).spelling for move in ("bid min", "I'm out")] == ["bid M&A 105", "pass"]


def test_the_company_a_is_told_from_the_article():
    table = made_to_order(phase=3, N=(100, 600, (3, 0, 0), "I2", ""), A=(90, 0, (3, 0, 0), "E18", "4H"))
    assert table.after("buy A's 4H for 200").spelling == "buy 4H A 200"
    assert table.after("buy a 4H").spelling == "buy 4H bank"
    assert table.offered("buy a 4H 200") == ["buy 4H 200 bank", "buy 4H 200 A"]


def test_a_city_and_its_port_are_two_stops():
    table = made_to_order(RP=(100, 0, (3, 0, 0), "A14", "2H"))
    assert table.play("run Lisboa port").state.turn.earnings == 70


def test_a_whole_turn_needs_no_pass():
    table = operating().play("lay G8 57 north; station G8; run best; pay half; buy 2M; done")
    assert (table.state.actor, len(table["MZA"].trains), len(table["MZA"].stations)) == ("N", 3, 3)
    assert table.told.startswith(
        "MZA (Player 1) laid tile 57 in Valladolid (G8), put a station in Valladolid for P40, ran"
    )


def test_issue_never_skips_a_trainless_companys_last_chance_unasked():
    table = made_to_order(A=(100, 50, (3, 0, 0), "E18", ""), N=(60, 0, (0, 3, 0), "I2", "2H"))
    assert 'say "emergency"' in table.refusal("issue 1")
    assert table.after("emergency 1").state.asked == Asked.TRAINS
    assert table.after("pass trains; issue 1").state.price("A") == 70


def test_a_lower_run_is_shown_the_better_one_and_must_be_confirmed():
    table = operating().play("pass; pass")
    says = table.refusal("run 2H Madrid Avila")
    assert "That earns P50, and MZA can earn P90" in says
    assert "4H" in says
    menu = table.menu("run 2H H11 G10 done")
    assert ([choice.label for choice in menu.choices], type(menu.picture)) == (
        ["Run best", "Run mine anyway"],
        RunPreview,
    )
    assert [table.after(choice.move).state.turn.earnings for choice in menu.choices] == [90, 50]
    assert table.after("run 2H Madrid Avila 4H Murcia Aranjuez").state.turn.earnings == 90


def test_a_table_can_have_the_best_run_announced():
    table = operating(must_run_best=True).play("pass; pass")
    assert "requires the best run (rule 9.5)" in table.refusal("run 2H Madrid Avila confirm")
    assert [choice.label for choice in table.menu("run none").choices] == ["Run best"]


def test_a_route_is_asked_about_only_when_the_ways_differ_in_value():
    table = made_to_order(phase=5, MZA=(100, 0, (3, 0, 0), "G8", "6H 5E"))
    for hex, tile, turn in (("G8", "15", 2), ("G6", "58", 4), ("H7", "8", 1), ("H5", "87", 0), ("H3", "57", 0)):
        table.put(hex, tile, turn)
    assert "Name more of its stops" in table.refusal("run 6H Valladolid Santander confirm")
    assert table.after("run 5E Valladolid Santander confirm").state.turn.earnings == 50
    assert table.after("run 6H Valladolid Burgos Santander confirm").state.turn.earnings == 60


def test_the_tile_picker_offers_each_look_once_with_its_cost_and_its_effect():
    table = operating()
    hexes = table.menu("lay")
    assert (hexes.numbered, hexes.picture) == (True, HexPicker(tuple(choice.move[4:] for choice in hexes.choices)))
    sheet = table.menu("lay G8")
    assert isinstance(sheet.picture, TileSheet)
    assert [choice.move for choice in sheet.choices if " 57 " in choice.move] == ["lay G8 57 n s"]
    assert {choice.detail for choice in sheet.choices} == {"free, run +20"}
    assert all(choice.detail.startswith("P20") for choice in table.after("lay G8 57").menu("lay G6").choices)


def test_the_dividend_choice_shows_what_each_option_does():
    lines = operating().play("run best").decision.detail.splitlines()
    assert lines[1:] == [
        "Pay in full: price P100 to P110, MZA +18, Player 1 +54, Player 2 +18",
        "Pay half: price stays P100, MZA +54, Player 1 +27, Player 2 +9",
        "Withhold: price P100 to P90, MZA +90",
    ]


def test_any_price_for_a_train_can_be_tapped():
    table, move = operating().play("run; withhold"), "buy 2H N exactly"
    for part in (100, 70, 3):
        assert f"{move} {part}" in table.offered(move)
        move = f"{move} {part}"
    assert (table.menu(move), table.after(move).spelling) == (None, "buy 2H N 173")


@pytest.mark.parametrize(
    ("table", "open_moves"),
    [
        (lambda: made_to_order(privates={"M&A": P1}), "lay or pass"),
        (lambda: operating().play("run best"), "pay or withhold"),
        (lambda: Table.new(), "bid or pass"),
        (stock_round, "buy, start, bid, sell, exchange, convert or pass"),
    ],
)
def test_an_unknown_move_is_answered_with_those_that_would_work(table, open_moves):
    assert table().refusal("stay out") == f'I know no move "stay". Try {open_moves}.'
    assert table().refusal("redem").endswith(f"Did you mean redeem? Otherwise try {open_moves}.")


def test_an_unknown_move_out_of_turn_is_answered_with_whose_turn_it_is():
    table = operating()
    with pytest.raises(NotUnderstood, match=r'"xyzzy"\. It is not your turn\. We are waiting for Player 1 to lay'):
        GAME.menu(GAME.view(table.state, P2), "xyzzy", table.names)
