"""Worked cases of 18Chesapeake's auction, shares and trains, each with the answer that 18xx.games gives."""

import pytest

from games.rail.abilities import ComesWithShare
from games.rail.actions import Answer, Bid, Buy, Discard, Par, Pass, Run, Sell
from games.rail.depot import cards_left
from games.rail.shares import POOL, TREASURY
from games.rail.state import Asked, Stage
from games.rail.steps.waterfall import list_price
from tests.support.rail_positions import A, B, Position

PASS = Pass()


def new(players=3, seed=1):
    return Position("18chesapeake", players, seed)


def left(game, train):
    return cards_left(game.state, game.state.title.trains[train])


def to_the_stock_round(game):
    while game.state.stage == Stage.OPERATING:
        game.do(Run(()) if game.state.asked == Asked.RUN else PASS)
    return game


def test_case_1_beaten_money_is_free():
    game = new(6)
    assert "steps of $5" in game.refusal(Bid("CV", 207))
    assert game.do(Bid("CV", 390), Bid("CV", 395), *[PASS] * 4, Bid("D&R", 20)).state.owners == {"D&R": A}


def test_case_2_an_export_in_the_auction():
    game = new().do(PASS, PASS, PASS)
    assert (list_price(game.state, "D&R"), left(game, "2")) == (15, 7)
    game.do(Bid("D&R", 15), PASS, PASS, PASS)
    assert (game.state.cash[A], left(game, "2"), list_price(game.state, "C-P")) == (790, 6, 40)


@pytest.mark.parametrize(("seed", "company"), [(0, "PLE"), (1, "C&A"), (2, "B&O"), (3, "PRR"), (1277, "SRR")])
def test_case_3_the_draw(seed, company):
    assert new(seed=seed).state.title.privates["CV"].ability(ComesWithShare).company == company


def test_case_4_the_free_share():
    game = new().do(*(Bid(*sale) for sale in (("D&R", 20), ("C-P", 40), ("B&S", 50), ("C&OC", 80), ("B&OR", 100))))
    game.do(Bid("CV", 200), Par("C&A", 70))
    assert (game.state.shares_of("B&O").held, game.state.wealth(B)) == ((0, 1, 0), 800)
    assert "not been started" in game.after().stock().do(PASS).refusal(Sell("B&O", 1))
    game.do(Par("B&O", 70), Buy("B&O", TREASURY), Buy("B&O", TREASURY))
    assert (game["B&O"].floated, game.state.awaited) == (False, A)
    assert game.do(Buy("B&O", TREASURY))["B&O"].cash == 700


def test_case_5_sell_then_buy():
    game = new().arrange().company("LV", 95, (6,)).company("PRR", 70, (0, 2)).stock().do(Sell("LV", 1), Sell("LV", 1))
    assert (game.state.cash[A], game.state.price("LV")) == (980, 80)
    assert game.do(Buy("PRR", TREASURY)).waiting == (Asked.STOCK, B)


def test_case_6_an_export_starts_phase_3():
    game = to_the_stock_round(new().arrange().sold("2", 7).company("LV", 95, (6,)).operating())
    assert (game.state.round_name, game.state.phase, left(game, "3")) == ("SR 2", 3, 5)
    assert game.do(PASS, PASS, PASS).state.set_length == 2


def test_case_7_an_export_forces_a_discard():
    game = new().arrange(3).company("LV", 95, (0, 6), trains="3 3 3 3").company("PRR", 80, (6,), trains="2")
    to_the_stock_round(game.sold("3", 6).operating())
    assert (game.state.round_name, game.trains("PRR"), game.waiting) == ("SR 2", "", (Asked.DISCARD, B))
    assert game.do(Discard(game["LV"].trains[0])).waiting == (Asked.STOCK, A)
    game = to_the_stock_round(new().arrange(4).sold("4", 5).company("LV", 95, (6,)).operating())
    assert (game.state.phase, left(game, "5")) == (4, 3)


def test_case_13_cv_closes():
    game = new().arrange(privates={"CV": A}).company("C&A", 95, (6,), cash=10).company("LV", 80, (0, 6), trains="2")
    game.operating().at_trains().do(game.deal("2", "LV", 1), Answer(True))
    assert ("CV" in game.state.closed, game.state.owners) == (True, {})


def test_case_17_an_emergency_sale_gives_a_company_away():
    game = new().arrange(4, (30, 0, 0)).company("PLE", (2, 5), (3, 3), cash=200).company("LV", 80, (3, 3))
    game.put("B4", "58", 2).operating().at_trains()
    assert "president of PLE" in game.refusal(Sell("PLE", 1))
    assert game.do(Sell("LV", 1))["LV"].director == B
    assert game.do(game.offer("4")).state.cash[A] == 10


def test_case_18_two_players_floating_and_removal():
    game = new(2).arrange().stock(1).do(Par("LV", 80))
    assert game.state.cash[A] == 960
    shares = game.do(*[Buy("LV", TREASURY)] * 3)["LV"].shares
    assert (game["LV"].cash, shares.treasury, shares.pool) == (800, 0, 4)
    shares = game.do(PASS, Buy("LV", POOL))["LV"].shares
    assert (game.state.cash[B], shares.held, shares.pool, shares.removed) == (960, (4, 3), 2, 1)
    shares = game.do(Buy("LV", POOL))["LV"].shares
    assert (shares.held, shares.pool, shares.removed) == ((5, 3), 1, 1)


def test_case_19_two_players_the_last_share():
    game = new(2).arrange().company("LV", 80, (6, 2), pool=2)
    game["LV"].shares = game["LV"].shares.moved(1, POOL, "removed")
    shares = game.stock().do(PASS, Buy("LV", POOL))["LV"].shares
    assert (game.state.cash[B], shares.held, shares.pool, game.state.awaited) == (1200, (6, 2), 0, A)
    assert game.do(PASS, PASS).state.price("LV") == 85


def test_case_20_two_players_selling_the_presidency():
    assert "three shares" in new(2).arrange().company("LV", 80, (3, 2)).stock().refusal(Sell("LV", 1))
    game = new(2).arrange().company("LV", 80, (3, 3), pool=4).stock()
    assert "pool" in game.refusal(Sell("LV", 2))
    shares = game.do(Sell("LV", 1))["LV"].shares
    assert (game.state.cash[A], shares.director, shares.held, shares.pool) == (1280, B, (2, 3), 5)
