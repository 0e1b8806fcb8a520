"""Every legal action of whoever is awaited, and the one that needs no asking."""

from collections.abc import Iterator
from itertools import islice, product

from games.rail.g1858.actions import (
    PAYOUTS,
    Action,
    Answer,
    Bid,
    Buy,
    BuyTrain,
    Convert,
    Discard,
    Exchange,
    Issue,
    Pass,
    Pay,
    Redeem,
    Run,
    Scrap,
    Sell,
    StartForCash,
    StartWithPrivate,
    Station,
)
from games.rail.g1858.auctions import lowest_bid, on_offer
from games.rail.g1858.companies import COMPANIES
from games.rail.g1858.depot import on_sale
from games.rail.g1858.economy import START_PRICES
from games.rail.g1858.railway import network_of
from games.rail.g1858.rules import objection
from games.rail.g1858.state import Asked, State
from games.rail.g1858.stations import legal_stations
from games.rail.g1858.track import Builder
from games.rail.routes import can_run
from games.rail.shares import POOL, TREASURY

SHARE_COUNTS = range(1, 6)
SOURCES = (TREASURY, POOL)


def legal_actions(state: State) -> Iterator[Action]:
    """Bids and offers for trains come at their lowest price only, and routes are not listed."""
    if state.asked == Asked.TRACK:
        builder = Builder(state)
        yield from (lay for hex in builder.hexes() for lay in builder.lays_in(hex))
    elif state.asked in (Asked.STATION, Asked.HOME_STATION, Asked.FREE_STATION):
        yield from map(Station, legal_stations(state))
    yield from (action for action in (*_candidates(state), Pass()) if not objection(state, action))


def _candidates(state: State) -> Iterator[Action]:
    turn = state.turn
    match state.asked:
        case Asked.STOCK:
            privates = state.privates_of(turn.seat)
            unstarted = [symbol for symbol in COMPANIES if symbol not in state.companies]
            yield from (Bid(private, lowest_bid(state, private)) for private in on_offer(state))
            yield from (Buy(*deal) for deal in product(state.companies, SOURCES))
            yield from (Sell(*deal) for deal in product(state.companies, SHARE_COUNTS))
            yield from map(Convert, state.companies)
            yield from (Exchange(*deal) for deal in product(privates, state.companies))
            yield from (StartWithPrivate(*start) for start in product(unstarted, privates))
            yield from (StartForCash(*start) for start in product(unstarted, START_PRICES))
        case Asked.AUCTION if turn.auction:
            yield Bid(turn.auction.private, lowest_bid(state, turn.auction.private))
        case Asked.CONSENT:
            yield from map(Answer, (True, False))
        case Asked.DIVIDEND:
            yield from map(Pay, PAYOUTS)
        case Asked.TRAINS:
            yield from on_sale(state)
            yield from (BuyTrain(train, one.symbol, 1) for one in state.companies.values() for train in one.trains)
            yield from map(Scrap, state.operating.trains)
            yield from map(Issue, SHARE_COUNTS)
        case Asked.DISCARD:
            yield from map(Discard, state.companies[state.actor].trains)
        case Asked.SHARES:
            yield from map(Issue, SHARE_COUNTS)
            yield from map(Redeem, SHARE_COUNTS)
        case Asked.CLOSE_PRIVATE:
            yield from (Exchange(turn.operator, *deal) for deal in product(state.companies, SOURCES))


def forced_action(state: State) -> Action | None:
    """What must happen, if there is nothing to decide."""
    if state.asked == Asked.RUN:
        trains = [train.runner(state.phase) for train in state.operating.trains]
        return None if can_run(network_of(state, state.actor), trains) else Run(())
    if state.asked == Asked.DISCARD:
        first, *others = state.companies[state.actor].trains
        return Discard(first) if all(train.name == first.name for train in others) else None
    actions = list(islice(legal_actions(state), 2))
    return actions[0] if len(actions) == 1 else None
