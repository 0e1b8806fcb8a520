"""Orders with a fallback, orders that open an auction, counter-offers, and the plan that is suggested."""

import json

import pytest

from games.rail.actions import Answer, CounterOffer
from games.rail.eighteenxx.exporting import Export
from games.rail.notation.moves import read_move
from games.rail.state import Asked, Stage
from games.refusals import Refusal
from tests.support.rail import Table, made_to_order
from tests.support.rail_orders import Ordered
from tests.support.rail_positions import A, B, C, Position


def two_companies(cash=800, prr=(2, 4, 3)):
    """One share of PRR is left, by default, and six of NYC."""
    game = Position("1830").arrange(cash=(cash, 800, 800)).company("PRR", 100, prr).company("NYC", 67, (0, 0, 4))
    return Ordered(Table(game.stock().state))


def rounds(table, count):
    """The others pass, for as long as it is their turn."""
    for _ in range(2 * count):
        if table.state.stage == Stage.STOCK and table.state.awaited != A:
            table.play("pass")
    return [move.split()[1] for move in table.moves(A) if move != "pass"]


@pytest.mark.parametrize(
    ("order", "cash", "bought", "waits"),
    [
        ("buy PRR, else NYC, then pass", 250, ["PRR", "NYC", "NYC"], False),
        ("buy PRR or NYC", 90, ["NYC"], False),
        ("buy PRR otherwise buy NYC up to 1", 800, ["PRR", "NYC"], True),
        ("buy PRR up to 3, else NYC up to 2", 800, ["PRR"], True),
        ("buy PRR up to 3, then NYC up to 2, then pass", 800, ["PRR", "NYC", "NYC"], False),
        ("buy PRR up to 3, then NYC up to 2, then pass", 90, [], True),
        ("buy PRR up to 3, else pass", 90, [], False),
    ],
)
def test_a_list_of_companies_is_bought_in_order(order, cash, bought, waits):
    table = two_companies(cash).give(A, order)
    assert rounds(table, 5) == bought
    if "pass" in order or waits:
        assert (table.state.awaited == A and table.state.asked == Asked.STOCK and table.state.cycle == 2) == waits


def test_a_fallback_can_be_given_by_taps():
    table, words = two_companies(), "buy"
    view = table.game.view(table.state, A)
    for label in ("PRR", "3 shares", "If I cannot", "NYC", "Pass"):
        choices = table.game.order_menu(view, words, table.names).choices
        words = next(choice.move for choice in choices if label in choice.label)
    assert table.read(A, words) == table.read(A, "buy PRR up to 3, else NYC, then pass")


def test_a_list_stops_when_a_rival_sells_its_fallback():
    table = two_companies().give(A, "buy PRR, else NYC, then pass").play("pass; sell NYC 1")
    assert table.stopped == ["Player 3 sold NYC"]


@pytest.mark.parametrize(
    ("order", "why"),
    [
        ("buy PRR then NYC", "how many of PRR"),
        ("buy a share of PRR, else NYC", "how many"),
        ("buy PRR then pass else NYC", "at the end"),
        ("buy PRR else Erie", "ERIE"),
        ("buy PRR else NYC if cheap", "cheap"),
        ("buy PRR" + " else NYC" * 6, "up to 6"),
        ("auction CS", "no such order"),
    ],
)
def test_a_list_that_is_unclear_is_refused(order, why):
    with pytest.raises(Refusal, match=f"(?i){why}"):
        two_companies().read(A, order)


def test_an_order_opens_an_auction_bids_to_its_limit_and_then_tries_its_fallback():
    table = Ordered(Table.new()).give(B, "auction M&A up to 130, else P&L at 125").give(C, "stay out of all auctions")
    table.play("pass; bid 125; bid 135; pass; pass; pass")
    assert table.moves(B) == ["bid M&A 100", "bid M&A 130", "pass", "bid P&L 125"]
    assert (table.state.owners, table.stopped) == ({"M&A": A, "P&L": B}, [])
    assert not [slot for seat, slot in table.orders if seat == B]


def test_an_order_to_open_an_auction_is_done_once_it_wins_and_stops_if_it_cannot_bid():
    table = Ordered(Table.new()).give(A, "open the auction for M&A, else P&L").play("pass; pass; pass; pass")
    assert (table.moves(A), table.state.awaited, table.orders) == (["bid M&A 100"], A, {})
    assert "cannot bid P900" in Ordered(Table.new()).give(A, "auction M&A at 900").stopped[0]


def wanting_a_train():
    game = Position("1830").arrange(3).company("PRR", 100, (6,), cash=300).company("NYC", 67, (0, 6), trains="3 3")
    return Table(game.operating().at_trains().state)


def test_a_price_goes_back_and_forth_until_it_is_agreed():
    table = wanting_a_train().play("buy 3 from NYC for 100; ask $250")
    assert (table.state.awaited, table.state.actor) == (A, "PRR")
    assert "NYC (Player 2) asks $250 for its 3" in table.decision.detail
    assert table.game.from_json(json.loads(json.dumps(table.game.to_json(table.state)))) == table.state
    assert table.play("counter 180").state.awaited == B
    table.play("agree")
    assert [(table[one].cash, len(table[one].trains)) for one in ("PRR", "NYC")] == [(120, 1), (180, 1)]
    assert "countered" not in table.game.to_json(table.state)["turn"]


def test_a_counter_offer_must_be_a_price_that_the_buyer_could_pay():
    table = wanting_a_train().play("buy 3 from NYC for 100")
    assert "$300" in table.refusal("counter 301")
    assert table.after("counter max; refuse").state.asked == Asked.TRAINS
    assert table.after("counter 100")["PRR"].cash == 200
    private = Table(Position("1830").arrange(cash=(90, 800, 0), privates={"CS": B}).stock().state).play("buy CS 50")
    assert "buyer's cash, $90" in private.refusal("counter 91")
    assert private.play("counter 90; agree").state.owners == {"CS": A}


def test_an_exchange_cannot_be_countered():
    table = made_to_order(Stage.STOCK, privates={"M&A": 0}, MZA=(100, 300, (0, 3, 0), "H11", "2H"))
    assert "no price" in table.play("exchange M&A MZA").refusal("counter 50")
    assert table.offered() == ["agree", "refuse"]


def test_an_order_to_refuse_offers_leaves_the_answer_to_ones_own_offer_alone():
    table = Ordered(wanting_a_train()).give(A, "refuse offers").play("buy 3 from NYC for 100; counter 120")
    assert (table.state.asked, table.moves(A)) == (Asked.CONSENT, [])


@pytest.mark.parametrize(("agreed", "written"), [(True, [("buy_train", "PRR", 180)]), (False, [])])
def test_an_export_has_only_the_sale_at_its_last_price(agreed, written):
    table = wanting_a_train()
    export = Export(table.state.copy(), [1, 2, 3], table.names)
    offer = read_move(table.state, A, "buy 3 from NYC for 100", table.names)[0].taken
    for action in (*offer, CounterOffer(250), CounterOffer(180), Answer(agreed)):
        export.add(action)
    assert [(one["type"], one["entity"], one["price"]) for one in export.file(None)["actions"]] == written


def suggested(table, seat, orders=(), queued=()):
    plan = table.game.suggested_plan(table.game.view(table.state, seat), orders, queued)
    return plan and f"{plan.command} {plan.words}"


def test_the_plan_suggested_is_for_the_first_visit_that_has_none():
    game = Position("1830").arrange().company("PRR", 100, (2,), floated=False).company("NYC", 67, (6,))
    table = Ordered(Table(game.stock().state))
    assert suggested(table.table.after("buy PRR; pass"), A) == "orders buy PRR until it floats"
    assert suggested(table.play("pass").table, A) == "orders pass"
    assert suggested(table.table, A, [table.read(A, "pass")]) == "try NYC"
    assert suggested(table.table, A, queued=["your stock turn", "NYC's turn"]) is None
    assert suggested(Table(Position("1889").state).play("bid MF 35"), A) == "orders bid MF"
    assert suggested(Table.new().play("bid M&A 100"), A) == "orders bid M&A"
