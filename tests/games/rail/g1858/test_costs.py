"""Personal cash and falls in price are on the button, or asked about first."""

import pytest

from games.rail.costs import certain_falls
from games.rail.legal import forced_action
from games.rail.state import Asked, Stage
from tests.games.rail.g1858.test_notation import operating, stock_round
from tests.games.rail.g1858.test_playouts import sample_of_positions
from tests.support.rail import GAME, Table, made_to_order
from tests.support.reference import position_after


def asked(table, move):
    warning = GAME.warning(table.state, table.state.awaited, move, table.names, {})
    return warning.menu.question if warning else ""


def trainless(price=100, cash=50):
    return made_to_order(A=(price, cash, (3, 0, 0), "E18", ""), N=(50, 0, (0, 3, 0), "I2", "2H"))


def test_a_tile_that_the_director_pays_for_says_so_and_asks(shared):
    table = Table(position_after(shared, 1, 850)).play("pass")
    tile = table.menu("lay H9").choices[0]
    assert tile.detail.startswith("P80, you pay P80")
    assert asked(table, tile.move) == "That takes P80 of your own cash, and you have P1376."
    (go_ahead,) = table.menu(tile.move).choices
    assert (go_ahead.label, table.menu(go_ahead.move), asked(table, go_ahead.move)) == (
        "Go ahead (you pay P80)",
        None,
        "",
    )
    assert table.after(go_ahead.move).spelling == table.after(tile.move).spelling == tile.move


def test_a_privates_second_tile_asks():
    table = made_to_order(privates={"B&M": 0})
    assert asked(table, "lay O8 X1 nw n") == ""
    assert "P20 of your own cash" in asked(table.play("lay O8 X1 nw n"), "lay N7 4")


@pytest.mark.parametrize(
    ("table", "move", "question"),
    [
        (trainless, "done", "With no earnings and no train, A's price would fall from P100 to P80."),
        (trainless, "pass trains", "With no earnings and no train, A's price would fall from P100 to P80."),
        (trainless, "buy 2H bank", "That takes P50 of your own cash"),
        (lambda: trainless(50), "pass station", "so far that it would close"),
        (lambda: made_to_order(A=(100, 0, (3, 0, 0), "E18", "2H")), "run best", "With no earnings, A's price"),
        (lambda: made_to_order(Stage.STOCK, N=(50, 0, (3, 0, 0), "I2", "")), "sell N 1", "would close"),
    ],
)
def test_a_cost_that_the_move_does_not_name_is_asked_about(table, move, question):
    assert question in asked(table(), move)
    assert asked(table(), f"{move} confirm") == ""


@pytest.mark.parametrize(
    ("table", "move"),
    [
        (lambda: operating().play("run"), "withhold"),
        (lambda: operating().play("run; pay"), "issue 1"),
        (stock_round, "sell MZA 1"),
        (lambda: trainless(cash=100), "buy 2H bank"),
        (trainless, "pass station"),
        (operating, "lay G8 57"),
    ],
)
def test_a_fall_that_is_named_or_cannot_be_helped_is_not_asked_about(table, move):
    assert table().after(move) and asked(table(), move) == ""


def test_the_turn_message_announces_a_fall_that_cannot_be_helped():
    assert trainless().decision.detail.startswith("Its price will fall this turn, as it has no earnings.")
    assert "fall twice this turn, as it has no earnings and no train" in trainless(cash=0).decision.detail


def test_a_public_button_carries_its_cost_in_its_label():
    def buttons(table):
        return {choice.label: choice.move for choice in table.decision.quick_answers}

    assert buttons(trainless().play("pass station"))["Buy no train (price P90 to P80)"] == "pass confirm"
    assert "Withhold (price P100 to P90)" in buttons(operating().play("run"))


def test_a_queued_move_relies_on_its_fall_in_price():
    facts = GAME.named_by(trainless().state, 0, "done confirm", ["Ana", "Ben", "Cy"])
    assert facts["the fall in price"] == "price P100 to P80"


@pytest.mark.slow
def test_pass_is_never_the_only_button_unless_it_is_the_only_move():
    assert stock_round().decision.quick_answers == ()
    for state in sample_of_positions(1, 3):
        table = Table(state)
        assert [choice.move for choice in table.decision.quick_answers] in ([], table.offered())


def paid_or_fell(before, move):
    """By playing the move and whatever is forced after it, and comparing the positions."""
    table, symbol = Table(before).play(move), before.turn.operator
    while table.state.turn.number == before.turn.number and forced_action(table.state):
        table.play(GAME.automatic(table.state, ())[1])
    income = sum(fact["amounts"][before.awaited] for fact in table.news if fact["kind"] == "income")
    paid = table.state.cash[before.awaited] - income < before.cash[before.awaited]
    prices = dict(table.state.market.markers)
    return paid, symbol in before.companies and prices.get(symbol, 0) < before.price(symbol)


def test_no_tap_takes_cash_or_lowers_a_price_without_saying_so(full):
    seen = set()
    for state in (state for seed in range(8 if full else 1) for state in sample_of_positions(seed + 1, 6)):
        if state.stage != Stage.OPERATING or state.asked in (Asked.RUN, Asked.CONSENT, Asked.DISCARD):
            continue
        table, certain = Table(state), certain_falls(state)
        for choice in table.menu().choices:
            while menu := table.menu(choice.move):
                choice = menu.choices[0]
            paid, fell = paid_or_fell(state, choice.move)
            shown = f"{choice.label} {choice.detail}"
            assert not paid or " pay" in shown, choice
            assert not fell or certain or "price P" in shown or "closes" in shown, choice
            seen |= {"paid"} if paid else {"fell"} if fell else set()
    assert seen == {"paid", "fell"}
