"""Moves that 18xx.games would accept from an edited file, although its screens never offer them. We refuse them all."""

from dataclasses import replace

import pytest

from games import game_file
from games.rail.actions import Bankrupt, Bid, BuyPrivate, Exchange, Run, Sell
from games.rail.shares import POOL
from games.rail.state import Asked
from games.refusals import Refusal
from harness.records import own_rail_game
from tests.support.rail_positions import A, Position

TITLES = ("1830", "1889", "18chesapeake")


def in_a_train_step(title, trains="", cash=500):
    """The first company has no route, and its president has shares to sell."""
    game = Position(title).arrange(cash=(0, 0, 0))
    return game.pool("2").company(next(iter(game.state.title.companies)), (0, 6), (6,), cash, 0, trains).operating()


@pytest.mark.parametrize("title", TITLES)
@pytest.mark.parametrize("price", [15, 25])
def test_the_front_private_at_the_wrong_price(title, price):
    game = Position(title)
    assert "costs exactly" in game.refusal(Bid(next(iter(game.state.title.privates)), price))


@pytest.mark.parametrize("title", TITLES)
def test_a_bid_on_another_private_during_a_contest(title):
    game = Position(title)
    first, second, third, *_ = game.state.title.privates
    assert "contest" in game.do(Bid(second, 50), Bid(second, 60), Bid(first, 20)).refusal(Bid(third, 100))


@pytest.mark.parametrize("title", TITLES)
@pytest.mark.parametrize("seller", ["bank", POOL])
def test_a_train_at_the_wrong_price(title, seller):
    game = in_a_train_step(title).at_trains()
    assert all("80, not" in game.refusal(replace(game.offer("2", seller), price=price)) for price in (79, 81))


@pytest.mark.parametrize("title", TITLES)
def test_an_emergency_sale_or_bankruptcy_when_no_purchase_is_forced(title):
    game = in_a_train_step(title, cash=80).at_trains()
    assert all("not forced" in game.refusal(move) for move in (Sell(game.state.turn.operator, 1), Bankrupt()))


@pytest.mark.parametrize("title", TITLES)
def test_an_ordinary_purchase_at_the_limit_while_a_trade_in_keeps_the_step_open(title):
    game = Position(title).arrange(6).sold("6", 1)
    game.company(next(iter(game.state.title.companies)), (0, 6), (6,), 2000, 0, "5 5").operating().at_trains()
    assert (game.do(Run(())) if game.state.asked == Asked.RUN else game).waiting == (Asked.TRAINS, A)
    assert all("at its limit" in game.refusal(game.offer(train)) for train in "6D")


def test_an_exchange_for_the_wrong_company_or_from_the_wrong_place():
    game = Position("1830").arrange(privates={"MH": A, "CS": A}).company("PRR", 100, (2,)).stock()
    assert "only for a share of NYC" in game.refusal(Exchange("MH", "PRR"))
    assert "cannot be exchanged" in game.refusal(Exchange("CS", "NYC"))
    game = Position("1889").arrange(privates={"DR": A}).company("IR", 100, (2,), pool=1).stock()
    assert "from the IPO" in game.refusal(Exchange("DR", "IR", POOL))


@pytest.mark.parametrize(("title", "private"), [("1830", "BO"), ("18chesapeake", "CV")])
def test_a_company_buying_a_private_that_came_with_a_presidency(title, private):
    game = Position(title).arrange(3, privates={private: A}).company("PRR", (0, 6), (6,), 1000).operating()
    assert "cannot be sold" in game.refusal(BuyPrivate(private, 200))


@pytest.mark.parametrize("title", TITLES)
def test_a_route_whose_stated_revenue_is_wrong(title):
    stored = own_rail_game(f"{title}-bank")
    run = next(action for action in stored["actions"] if action["type"] == "run_routes" and action["routes"])
    run["routes"][0]["revenue"] += 10
    with pytest.raises(Refusal, match=f"Action {run['id']}, .* and the file says"):
        game_file.checked(stored)
