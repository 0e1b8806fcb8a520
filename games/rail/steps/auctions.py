"""The open auction: a stock turn puts one private up, and players raise or drop out in seating order."""

from collections.abc import Iterable, Iterator

from games.rail.actions import BANK, Bid, Pass
from games.rail.finance import pay
from games.rail.rounds import Decider, Rule, Step
from games.rail.state import Asked, Auction, State
from games.rail.steps.passing import passing
from games.rail.steps.share_trading import PRIVATE, at_certificate_limit, note_purchase


def not_on_offer(state: State, private: str) -> str | None:
    if private in state.owners or private in state.closed:
        return f"{private} has {'closed' if private in state.closed else 'been sold'}."
    if private in state.withheld:
        return f"{private} is left out of this two-player game."
    first = state.title.privates[private].from_phase
    return f"{private} goes on sale in phase {first}{state.title.cite('phases')}." if state.phase < first else None


def on_offer(state: State) -> list[str]:
    """List the privates that the bank has for sale, by either kind of auction."""
    return [private for private in state.title.privates if not not_on_offer(state, private)]


def lowest_bid(state: State, private: str) -> int:
    return (
        state.turn.auction.bid + state.title.bids.step
        if state.turn.auction
        else state.title.privates[private].minimum_bid
    )


def bid_objection(state: State, bid: Bid) -> str | None:
    auction, cash, money = state.turn.auction, state.cash[state.awaited], state.title.money
    if auction and bid.private != auction.private:
        return f"The auction for {auction.private} must end first{state.title.cite('auction')}."
    if objection := not_on_offer(state, bid.private) or at_certificate_limit(state, state.awaited):
        return objection
    if bid.price < (lowest := lowest_bid(state, bid.private)):
        return f"A bid for {bid.private} must be at least {money(lowest)}{state.title.cite('auction')}."
    if bid.price > cash:
        return (
            f"You have {money(cash)}, and cannot bid {money(bid.price)} for {bid.private}{state.title.cite('auction')}."
        )
    return multiple_objection(state, bid)


def multiple_objection(state: State, bid: Bid) -> str | None:
    step, money = state.title.bids.step, state.title.money
    if state.title.bids.multiples_only and (odd := bid.price % step):
        return f"Bids go in steps of {money(step)}, such as {money(bid.price - odd)}{state.title.cite('auction')}."
    return None


def place_bid(state: State, bid: Bid) -> None:
    seat, auction = state.awaited, state.turn.auction
    state.tell("bid", seat=seat, private=bid.private, price=bid.price)
    others = (*auction.rivals[1:], auction.leader) if auction else state.seats_from(seat)[1:]
    able = (
        one
        for one in others
        if state.cash[one] >= bid.price + state.title.bids.step and not at_certificate_limit(state, one)
    )
    note_purchase(state, bid.private, PRIVATE)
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


def _bids(state: State) -> Iterator[Bid]:
    privates = [state.turn.auction.private] if state.turn.auction else on_offer(state)
    return (Bid(private, lowest_bid(state, private)) for private in privates)


def _next_bidder(state: State) -> Decider:
    assert state.turn.auction
    return Decider("", state.turn.auction.rivals[0])


BID = Rule(place_bid, bid_objection, _bids)
AUCTION = Step(
    Asked.AUCTION,
    "bid or drop out",
    {Bid: BID, Pass: passing(drop_out)},
    waits=lambda state: state.turn.auction is not None,
    decider=_next_bidder,
)
