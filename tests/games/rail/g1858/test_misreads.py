"""Lines that were once misread or refused: each does what it says, or nothing."""

import pytest

from games.refusals import Refusal
from tests.games.rail.g1858.test_notation import operating, stock_round
from tests.games.rail.g1858.test_orders import with_everything
from tests.support.rail import GAME, Table, made_to_order
from tests.support.reference import position_after


def spellings(table, line):
    """Of each move that the line is split into."""
    table, moves = Table(table.state), GAME.split_moves(table.state, line, table.names)
    assert [GAME.split_moves(table.state, move, table.names) for move in moves] == [[move] for move in moves]
    return "; ".join(table.play(move).spelling for move in moves)


@pytest.fixture
def holding_nine(shared):
    """The player holds nine W, and one each of A and RP."""
    return Table(position_after(shared, 1, 784))


@pytest.mark.parametrize(
    ("line", "meant"),
    [
        *((line, "sell W 4") for line in ("sell W to 50%", "sell W to 5", "sell down to 5 W", "sell all but 5 W")),
        *((line, "sell W 5") for line in ("sell W 50%", "sell 5 W", "sell W and keep 4", "sell max W")),
        *((line, "sell A 1; sell RP 1") for line in ("sell A, RP", "sell 1 A and 1 RP")),
        ("sell RP A", "sell RP 1; sell A 1"),
        ("sell A, buy ZPB", "sell A 1; buy ZPB pool"),
        ("sell a share of W", "sell W 1"),
    ],
)
def test_a_sale_sells_what_it_says(holding_nine, line, meant):
    assert spellings(holding_nine, line) == meant


@pytest.mark.parametrize(
    ("line", "says"),
    [
        ("drop A", "this is your turn in a stock round"),
        ("pass A", 'but not "a"'),
        ("sell A RP", 'but not "rp"'),
        ("buy A RP", "both A and RP"),
        ("sell W to 9", "would sell none"),
        ("sell W to 55%", "only whole shares"),
        ("sell W for 5", "market price"),
        ("sell W by 2", 'but not "by 2"'),
        ("sell W P5", 'but not "p5"'),
        ("sell W >2", 'but not "> 2"'),
        ("sell W 2?", r'but not "\?"'),
        ("sell W 2 if Ben buys", 'but not "if ben buys"'),
        ("sell W 1 or RP 1", 'but not "or rp 1"'),
    ],
)
def test_a_word_with_no_place_is_refused(holding_nine, line, says):
    with pytest.raises(Refusal, match=says):
        spellings(holding_nine, line)


def test_what_was_typed_is_kept_when_a_question_is_asked(holding_nine):
    assert "sell to 5 W" in holding_nine.offered("sell to 5")
    assert stock_round().after(stock_round().offered("start N in Valladolid")[0]).spelling == "start N M&V G8"


@pytest.mark.parametrize("line", ["+10", "+ 10", "bid +10", "M&A +10", "raise 10", "raise 110", "10 more", "$110"])
def test_a_bid_can_be_raised_by_an_amount(line):
    assert spellings(Table.new().play("bid M&A 100"), line) == "bid M&A 110"


@pytest.mark.parametrize("line", ["bid to 120", "bid up to 120", "bid 120 max", "110+", "pass on P&L"])
def test_a_limit_is_not_bid_outright(line):
    assert Table.new().play("bid M&A 100").refusal(line)


def test_there_must_be_a_bid_to_raise():
    assert "no bid to raise" in Table.new().refusal("bid M&A +105")


@pytest.mark.parametrize(
    ("line", "meant"),
    [
        ("run and pay", "run best; pay"),
        ("MZA runs and pays half", "run best; pay half"),
        ("run, pay, half", "run best; pay half"),
        ("run for 90. Withhold", "run best; withhold"),
        ("lay G8 straight", "lay G8 57"),
        ("lay G8 gentle ne", "lay G8 6 ne s"),
        ("lay G8 sharp sw", "lay G8 5 s sw"),
        ("lay G8, tile 57 and token Valladolid", "lay G8 57; station G8"),
        ("skip track and station", "pass track; pass station"),
        ("no track, no station, run", "pass track; pass station; run best"),
        ("run 2H Madrid Avila, 4H Murcia to Aranjuez via Albacete", "run best"),
    ],
)
def test_an_operating_turn_as_people_type_it(line, meant):
    assert spellings(operating(), line) == "; ".join(spellings_of(operating(), meant))


def spellings_of(table, line):
    return [table.play(move).spelling for move in line.split(";")]


@pytest.mark.parametrize(("shape", "tiles"), [("straight", {"57"}), ("gentle", {"6"}), ("sharp", {"5"})])
def test_a_shape_narrows_the_tiles_offered(shape, tiles):
    table = made_to_order(MZA=(100, 0, (3, 0, 0), "G8", ""))
    assert {move.split()[3] for move in table.offered(f"lay G8 {shape}")} == tiles


@pytest.mark.parametrize("line", ["buy 2 2H", "buy two 2Hs", "buy 2H x2", "buy 2x2H from the bank", "buy 2H and 2H"])
def test_two_trains_can_be_bought_in_one_phrase(line):
    assert spellings(made_to_order(MZA=(100, 500, (3, 0, 0), "G8", "")), line) == "buy 2H bank; buy 2H bank"


@pytest.mark.parametrize(
    "line",
    [
        *("run best 2H Madrid Avila", "run for 80", "skip to trains", "lay G8 57 for 20", "lay G8 57 broad metre"),
        *(
            "lay 57 to G8",
            "lay A G8 57",
            "run, pay, buy 2M A bank",
            "run, pay, buy 2H to N 50",
            "run, pay, buy 2 2H from N for 50",
            "run, pay, issue to 1",
        ),
        *("run, pay, buy wounded 2H from N for 5", "run and don't pay", "run, pay, buy 2M and 2H from N for 50"),
    ],
)
def test_an_operating_move_that_is_not_so_is_refused(line):
    with pytest.raises(Refusal):
        spellings(operating(), line)


@pytest.mark.parametrize(
    "words",
    [
        *("bid M&A from 120", "bid M&A by 120", "buy N for 2", "buy N, A up to 2", "pass until M&A", "pass A"),
        *("allow exchanges from MZA", "no track until P&L", "stay out of M&A this round", "pass SR 3"),
    ],
)
def test_an_order_with_a_word_out_of_place_is_refused(words):
    with pytest.raises(Refusal):
        with_everything().read(0, words)


def test_a_long_line_of_doubtful_words_is_read_in_reasonable_time():
    assert operating().refusal("lay G8 " + "s n 7 ma " * 54)
    assert operating().refusal("run 4H " + "ma san " * 70)


@pytest.mark.parametrize(
    ("words", "terms"),
    [
        ("run MZA pay withhold only", {"payout": "withhold", "whole_turn": False}),
        ("run MZA pay full whole turn", {"payout": "full", "whole_turn": True}),
        ("MZA run and pay half only", {"payout": "half", "whole_turn": False}),
        ("pass except auctions until someone sells", {"leaves_auctions": False, "any_sale": True}),
        ("buy N up to 40% from the pool then pass", {"shares": 2, "source": "pool", "then_pass": True}),
        ("buy MZA pool then pass 1 more", {"shares": 3, "source": "pool", "then_pass": True}),
    ],
)
def test_an_orders_options_can_be_combined(words, terms):
    assert with_everything().read(0, words).terms.items() >= terms.items()


def test_a_company_can_be_started_for_cash_in_a_named_city():
    lines = ("start AVT 135 Sevilla", "start AVT at 135 in Seville", "start W 100 Madrid north", "par N 90 Madrid W")
    assert [spellings(stock_round(5), line) for line in lines] == [
        *["start AVT 135 E18"] * 2,
        "start W 100 H11 north",
        "start N 90 H11 west",
    ]
