"""Auctioning privates (rule 8.2)."""

from collections.abc import Iterable

from games.rail.actions import BANK, Bid, Pass
from games.rail.companies import PRIVATES
from games.rail.finance import pay
from games.rail.state import Auction, State
from games.rail.steps.share_trading import at_certificate_limit, end_with_purchase
from games.rail.titles.g1858.data import BID_STEP, money


def not_on_offer(state: State, private: str) -> str | None:
    if private in state.owners or private in state.closed:
        return f"{private} has {'closed' if private in state.closed else 'been sold'}."
    if private in state.withheld:
        return f"{private} is left out of this two-player game."
    first = PRIVATES[private].from_phase
    return f"{private} goes on sale in phase {first} (rule 9.10)." if state.phase < first else None


def on_offer(state: State) -> list[str]:
    return [private for private in PRIVATES if not not_on_offer(state, private)]


def lowest_bid(state: State, private: str) -> int:
    return state.turn.auction.bid + BID_STEP if state.turn.auction else PRIVATES[private].minimum_bid


def bid_objection(state: State, bid: Bid) -> str | None:
    auction, cash = state.turn.auction, state.cash[state.awaited]
    if auction and bid.private != auction.private:
        return f"The auction for {auction.private} must end first (rule 8.2)."
    if objection := not_on_offer(state, bid.private) or at_certificate_limit(state, state.awaited):
        return objection
    if bid.price < (lowest := lowest_bid(state, bid.private)):
        return f"A bid for {bid.private} must be at least {money(lowest)} (rule 8.2)."
    if bid.price > cash:
        return f"You have {money(cash)}, and cannot bid {money(bid.price)} for {bid.private} (rule 8.2)."
    if odd := bid.price % BID_STEP:
        return f"Bids go in steps of {money(BID_STEP)}, such as {money(bid.price - odd)} (rule 8.2)."
    return None


def place_bid(state: State, bid: Bid) -> None:
    seat, auction = state.awaited, state.turn.auction
    state.tell("bid", seat=seat, private=bid.private, price=bid.price)
    others = (*auction.rivals[1:], auction.leader) if auction else state.seats_from(seat)[1:]
    able = (one for one in others if state.cash[one] >= bid.price + BID_STEP and not at_certificate_limit(state, one))
    end_with_purchase(state)
    _go_on(state, bid, seat, able)


def drop_out(state: State, _: Pass) -> None:
    auction = state.turn.auction
    assert auction
    state.tell("drop out", seat=auction.rivals[0])
    _go_on(state, Bid(auction.private, auction.bid), auction.leader, auction.rivals[1:])


def _go_on(state: State, bid: Bid, leader: int, rivals: Iterable[int]) -> None:
    auction = Auction(bid.private, bid.price, leader, tuple(rivals))
    state.turn.auction = auction if auction.rivals else None
    if not auction.rivals:
        pay(state, leader, BANK, bid.price)
        state.owners[bid.private] = leader
        state.tell("won", seat=leader, private=bid.private, price=bid.price)
