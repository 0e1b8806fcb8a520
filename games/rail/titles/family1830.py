"""The rules that 1830, 1889 and 18Chesapeake share. Each builds its Title from these parts."""

from collections.abc import Callable, Mapping
from functools import partial

from games.rail import actions as act
from games.rail.market import Shift
from games.rail.operating_round import begin_operating, next_in_queue
from games.rail.round_order import begin_round, begin_set, continue_set, end_game
from games.rail.rounds import Round, Rules, Step, nothing
from games.rail.routes import UNLIMITED, Runner
from games.rail.shares import POOL
from games.rail.specs import Phase, TrainCard
from games.rail.state import Company, Stage, State
from games.rail.steps import par, private_exchanges, private_sales, share_trading, waterfall
from games.rail.steps.consent import CONSENT
from games.rail.steps.earnings import DIVIDEND, has_route, run_step
from games.rail.steps.forced_purchase import ForcedPurchase
from games.rail.steps.private_track import PRIVATE_LAY, PRIVATE_TRACK
from games.rail.steps.stations import FREE_STATION, HOME, HOME_STATION, STATION, charter_fee, place_homes
from games.rail.steps.track import TRACK
from games.rail.steps.trains import DISCARD
from games.rail.stock_round import raise_sold_out, stock_round
from games.rail.tiles import BROAD
from games.rail.title import DividendRules, ShareRules, StockTurn, Title, Words

LAST_STOCK_ROUND = 100
DIESEL_PHASE = 7

WORDS = Words(director="president", unsold="IPO")
PHASES = {
    2: Phase("2", "yellow", {10: 4}, 1),
    3: Phase("3", "green", {10: 4}, 2, companies_buy_privates=True),
    4: Phase("4", "green", {10: 3}, 2, companies_buy_privates=True),
    5: Phase("5", "brown", {10: 2}, 3, closes_privates=True),
    6: Phase("6", "brown", {10: 2}, 3),
    DIESEL_PHASE: Phase("D", "brown", {10: 2}, 3),
}
RUSTS_IN = {2: 4, 3: 6, 4: DIESEL_PHASE}


def trains(counts_and_prices: Mapping[int, tuple[int, int]], diesel: int, trade_in: int) -> dict[str, TrainCard]:
    """Make the train cards, given the count and price of each numbered train and the two prices of a diesel."""
    cards = {}
    for stops, (count, price) in counts_and_prices.items():
        name = str(stops)
        runners = {name: Runner(name, BROAD, stops, towns_count=True)}
        cards[name] = TrainCard(name, {name: price}, runners, count, stops, rusts_in=RUSTS_IN.get(stops))
    runners = {"D": Runner("D", BROAD, UNLIMITED, towns_count=True, diesel=True)}
    trade_ins = dict.fromkeys(("4", "5", "6"), trade_in)
    cards["D"] = TrainCard("D", {"D": diesel}, runners, None, DIESEL_PHASE, on_sale_from=6, trade_ins=trade_ins)
    return cards


def _sale_objection(state: State, _: Company) -> str | None:
    return f"No share can be sold in the first stock round{state.title.cite('selling')}." if state.cycle == 1 else None


SHARES = ShareRules(
    float_percent=60,
    turn=StockTurn.SELL_BUY_SELL,
    sale_objection=_sale_objection,
    price_after_sale=lambda shares, by_director: Shift(up=-shares),
    sell_down_holdings=True,
)
DIVIDENDS = DividendRules(("full", "withhold"), POOL, spaces_right=lambda per_share, price: 1 if per_share else -1)

STOCK_ACTIONS: Rules = {act.Par: par.START, act.Buy: share_trading.BUY, act.Sell: share_trading.SELL}
SIDE_ACTIONS: Rules = {
    act.BuyPrivate: private_sales.COMPANY_BUYS,
    act.Exchange: private_exchanges.EXCHANGE,
    act.PrivateLay: PRIVATE_LAY,
}
INTERRUPTIONS = (CONSENT, waterfall.FREE_PAR, waterfall.CONTEST, PRIVATE_TRACK, HOME_STATION, FREE_STATION, DISCARD)


def open_with_auction(state: State) -> None:
    state.cycle = 0
    begin_round(state, Stage.AUCTION)


new_title = partial(
    Title,
    words=WORDS,
    phases=PHASES,
    dividends=DIVIDENDS,
    station_fee=charter_fee,
    open_game=open_with_auction,
    interruptions=INTERRUPTIONS,
    side_actions=SIDE_ACTIONS,
)
"""Makes a Title with the family's rules, given its own components and any rule in which it differs."""


def can_trade_shares(state: State) -> bool:
    return share_trading.can_sell(state) or share_trading.can_buy(state) or par.can_par(state)


def stock(rules: Rules = STOCK_ACTIONS, waits: Callable[[State], bool] = can_trade_shares) -> Round:
    """Make the stock round, which ends with sold-out companies rising."""
    return stock_round(rules, waits, raise_sold_out, then=_after_stock_round)


def _after_stock_round(state: State) -> None:
    if state.cycle < LAST_STOCK_ROUND:
        begin_set(state)
    else:
        end_game(state, "stalemate")


def operating(
    forced_purchase: ForcedPurchase, after_set: Callable[[State], None] = nothing, *, homes_at_once: bool = False
) -> Round:
    """Make the operating round. A broken bank ends the game when the set is complete.

    A home station is placed as its company's turn begins or, with `homes_at_once`, as the round does.
    """

    def begin(state: State) -> None:
        begin_operating(state)
        if homes_at_once:
            place_homes(state)

    def then(state: State) -> None:
        if state.operating_round == state.set_length:
            if state.bank_broken:
                end_game(state, "bank")
                return
            after_set(state)
        continue_set(state)

    run = run_step(waits=lambda state: bool(state.operating.trains) and has_route(state))
    steps: tuple[Step, ...] = (HOME, TRACK, STATION, run, DIVIDEND, forced_purchase.step(), private_sales.PRIVATES)
    return Round(begin, next_in_queue, steps, then)
