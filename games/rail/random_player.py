"""Random play that leans towards building, running and paying, so that a game reaches its end."""

from dataclasses import replace
from random import Random

from games.rail import actions as act
from games.rail.best_run import best_run
from games.rail.building import lay_cost
from games.rail.legal import legal_actions
from games.rail.rules import objection
from games.rail.shares import POOL
from games.rail.state import Asked, State
from games.rail.steps.private_sales import price_range
from games.rail.steps.waterfall import front

# Kinds of action are weighed against each other, however many of each are legal.
WEIGHTS: dict[type, float] = {
    act.Bid: 3,
    act.Buy: 8,
    act.Sell: 0.3,
    act.Convert: 0.3,
    act.Exchange: 3,
    act.StartWithPrivate: 20,
    act.Par: 5,
    act.BuyPrivate: 0.1,
    act.Lay: 6,
    act.PrivateLay: 1,
    act.Station: 2,
    act.BuyTrain: 5,
    act.TradeIn: 2,
    act.Bankrupt: 0.2,
    act.Scrap: 0.2,
    act.Issue: 0.3,
    act.Redeem: 0.3,
}
BETWEEN_COMPANIES = "between companies"


def _kind(action: act.Action) -> object:
    is_deal = isinstance(action, act.BuyTrain) and action.seller not in (act.BANK, POOL)
    return BETWEEN_COMPANIES if is_deal else type(action)


def _weight(state: State, kind: object) -> float:
    if state.asked in (Asked.AUCTION, Asked.CONTEST):
        return 1 if kind is act.Pass else 0.4
    if state.asked == Asked.TRAINS and not state.operating.trains and kind in (act.BuyTrain, act.Issue):
        return 20 if kind is act.BuyTrain else 5
    if kind is act.Par and not all(company.floated for company in state.companies.values()):
        return 0.3  # cash spread over many companies floats none
    return WEIGHTS.get(kind, 1) if isinstance(kind, type) else 0.2


def _appeal(state: State, action: act.Action) -> float:
    """Weigh an action against others of its kind."""
    match action:
        case act.PrivateLay():
            return 1
        case act.Bid(private) if state.asked == Asked.WATERFALL:
            return 10 if private == front(state) else 1
        case act.Buy(company):
            return 1 if state.companies[company].floated else 5
        case act.Lay(_, tile):
            return (1 + 4 * len(tile.cities) + 2 * tile.towns) / (10 + lay_cost(state, action))
        case act.Pay(payout):
            return {"full": 6, "half": 2, "withhold": 1}[payout]
        case act.Answer(agreed):
            return 2 if agreed else 1
        case act.BuyTrain(train):
            return 1 if train.name.endswith("M") else 5
    return 1


def random_action(state: State, source: Random) -> act.Action:
    if state.asked == Asked.RUN:
        return best_run(state).run
    by_kind: dict[object, list[act.Action]] = {}
    for action in legal_actions(state):
        by_kind.setdefault(_kind(action), []).append(action)
    (kind,) = source.choices(list(by_kind), [_weight(state, kind) for kind in by_kind])
    (action,) = source.choices(by_kind[kind], [_appeal(state, action) for action in by_kind[kind]])
    dearer = _at_random_price(state, action, source)
    return action if objection(state, dearer) else dearer


def _at_random_price(state: State, action: act.Action, source: Random) -> act.Action:
    """Return a bid or an offer at a price that may be above the lowest, and may not be legal."""
    match action:
        case act.BuyTrain() if _kind(action) == BETWEEN_COMPANIES:
            return replace(action, price=1 + int(source.random() * state.operating.cash))
        case act.BuyPrivate(private):
            prices = price_range(state, private)[: 2 * state.title.privates[private].face_value]
            return replace(action, price=prices[int(source.random() * len(prices))])
        case act.Bid(price=price) if source.random() < 0.2:
            return replace(action, price=price + state.title.bids.step)
    return action
