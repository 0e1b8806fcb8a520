"""Every legal action of whoever is awaited, and the one that needs no asking."""

from collections.abc import Iterator
from itertools import islice, product

from games.rail import actions as act
from games.rail.actions import PAYOUTS, Action
from games.rail.companies import COMPANIES
from games.rail.depot import on_sale
from games.rail.map_state import network_of
from games.rail.routes import can_run
from games.rail.rules import objection
from games.rail.shares import POOL, TREASURY
from games.rail.state import Asked, State
from games.rail.steps.stations import legal_stations
from games.rail.steps.track import Builder
from games.rail.titles.g1858.auctions import lowest_bid, on_offer
from games.rail.titles.g1858.data import START_PRICES

SHARE_COUNTS = range(1, 6)
SOURCES = (TREASURY, POOL)


def legal_actions(state: State) -> Iterator[Action]:
    """Yield the awaited player's legal actions.

    Bids and offers for trains come at their lowest price only, and routes are not listed.
    """
    if state.asked == Asked.TRACK:
        builder = Builder(state)
        yield from (lay for hex in builder.hexes() for lay in builder.lays_in(hex))
    elif state.asked in (Asked.STATION, Asked.HOME_STATION, Asked.FREE_STATION):
        yield from map(act.Station, legal_stations(state))
    yield from (action for action in (*_candidates(state), act.Pass()) if not objection(state, action))


def _candidates(state: State) -> Iterator[Action]:
    turn = state.turn
    match state.asked:
        case Asked.STOCK:
            privates = state.privates_of(turn.seat)
            unstarted = [symbol for symbol in COMPANIES if symbol not in state.companies]
            yield from (act.Bid(private, lowest_bid(state, private)) for private in on_offer(state))
            yield from (act.Buy(*deal) for deal in product(state.companies, SOURCES))
            yield from (act.Sell(*deal) for deal in product(state.companies, SHARE_COUNTS))
            yield from map(act.Convert, state.companies)
            yield from (act.Exchange(*deal) for deal in product(privates, state.companies))
            yield from (act.StartWithPrivate(*start) for start in product(unstarted, privates))
            yield from (act.StartForCash(*start) for start in product(unstarted, START_PRICES))
        case Asked.AUCTION if turn.auction:
            yield act.Bid(turn.auction.private, lowest_bid(state, turn.auction.private))
        case Asked.CONSENT:
            yield from map(act.Answer, (True, False))
        case Asked.DIVIDEND:
            yield from map(act.Pay, PAYOUTS)
        case Asked.TRAINS:
            yield from on_sale(state)
            yield from (act.BuyTrain(train, one.symbol, 1) for one in state.companies.values() for train in one.trains)
            yield from map(act.Scrap, state.operating.trains)
            yield from map(act.Issue, SHARE_COUNTS)
        case Asked.DISCARD:
            yield from map(act.Discard, state.companies[state.actor].trains)
        case Asked.SHARES:
            yield from map(act.Issue, SHARE_COUNTS)
            yield from map(act.Redeem, SHARE_COUNTS)
        case Asked.CLOSE_PRIVATE:
            yield from (act.Exchange(turn.operator, *deal) for deal in product(state.companies, SOURCES))


def forced_action(state: State) -> Action | None:
    """What must happen, if there is nothing to decide."""
    if state.asked == Asked.RUN:
        trains = [train.runner(state.phase) for train in state.operating.trains]
        return None if can_run(network_of(state, state.actor), trains) else act.Run(())
    if state.asked == Asked.DISCARD:
        first, *others = state.companies[state.actor].trains
        return act.Discard(first) if all(train.name == first.name for train in others) else None
    actions = list(islice(legal_actions(state), 2))
    return actions[0] if len(actions) == 1 else None
