"""Worked cases of 1889's shares and trains, each with the answer that 18xx.games gives."""

from games.rail.actions import Bankrupt, Buy, Discard, Exchange, Par, Pass, Run, Sell, TradeIn
from games.rail.shares import POOL, TREASURY
from games.rail.state import Asked, Stage
from tests.support.rail_positions import A, B, Position

PASS = Pass()


def test_case_1_floating_at_half():
    game = Position("1889").arrange().stock(1).do(Par("AR", 65), Buy("AR", TREASURY), Buy("AR", TREASURY))
    assert (game["AR"].floated, game.state.awaited) == (False, A)
    assert (game.do(Buy("AR", TREASURY))["AR"].floated, game["AR"].cash) == (True, 650)


def test_case_2_sell_then_buy():
    game = Position("1889").arrange().company("AR", 100, (5,)).company("IR", 65, (0, 2)).stock().do(Sell("AR", 1))
    assert "sold AR this turn" in game.refusal(Sell("AR", 1))
    assert game.do(Buy("IR", TREASURY)).waiting == (Asked.STOCK, B)


def test_case_3_buy_then_sell():
    game = Position("1889").arrange().company("AR", 100, (2, 3)).company("IR", 65, (0, 2)).stock()
    assert game.do(Buy("IR", TREASURY)).state.awaited == A
    assert game.do(Sell("AR", 2)).state.awaited == A
    assert game.do(Sell("IR", 1)).waiting == (Asked.STOCK, B)


def test_case_4_a_sale_changes_the_president():
    game = Position("1889").arrange().company("AR", 100, (4, 3)).stock().do(Sell("AR", 2))
    assert (game.state.cash[A], game.state.price("AR")) == (620, 80)
    assert (game["AR"].director, game["AR"].shares.held) == (B, (2, 3, 0))


def test_case_5_dougo_does_not_hold_a_turn():
    game = Position("1889").arrange(cash=(0, 420, 420), privates={"DR": A}).company("IR", 65, (4,), floated=False)
    assert game.stock(1).waiting == (Asked.STOCK, B)
    game.do(Exchange("DR", "IR"))
    assert (game["IR"].cash, game["IR"].shares.held[A], game.waiting) == (650, 5, (Asked.STOCK, B))


def test_case_6_dougo_refused():
    game = Position("1889").arrange(privates={"DR": A}).company("IR", 65, (4, 4), pool=2).stock()
    assert "IPO has no share" in game.refusal(Exchange("DR", "IR"))
    assert "from the IPO" in game.refusal(Exchange("DR", "IR", POOL))
    game = Position("1889").arrange(privates={"DR": A}).company("IR", 65, (6,)).stock()
    assert "60%" in game.refusal(Exchange("DR", "IR"))


def with_a_route(phase, cash=None):
    """Takamatsu is joined to Sakaide, so KO must own a train."""
    return Position("1889").arrange(phase, cash).put("J3", "8", 3)


def test_case_16_the_cheapest_train_only():
    game = with_a_route(5, (441, 0, 0)).sold("5", 3).pool("3").company("KO", 90, (5,), cash=213).operating().at_trains()
    assert "only for the cheapest train" in game.refusal(game.offer("6"))
    assert (game.do(game.offer("3", POOL))["KO"].cash, game.state.cash[A]) == (33, 441)


def test_case_17_a_forced_purchase():
    game = with_a_route(4, (50, 0, 0)).company("KO", (1, 4), (5,), cash=100).company("AR", 65, (3, 3), trains="4")
    assert game.operating().at_trains().state.price("KO") == 90
    assert game.after(game.deal("4", "AR", 100)).trains("KO") == "4"
    assert "¥1 to ¥100" in game.refusal(game.deal("4", "AR", 101))
    assert "president of AR" in game.refusal(Sell("AR", 1))
    assert game.refusal(Bankrupt())
    assert game.after(Sell("KO", 2), game.offer("4")).state.cash[A] == 30
    assert "sold KO" in game.do(Sell("KO", 1)).refusal(Sell("KO", 1))
    assert "cheapest train" in game.refusal(game.deal("4", "AR", 100))
    assert game.do(Bankrupt()).state.stage == Stage.OVER


def test_case_18_discards_come_in_any_order():
    game = with_a_route(4).company("KO", 100, (5,), cash=900, trains="3 4").company("AR", 65, (0, 5), trains="3 3 3")
    game.sold("4", 4).operating().at_trains().do(Run(()), game.offer("5"))
    assert (game.state.asked, game.state.actor) == (Asked.DISCARD, "AR")
    game.do(Discard(game["KO"].trains[0]), Discard(game["AR"].trains[0]))
    assert ([train.name for train in game.state.pool_trains], game.state.turn.operator) == (["3", "3"], "AR")


def test_case_19_trade_ins():
    def after_running(cash, trains):
        game = with_a_route(6, (2000, 0, 0)).company("KO", 100, (5,), cash=cash, trains=trains)
        return game.company("AR", 65, (0, 5), trains="6").operating().at_trains().do(Run(()))

    def trade(game):
        return TradeIn(game["KO"].trains[0], game.offer("D").train, 800)

    game = after_running(349, "4")
    assert "all from the treasury" in game.refusal(trade(game))
    game = after_running(800, "5 5")
    assert (game.do(trade(game)).trains("KO"), game.offer("5", POOL).price) == ("5 D", 450)
    assert after_running(799, "5 5").state.turn.operator == "AR"
