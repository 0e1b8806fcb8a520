"""The moves of 1830, 1889 and 18Chesapeake as people type them: what is played, what is asked, and what is refused."""

from functools import partial

import pytest

from games.rail.tiles import rotations
from tests.support.rail_typing import auction, operating_1830, operating_1889, operating_chesapeake, stock_1830

CY = 2
contest = partial(auction, moves="bid CS 45; bid CS 51; buy")
free_par = partial(auction, moves="buy; buy; buy; buy; buy; buy")


def trains():
    return operating_1830().after("run; pay")


def at_the_limit():
    return operating_1830(6, 800, "4 5", {}).after("run; pay")


def forced():
    return operating_1830(4, 100, "", {}).after("pass")


def free_station():
    return operating_chesapeake().after("use C&OC 57")


@pytest.mark.parametrize(
    ("position", "typed", "played"),
    [
        (auction, "buy|buy Schuylkill for $20|take SV|bid SV 20", "buy SV"),
        (auction, "bid CS 45|CS 45|bid $45 on C&SL|bid CS +5|bid CS min", "bid CS 45"),
        (auction, "bid B&O 225", "bid BO 225"),
        (contest, "56|+5|raise 5|raise to 56", "bid CS 56"),
        (contest, "drop out|out|pass on CS", "pass"),
        (free_par, "100|par 100|par BO at 100|B&O 100|set par to $100", "par B&O 100"),
        (stock_1830, "par C&O 67|float CO at $67|start Chesapeake and Ohio at par 67", "par C&O 67"),
        (stock_1830, "buy PRR ipo|buy PRR at par|buy PRR 67|buy a share of Pennsy from the IPO", "buy PRR ipo"),
        (stock_1830, "buy PRR from the market|buy PRR for $90", "buy PRR pool"),
        (stock_1830, "buy BO|buy B&O", "buy B&O ipo"),
        (stock_1830, "buy 3 NYC pool|buy 30% NYC from the pool", "buy 3 NYC pool"),
        (stock_1830, "dump PRR all|sell 40% PRR", "sell PRR 4"),
        (stock_1830, "sell PRR to 20% and buy B&O", "sell PRR 2; buy B&O ipo"),
        (stock_1830, "buy CS from Ben for 50|buy Ben's CS for $50|offer Ben 50 for CS", "buy private CS 50"),
        (operating_1830, "use CS 4 e w|CS lay B20 4 east|lay Burlington 4 e using C&SL", "lay B20 4 e w with CS"),
        (operating_1830, "buy SV max|buy SV 40|sell SV to NYC for 40|NYC buys SV for $40", "buy private SV 40"),
        (operating_1830, "buy SV min, DH face", "buy private SV 10; buy private DH 70"),
        (operating_1830, "run|run 2 E19 F20|run 2-train Albany to Hartford", "run 2 E19 F20 confirm"),
        (trains, "buy 3|buy a 3|buy a 3-train|buy 3T|buy one 3|buy 3 train for $180", "buy 3 bank"),
        (trains, "buy two 3s|buy 2 3-trains|buy 3 x2|buy 3 and 3", "buy 3 bank; buy 3 bank"),
        (trains, "buy 3 from PRR for 100|buy PRR's 3 for 100|buy 3 PRR 100", "buy 3 PRR for 100"),
        (at_the_limit, "trade 4 for D|trade in my 4|buy D with 4|upgrade 4 to a diesel", "trade in 4 for D"),
        (forced, "sell PRR 2|dump 20% PRR", "sell PRR 2"),
        (operating_1889, "buy private TR 40 yen|sell TR to KO for ¥40", "buy private TR 40"),
        (operating_1889, "buy 2 from TR for 50|buy TR's 2 for Y50", "buy 2 TR for 50"),
        (operating_1889, "buy ER 80; yes; C4 12", "buy private ER 80; agree; lay C4 12 s sw nw with ER"),
        (operating_chesapeake, "C-P lay H2 9; I3 9", "lay H2 9 se nw with C-P; lay I3 9 se nw with C-P"),
        (free_station, "token Berlin|station D2 with C&OC|use C&OC Berlin", "station D2"),
    ],
)
def test_a_move_can_be_put_in_many_ways(position, typed, played):
    typist = position()
    assert {typist.reads(words) for words in typed.split("|")} == {played}


@pytest.mark.parametrize(
    ("position", "typed", "told"),
    [
        (
            auction,
            "buy CS",
            "Only the cheapest private left, SV, can be bought outright (rules topic: auction). To bid",
        ),
        (auction, "bid SV 25", "It costs exactly $20"),
        (auction, "par PRR 100", "until the auction is over"),
        (contest, "55", "at least $56"),
        (auction, "bid 21", "no private that you can bid $21 for"),
        (auction, "bid CA", 'from $165 to $800. Say "bid CA 165", "bid CA 170", "bid CA 175" or "bid CA 180".'),
        (stock_1830, "buy CS max", "no highest price"),
        (stock_1830, "buy CS 50; done", 'First answer the offer, with "agree"'),
        (stock_1830, "buy 5", "you can buy one in a turn"),
        (operating_1830, "sell NYC 1", "Shares are sold in a stock round"),
        (operating_1830, "pass; no station", "nothing to skip"),
        (operating_1830, "pass; pass", '"run best"'),
        (trains, "station", "past the step to place a station. Its next step is to buy trains"),
        (lambda: operating_1830(trains="2 2"), "run 3 E19 F20", "NYC has two 2-trains"),
        (free_par, "par 95", "$67, $71, $76, $82, $90 or $100"),
        (stock_1830, "float B&O", "It floats once 60% of it has been sold"),
        (stock_1830, "buy C&O", '"par C&O"'),
        (stock_1830, "buy PRR for 80", "$67 from the IPO or $90 from the pool"),
        (stock_1830, "buy 2 PRR", "you can buy one in a turn"),
        (stock_1830, "buy 4 NYC pool", "only 3 shares of NYC from the pool"),
        (stock_1830, "buy CS from Cy 50", "CS belongs to Ben"),
        (stock_1830, "exchange MH ipo", "Only Cy can use MH"),
        (stock_1830, "par CA 100", '"ca 100"'),
        (stock_1830, "issue 2", 'I know no move "issue". Try buy, par, sell or pass.'),
        (operating_1830, "lay E19 14 north", "The directions are ne, e, se, sw, w, nw"),
        (operating_1830, "sell DH to NYC 100", "You do not own DH"),
        (operating_1830, "sell SV to PRR 20", "It is not PRR's turn"),
        (operating_1830, "token New York", "Its next costs $40"),
        (operating_1830, "run; half", "1830 has no half dividend"),
        (trains, "buy 2 trains", 'For one 2-train, say "buy 2"'),
        (trains, "buy 2x3", '"2x3"'),
        (trains, "buy 3 3", "Buy one train at a time"),
        (trains, "buy 3 PRR 4", "two ways"),
        (trains, "lay F18", "only with CS, in Burlington (B20)"),
        (at_the_limit, "buy D", '"trade in 4 for D"'),
        (forced, "done", "must buy one"),
    ],
)
def test_a_refusal_gives_the_rule_and_the_figures(position, typed, told):
    assert told in position().refusal(typed)


@pytest.mark.parametrize(
    ("typed", "companies"),
    [
        ("buy 2", ["NYC"]),
        ("buy 30%", ["NYC"]),
        ("buy pool", ["NYC", "PRR"]),
        ("buy for $100", ["B&O"]),
        ("sell 2", ["PRR"]),
        ("sell to 1", ["PRR"]),
    ],
)
def test_a_move_with_no_company_is_offered_only_those_that_suit_the_rest_of_it(typed, companies):
    typist = stock_1830()
    nyc = typist.state.companies["NYC"]
    nyc.shares = nyc.shares.moved(1, 1, 0)
    choices = typist.menu(typed).choices
    assert sorted(choice.move.split()[-1] for choice in choices) == companies
    for choice in choices:
        menu = typist.menu(choice.move)
        assert all(typist.reads(one.move) for one in (menu.choices if menu else [choice]))


def test_skipping_a_step_at_which_play_would_not_wait_skips_no_later_one():
    typist = operating_1830()
    assert typist.after("skip station").state == typist.after("pass").state


def test_a_sellers_tile_is_told_as_theirs_and_not_as_the_buying_companys():
    assert "Ben upgraded Ohzu (C4)" in operating_1889().after("buy ER 80; yes").after("C4 12").told


def test_a_companys_power_is_refused_to_a_rival_by_naming_the_company():
    assert "CS belongs to NYC, so only NYC can use it" in operating_1830().refusal("lay B20 4 e w with CS", CY)


def test_a_tile_is_not_blamed_for_a_fall_that_comes_whatever_is_built():
    typist = operating_1830(trains="")
    assert "Its price will fall this turn" in typist.decision.detail
    assert {choice.detail for choice in typist.menu("lay E19").choices} == {"free"}


def test_a_track_step_with_no_tile_to_lay_does_not_wait_for_an_exchange():
    typist = operating_1830(2, 0, privates={"MH": 0, "DH": 1})
    for hex in ("D18", "D20"):
        typist.state.tiles[hex] = rotations(typist.state.title.board.tile_set.tiles["9"])[1]
    assert typist.labels() == ["Exchange MH for a share of NYC", "No track"]
    assert typist.game.automatic(typist.state, [{}] * 3) == (0, "pass")
    assert not typist.game.automatic(typist.state, [{"steps": "ask"}] * 3)
    assert not typist.game.automatic(operating_1830(privates={"MH": 0}).state, [{}] * 3)


def test_a_name_that_is_both_a_private_and_a_company_gets_a_question():
    typist = operating_1889()
    assert "TR is both a private and a company" in typist.refusal("buy TR 20")
    private, train = typist.menu("buy TR 20").choices
    assert typist.menu(typist.menu("buy TR 20").so_far).choices == (private, train)
    assert typist.reads(private.move) == "buy private TR 20"
    assert typist.labels(train.move) == ["2-train from TR", "3-train from TR"]


def test_a_power_is_typed_or_tapped_out_of_turn_and_the_turn_stays_where_it_was():
    stock, operating = stock_1830(), operating_1889()
    assert stock.labels(seat=CY) == ["Exchange MH for a share of NYC"]
    assert stock.labels("use MH", CY) == ["IPO", "Bank pool"]
    after = stock.after("swap M&H for a NYC share from the pool", CY)
    assert (after.state.awaited, after.told) == (0, "Cy exchanged MH for a share of NYC from the pool.")
    assert "not your turn" in stock.refusal("buy PRR ipo", CY)
    assert operating.labels(seat=CY) == ["Lay a tile with MF"]
    assert operating.reads("lay port J9 ne s", CY) == "lay J9 437 ne s with MF"
    assert "only in a stock round" in operating.after("pass").refusal("use the Ferry", CY)


def test_a_power_is_neither_used_nor_spoilt_unawares():
    assert "would use CS's power" in operating_1830().refusal("lay B20 4 e w")
    ferry = operating_1889({"MF": 0})
    assert "would use MF's power" in ferry.refusal("lay J9 ne s")
    typist = operating_chesapeake()
    typist.state.tiles["J2"] = rotations(typist.state.title.board.tile_set.tiles["57"])[1]
    assert "C-P's power could never be used" in typist.warning("lay I3 9 ne sw")


def test_the_presidents_own_cash_and_a_bankruptcy_are_asked_about_first():
    typist = forced()
    assert "You would pay $200 of that. You have $100, and are $100 short." in typist.decision.detail
    assert "$50 of your own cash" in typist.warning("buy 4 from PRR for 150")
    assert "Ana pays $200" in typist.after("sell PRR 2").menu("buy").choices[0].detail
    typist.state.companies["NYC"].cash = typist.state.cash[0] = 0
    typist.state.trains_sold |= {"4": 4, "5": 3}
    assert "the game ends at once" in typist.warning("go bankrupt")
    assert typist.labels("bankrupt") == ["Go ahead (price $90 to $71, ends the game)"]


def test_any_price_for_a_private_can_be_tapped():
    typist, move = operating_1830(), "buy private DH exactly"
    for label in ("$100 to $140", "$130 to $139", "$137"):
        (move,) = (choice.move for choice in typist.menu(move).choices if choice.label == label)
    assert typist.reads(move) == "buy private DH 137"
