"""What a choice would do, in a few words, for showing before it is made."""

from collections.abc import Sequence

from games.interface import Names
from games.rail.actions import BANK, Buy, BuyTrain, Lay, Payout, Sell, Station, TradeIn
from games.rail.best_run import gains
from games.rail.costs import certain_falls, cost_of
from games.rail.depot import has_rusted, sell_new
from games.rail.market import CLOSED, Shift
from games.rail.rules import perform
from games.rail.shares import POOL
from games.rail.state import Stage, State
from games.rail.steps.earnings import dividend
from games.rail.steps.share_trading import share_price
from games.rail.steps.waterfall import bids_on
from games.rail.train_names import train_label
from games.text import listed


def price_preview(state: State, company: str, shift: Shift) -> str:
    before, after, money = state.price(company), state.price_after(company, shift), state.title.money
    if after == CLOSED:
        return f"{company} closes"
    return f"price stays {money(before)}" if after == before else f"price {money(before)} to {money(after)}"


def standing_bids(state: State, private: str, names: Names) -> str:
    """List the bids on a private in the waterfall, highest first."""
    return ", ".join(f"{names[bid.seat]} {state.title.money(bid.price)}" for bid in reversed(bids_on(state, private)))


def gains_in_run(state: State, actions: Sequence[Lay | Station]) -> Sequence[int | None]:
    unknown = [None] * len(actions)
    return unknown if state.turn.offer or state.stage != Stage.OPERATING else gains(state, actions) or unknown


def building_preview(state: State, action: Lay | Station, price: int, gain: int | None) -> str:
    effect = "" if gain is None else f"run {gain:+}" if gain else "same run"
    cost = cost_of(state, [action])
    if cost.falls and len(cost.falls) <= len(certain_falls(state)):  # it falls whatever is built
        cost = cost._replace(falls=())
    return ", ".join(filter(None, (state.title.money(price) if price else "free", cost.brief, effect)))


def share_preview(state: State, buy: Buy) -> str:
    """Say what a share costs, and whether buying it floats the company or takes it over."""
    after = state.copy()
    perform(after, buy)
    effects = {"float": f"floats {buy.company}", "director": f"makes you {state.title.words.director}"}
    happens = [effects[event["kind"]] for event in after.news if event["kind"] in effects]
    return ", ".join([state.title.money(share_price(state, buy.company, buy.source)), *happens])


def sale_preview(state: State, sell: Sell, names: Names) -> str:
    shares, seat = state.companies[sell.company].shares, state.turn.seat
    effects = [state.title.money(sell.shares * state.price(sell.company))]
    if any(shift := state.title.shares.price_after_sale(sell.shares, shares.director == seat)):
        effects.append(price_preview(state, sell.company, shift))
    if (heir := shares.moved(sell.shares, seat, POOL).director) != shares.director:
        effects.append(f"{names[heir]} takes over")
    return ", ".join(effects)


def dividend_preview(state: State, payout: Payout, names: Names) -> str:
    company, paid = state.turn.operator, dividend(state, payout)
    players = [f"{names[seat]} +{amount}" for seat, amount in enumerate(paid.to_players) if amount]
    return ", ".join([price_preview(state, company, Shift(paid.spaces)), f"{company} +{paid.to_company}", *players])


def purchase_preview(state: State, buy: BuyTrain | TradeIn, names: Names) -> str:
    """Say what a train of the bank or pool costs, who pays, and what buying it does to the game."""
    company, after, money = state.operating, state.copy(), state.title.money
    effects = [money(buy.price)]
    if buy.price > company.cash:
        effects.append(f"{names[company.director]} pays {money(buy.price - company.cash)}")
    if isinstance(buy, TradeIn) or buy.seller == BANK:
        sell_new(after, state.card(buy.train))
    if after.phase > state.phase:
        effects.append(f"starts phase {after.this_phase.name}")
    cards = state.title.trains.values()
    wounded = [side for card in cards if state.phase < after.phase == card.wounded_in for side in card.prices]
    rusted = [side for card in cards if has_rusted(after, card) > has_rusted(state, card) for side in card.prices]
    for verb, sides in (("wounds", wounded), ("rusts", rusted)):
        effects += (
            [f"{verb} {listed(side if side[1:] else f'{train_label(side)}s' for side in sides)}"] if sides else []
        )
    return ", ".join([*effects, "closes privates"] if after.closed != state.closed else effects)
