"""What a choice would do, in a few words, for showing before it is made."""

from collections.abc import Sequence

from games.interface import Names
from games.rail.actions import BANK, BuyTrain, Lay, Payout, Sell, Station
from games.rail.best_run import gains
from games.rail.costs import cost_of
from games.rail.depot import has_rusted, sell_new
from games.rail.market import Shift
from games.rail.shares import POOL
from games.rail.state import State
from games.rail.steps.earnings import dividend
from games.rail.titles.g1858.data import CARDS, CLOSED, money
from games.text import listed


def price_preview(state: State, company: str, spaces: int) -> str:
    before = state.price(company)
    after = state.price_after(company, Shift(spaces))
    if after == CLOSED:
        return f"{company} closes"
    return f"price stays {money(before)}" if after == before else f"price {money(before)} to {money(after)}"


def gains_in_run(state: State, actions: Sequence[Lay | Station]) -> Sequence[int | None]:
    unknown = [None] * len(actions)
    return unknown if state.turn.offer else gains(state, actions) or unknown


def building_preview(state: State, action: Lay | Station, price: int, gain: int | None) -> str:
    effect = "" if gain is None else f"run {gain:+}" if gain else "same run"
    return ", ".join(filter(None, (money(price) if price else "free", cost_of(state, [action]).brief, effect)))


def sale_preview(state: State, sell: Sell, names: Names) -> str:
    shares, seat = state.companies[sell.company].shares, state.turn.seat
    effects = [money(sell.shares * state.price(sell.company))]
    if shares.director == seat:
        effects.append(price_preview(state, sell.company, -1))
        if (heir := shares.moved(sell.shares, seat, POOL).director) != seat:
            effects.append(f"{names[heir]} takes over")
    return ", ".join(effects)


def dividend_preview(state: State, payout: Payout, names: Names) -> str:
    company, paid = state.turn.operator, dividend(state, payout)
    players = [f"{names[seat]} +{amount}" for seat, amount in enumerate(paid.to_players) if amount]
    return ", ".join([price_preview(state, company, paid.spaces), f"{company} +{paid.to_company}", *players])


def purchase_preview(state: State, buy: BuyTrain, names: Names) -> str:
    company, after = state.operating, state.copy()
    effects = [money(buy.price)]
    if buy.price > company.cash:
        effects.append(f"{names[company.director]} pays {money(buy.price - company.cash)}")
    if buy.seller == BANK:
        sell_new(after, state.card(buy.train))
    if after.phase > state.phase:
        effects.append(f"starts phase {after.phase}")
    cards = CARDS.values()
    wounded = [side for card in cards if state.phase < after.phase == card.wounded_in for side in card.prices]
    rusted = [side for card in cards if has_rusted(after, card) > has_rusted(state, card) for side in card.prices]
    effects += [f"{verb} {listed(sides)}" for verb, sides in (("wounds", wounded), ("rusts", rusted)) if sides]
    return ", ".join(effects)
