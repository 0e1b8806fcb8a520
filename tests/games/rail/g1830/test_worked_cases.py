"""Worked cases of 1830's auction, shares and trains, each with the answer that 18xx.games gives."""

from games.rail.actions import Answer, Bankrupt, Bid, Buy, BuyPrivate, Exchange, Par, Pass, Run, Sell, TradeIn
from games.rail.depot import on_sale
from games.rail.shares import POOL, TREASURY
from games.rail.state import Asked, Stage
from games.rail.steps.waterfall import list_price
from tests.support.rail_positions import A, B, C, D, Position

PASS = Pass()


def test_case_1_a_private_whose_price_falls_to_nothing_goes_to_the_next_player():
    game = Position("1830").do(Bid("CS", 45))
    for price in (15, 10, 5):
        assert list_price(game.do(PASS, PASS, PASS).state, "SV") == price
    game.do(PASS, PASS, PASS)
    assert (game.state.owners, game.state.cash) == ({"SV": B, "CS": A}, [755, 800, 800])
    assert game.waiting == (Asked.WATERFALL, C)


def test_case_2_a_waterfall():
    game = Position("1830").do(Bid("CS", 45))
    assert "at least $50" in game.refusal(Bid("CS", 49))
    assert game.do(Bid("CS", 51), Bid("DH", 75), Bid("SV", 20)).waiting == (Asked.CONTEST, A)
    game.do(Bid("CS", 56), PASS)
    assert (game.state.owners, game.state.cash) == ({"SV": A, "CS": A, "DH": C}, [724, 800, 725])
    assert game.waiting == (Asked.WATERFALL, B)
    game.do(PASS, PASS, PASS)
    assert (game.state.cash, list_price(game.state, "MH")) == ([739, 800, 740], 110)


def test_case_3_beaten_money_stays_committed():
    game = Position("1830", 6).do(Bid("BO", 390), Bid("BO", 395), *[PASS] * 4)
    assert "$390 is set aside" in game.refusal(Bid("SV", 20))


def test_case_4_a_privates_share_counts_towards_floating():
    game = Position("1830").do(*(Bid(*sale) for sale in (("SV", 20), ("CS", 40), ("DH", 70), ("MH", 110))))
    game.do(Bid("CA", 160), Bid("BO", 220), Par("B&O", 100))
    assert (game.state.shares_of("PRR").held, game.waiting) == ((0, 1, 0), (Asked.STOCK, A))
    game.do(Par("PRR", 67), Buy("PRR", TREASURY), Buy("PRR", TREASURY))
    assert (game["PRR"].floated, game.waiting) == (False, (Asked.STOCK, A))
    game.do(Buy("PRR", TREASURY))
    assert (game["PRR"].floated, game["PRR"].cash, game.waiting) == (True, 670, (Asked.STOCK, B))


def test_case_5_sell_buy_sell():
    game = Position("1830").arrange(cash=(0, 500, 500)).company("NYC", 100, (5, 1)).company("B&O", 100, (0, 2)).stock()
    assert game.do(Sell("NYC", 1)).state.cash[A] == 100
    assert game.do(Buy("B&O", TREASURY), Sell("NYC", 2)).state.cash[A] == 180
    assert game.do(Sell("B&O", 1)).state.price("NYC") == 76
    while game.state.awaited != A or game.state.turn.acted:
        game.do(PASS)
    assert all("You sold" in game.refusal(Buy(company, POOL)) for company in ("NYC", "B&O"))


def test_case_6_half_a_presidency():
    game = Position("1830", 4).arrange().company("NYC", 100, (0, 0, 2, 2), pool=1).stock().do(PASS, PASS)
    game["NYC"].shares = game["NYC"].shares.moved(2, TREASURY, B)
    shares = game.do(Sell("NYC", 1))["NYC"].shares
    assert (game.state.cash[C], game.state.price("NYC")) == (700, 90)
    assert (shares.director, shares.held, shares.pool) == (D, (0, 2, 1, 2), 2)


def test_case_7_brown_shares():
    def brown(**options):
        return Position("1830", **options).arrange().company("NYC", (7, 2), (0, 2), pool=3).stock()

    pool, ipo = Buy("NYC", POOL), Buy("NYC", TREASURY)
    game = brown().do(pool, pool, pool)
    assert (game.state.cash[A], game.state.awaited) == (710, A)
    assert "from the pool" in game.refusal(ipo)
    assert "from the pool" in brown().do(ipo).refusal(pool)
    assert brown(brown="ipo").do(ipo, pool, ipo)["NYC"].shares.held[A] == 3


def test_case_8_over_a_limit():
    game = Position("1830").arrange().company("NYC", (5, 3), (8,)).stock()
    assert "80% of NYC" in game.refusal(PASS)
    assert game.do(Sell("NYC", 1), PASS).state.price("NYC") == 45

    game = Position("1830", 6).arrange(privates={"SV": A})
    for company in ("PRR", "NYC", "CPR"):
        game.company(company, 100, (5,), pool=5)
    game.company("B&O", (7, 2), (0, 2)).stock()  # A may buy this, so the turn waits
    assert (game.state.certificates(A), game.state.limits.certificates, game.state.awaited) == (13, 11, A)
    assert game.do(PASS).state.awaited == B


def test_case_9_sold_out_and_stacking():
    game = Position("1830").arrange().company("NYC", 90, (4, 3, 3)).company("C&O", 100, (4, 3, 3))
    game.company("CPR", 100, (4, 2)).stock().do(PASS, PASS, PASS)
    assert game.state.market.markers == [("C&O", 100), ("CPR", 100), ("NYC", 100)]


def test_case_10_one_dollar_makes_the_turn_wait():
    game = Position("1830").arrange(cash=(1, 800, 800), privates={"CS": B}).stock()
    assert game.waiting == (Asked.STOCK, A)
    assert "from $1" in game.refusal(BuyPrivate("CS", 0))
    game.do(BuyPrivate("CS", 1), Answer(True))
    assert (game.state.owners, game.waiting) == ({"CS": A}, (Asked.STOCK, B))
    rich = Position("1830").arrange(privates={"CS": B}).stock().do(BuyPrivate("CS", 500), Answer(True))
    assert rich.state.cash == [300, 1300, 800]


def test_case_11_mh_is_exchanged_out_of_turn():
    def half_sold():
        game = Position("1830").arrange(privates={"MH": C}).company("NYC", 67, (3, 2), floated=False)
        return game.company("PRR", 100, (6,), cash=1000)

    game = half_sold().stock().do(PASS, Exchange("MH", "NYC"))
    assert (game["NYC"].cash, game["NYC"].shares.held, game.waiting) == (670, (3, 2, 1), (Asked.STOCK, B))
    game.do(PASS, PASS)
    assert (game.state.stage, game.state.priority) == (Stage.OPERATING, A)
    game = half_sold().operating().do(Exchange("MH", "NYC"))
    assert (game["NYC"].cash, game.state.turn.operator, game.state.queue) == (670, "PRR", ())


def with_a_route(phase, cash):
    """Altoona is joined to Lancaster, so PRR must own a train."""
    return Position("1830").arrange(phase, cash).put("H14", "9", 1).put("H16", "57", 1)


def test_case_18_a_forced_purchase():
    game = with_a_route(4, (50, 0, 0)).company("PRR", (0, 8), (2, 2), cash=100).company("CPR", 82, (0, 6))
    game.company("NYC", 90, (3, 4), trains="4").operating().at_trains()
    for price in (1, 150):
        assert game.after(game.deal("4", "NYC", price), Answer(True)).trains("PRR") == "4"
    assert "$1 to $150" in game.refusal(game.deal("4", "NYC", 151))
    assert "Only $150 more" in game.refusal(Sell("NYC", 3))
    game.do(Sell("NYC", 2))
    assert (game.state.cash[A], game.state.price("NYC"), game.state.queue) == (230, 76, ("CPR", "NYC"))
    assert all("$241 to $300" in game.refusal(game.deal("4", "NYC", price)) for price in (240, 301))
    assert game.do(game.offer("4")).state.cash[A] == 30


def test_case_19_bankruptcy():
    game = with_a_route(4, (50, 0, 0)).sold("4", 4).company("PRR", (5, 6), (3, 2), cash=100).operating().at_trains()
    assert game.state.price("PRR") == 65
    state = game.do(Bankrupt()).state
    assert (state.stage, state.price("PRR"), state.cash[A], state.wealth(A)) == (Stage.OVER, 63, 0, 126)


def test_case_20_a_trade_in_at_the_limit():
    game = with_a_route(6, None).sold("6", 1).company("PRR", 100, (6,), cash=800, trains="4 5").operating()
    assert game.at_trains().do(Run(())).waiting == (Asked.TRAINS, A)
    game.do(TradeIn(game["PRR"].trains[0], game.offer("D").train, 800))
    assert (game.trains("PRR"), game["PRR"].cash, game.state.pool_trains) == ("5 D", 0, ())
    assert [offer.train.name for offer in on_sale(game.state)] == ["6", "D"]
