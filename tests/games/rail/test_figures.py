"""The stock sheet's figures and the warnings, against what the rules let happen at every stock turn of real games."""

from dataclasses import replace
from functools import cache
from itertools import pairwise

import pytest

from games.rail import best_run
from games.rail.actions import BANK, Buy, BuyTrain, Convert, Sell
from games.rail.dangers import looming_dumps, looming_takeovers, train_losses, warnings
from games.rail.depot import on_sale
from games.rail.eighteenxx.importing import Import
from games.rail.figures import last_earned, liquidity, prospect
from games.rail.map_state import built_since_moving
from games.rail.rules import objection, perform
from games.rail.shares import SOURCES
from games.rail.state import Asked, Stage, Turn
from games.rail.titles.registry import TITLES
from tests.support import family_records, reference
from tests.support.rail import made_to_order

REAL = [*(f"1858/{name}" for name in reference.REAL), *sorted({*family_records.REAL} - {family_records.UNCHECKABLE})]
every_real_game = pytest.mark.parametrize("name", REAL)


@cache
def positions(shared, name):
    title, _, rest = name.partition("/")
    stored = reference.record_file(shared, rest) if title == "1858" else family_records.record_file(shared, name)
    game = Import(TITLES[title], stored)
    return [game.state.copy() for _ in game.play()]


def stock_turns(shared, name):
    turns = {state.turn.number: state for state in reversed(positions(shared, name)) if state.asked == Asked.STOCK}
    assert turns
    return turns.values()


def turn_of(state, seat):
    state = state.copy()
    state.turn = Turn(state.turn.number, seat, step=Asked.STOCK)
    return state


def after(state, action):
    """The position once the action is played, or None if it is illegal."""
    if objection(state, action):
        return None
    perform(state := state.copy(), action)
    return state


def sales(state, symbol):
    held = state.companies[symbol].shares.held[state.turn.seat]
    return filter(None, (after(state, Sell(symbol, count + 1)) for count in range(held)))


def selling_everything(state, seat, keep=""):
    """A turn of this player's, with all the cash that their sales would bring."""
    turn = turn_of(state, seat)
    raised = 0
    for symbol in {*state.companies} - {keep}:
        # A sale that ends the round would be followed by the next one's income, so its own event gives the sum.
        raised += max(
            (next(e["total"] for e in sold.news if e["kind"] == "sell") for sold in sales(turn, symbol)), default=0
        )
    turn.cash[seat] += raised
    return turn


@every_real_game
def test_liquidity_and_dumps_are_what_selling_really_does(shared, name):
    for state in stock_turns(shared, name):
        dumped = set()
        for symbol, company in state.companies.items():
            turn = turn_of(state, company.director)
            if not objection(turn, Convert(symbol)):
                turn.step.rules[Convert].carry_out(turn, Convert(symbol))
            heirs = {sold.transfers[0].director for sold in sales(turn, symbol)}
            dumped |= {(seat, symbol, company.director) for seat in heirs - {company.director}}
        seats = range(state.players)
        assert {(seat, *dump) for seat in seats for dump in looming_dumps(state, seat)} == dumped
        assert [liquidity(state, seat) for seat in seats] == [selling_everything(state, s).cash[s] for s in seats]


@every_real_game
def test_every_takeover_by_one_purchase_is_warned_of(shared, name):
    for state in stock_turns(shared, name):
        for symbol, company in state.companies.items():
            warned, held = looming_takeovers(state, company.director), company.shares.held
            for rival in range(state.players):
                if rival != company.director and held[rival] == held[company.director]:
                    turn = selling_everything(state, rival, keep=symbol)
                    can_buy = any(not objection(turn, Buy(symbol, source)) for source in SOURCES)
                    must_sell_first = state.certificates(rival) >= state.limits.certificates
                    assert ((symbol, rival) in warned) == can_buy or (must_sell_first and not can_buy)


@every_real_game
def test_the_warning_about_the_next_train_is_what_buying_it_does(shared, name):
    for state in stock_turns(shared, name):
        for offer in (one for one in on_sale(state) if one.seller == BANK and state.companies):
            bought, buyer = state.copy(), next(iter(state.companies))
            bought.companies[buyer] = replace(state.companies[buyer], trains=(), cash=9999)
            bought.stage, bought.turn = Stage.OPERATING, Turn(0, bought.companies[buyer].director, buyer, Asked.TRAINS)
            bought.step.rules[BuyTrain].carry_out(bought, offer)
            for symbol, company in list(state.companies.items())[1:]:
                losses = train_losses(state, company.director)
                loss = next(
                    (one for one in losses if (one.card, one.company) == (state.card(offer.train), symbol)), None
                )
                assert {*company.trains} - {*bought.companies[symbol].trains} == {*(loss.rusted if loss else ())}
                assert (symbol in bought.turn.discarding) == bool(loss and loss.discards)


@every_real_game
def test_best_runs_are_those_of_a_full_search_and_last_runs_are_those_that_were_made(shared, name):
    for state in stock_turns(shared, name):
        for symbol, company in state.companies.items():
            if company.trains:
                operating = state.copy()
                operating.turn.operator = symbol
                found, best = prospect(state, company), best_run.best_run(operating)
                assert found.revenue == best.revenue if found.proven else 0 < found.revenue <= best.revenue
    for before, state in pairwise(positions(shared, name)):
        if before.asked == Asked.DIVIDEND != state.asked and (company := state.companies.get(before.actor)):
            earned = last_earned(state, company)
            assert earned.amount == before.turn.earnings
            assert (earned.payout == "withhold") == (state.cash == before.cash) or state.round_name != before.round_name


def told(table, seat):
    return [line.removeprefix("⚠ ") for line in warnings(table.state, seat, ["Ana", "Ben", "Cy"])]


def test_warnings_in_words_and_switched_off():
    table = made_to_order(Stage.STOCK, 5, N=(100, 12, (2, 3, 0), "G8", ""), A=(90, 5, (3, 0, 3), "H11", "2H 2H"))
    table.state.trains_sold["5E"] = 3
    assert told(table, 0) == [
        "Ben can dump N on you; it has no train and P12.",
        "The next train rusts A's two 2Hs (all it has).",
        "Cy can take A from you.",
    ]
    assert told(table, 1) == ["N has no train, and is P538 short of the cheapest."]
    table.state.warns = False
    assert told(table, 0) == []


def test_an_operating_round_warns_only_of_a_dump_that_would_come_before_the_players_stock_turn():
    table = made_to_order(N=(100, 12, (2, 3, 0), "G8", "2H"))
    table.state.priority = 1
    assert not looming_dumps(table.state, 0)
    table.state.operating_round = 2
    assert looming_dumps(table.state, 0) == [("N", 1)]
    table.state.priority = 0
    assert not looming_dumps(table.state, 0)


def test_a_player_is_shown_what_was_built_since_their_last_turn_until_this_one_ends():
    companies = {"N": ("G8", 0), "A": ("G18", 1), "RP": ("L13", 2)}
    table = made_to_order(
        **{
            symbol: (120 - 10 * seat, 200, tuple(3 * (one == seat) for one in range(3)), hex, "")
            for symbol, (hex, seat) in companies.items()
        }
    )

    def lay_at_home():
        table.play(table.offered(f"lay {companies[table.state.actor][0]}")[0])

    for _ in companies:
        lay_at_home()
        seen = built_since_moving(table.state, table.state.awaited)
        table.play("done confirm")
    assert seen == ["G8", "G18", "L13"]
    assert [built_since_moving(table.state, seat) for seat in range(3)] == [["G18", "L13"], ["L13"], []]
