"""Orders for the waterfall auction: a maximum bid for one private, and passing."""

from dataclasses import dataclass

from games.orders import Ending, Obeyed
from games.rail import rules
from games.rail.actions import Bid, Pass
from games.rail.orders.standing import Change, Standing, doing, doing_if_legal
from games.rail.state import Asked, Stage, State
from games.rail.steps.waterfall import bids_on, front, lowest_bid
from games.rail.title import Title


@dataclass(frozen=True)
class MaximumBid(Standing):
    """An order to get into the contest for one private and bid up to a limit in it, or to drop out of it."""

    kind = "maximum bid"

    private: str
    limit: int
    """The highest bid, or 0 to drop out."""
    enters: bool
    """The player had no bid on it when the order was given."""

    @property
    def slot(self) -> str:
        return f"bid {self.private}"

    def gist(self, title: Title) -> str:
        if not self.limit:
            return f"Drop out when the bidders for {self.private} compete for it"
        first = (
            f"Use your next turn to make the lowest bid for {self.private}, or to buy it if it is the cheapest left. "
        )
        return (
            f"{first if self.enters else ''}When its bidders compete for {self.private}, raise by "
            f"{title.money(title.bids.step)} up to {title.money(self.limit)} or your free cash, then drop out"
        )

    def caveat(self, title: Title) -> str:
        return 'You play your other turns yourself, unless you also give the order "pass".'

    def review(self, change: Change) -> Ending | None:
        return Ending(f"{self.private} has been sold", expected=True) if self.private in change.after.owners else None

    def obey(self, state: State) -> Obeyed | Ending | None:
        bid = Bid(self.private, lowest_bid(state, self.private))
        if state.asked == Asked.CONTEST and front(state) == self.private:
            gives_up = bid.price > self.limit or rules.objection(state, bid)
            return doing(state, Pass() if gives_up else bid, reveals_order=True)
        if state.asked != Asked.WATERFALL or not self.limit or has_bid(state, state.awaited, self.private):
            return None
        if bid.price > self.limit:
            return Ending(f"a bid for {self.private} must now be at least {state.title.money(bid.price)}")
        return doing_if_legal(state, bid, reveals_order=True)


@dataclass(frozen=True)
class PassingAuction(Standing):
    """An order to pass a player's turns in the auction. It leaves their contests to them."""

    kind = "pass auction"

    @property
    def slot(self) -> str:
        return "auction"

    def gist(self, title: Title) -> str:
        return "Pass your turns in the auction, but not in a contest for a private that you have bid on"

    def caveat(self, title: Title) -> str:
        return "It stops when a private is sold or everybody has passed in a row."

    def review(self, change: Change) -> Ending | None:
        before, after = change.before, change.after
        if after.stage != Stage.AUCTION:
            return Ending("the auction is over", expected=True)
        if sold := [private for private in after.owners if private not in before.owners]:
            return Ending(f"{sold[-1]} was sold")
        all_passed = (
            before.asked == Asked.WATERFALL and after.bids == before.bids and before.passes and not after.passes
        )
        return Ending("everybody passed") if all_passed else None

    def obey(self, state: State) -> Obeyed | None:
        return doing(state, Pass()) if state.asked == Asked.WATERFALL else None


def has_bid(state: State, seat: int, private: str) -> bool:
    return any(bid.seat == seat for bid in bids_on(state, private))
