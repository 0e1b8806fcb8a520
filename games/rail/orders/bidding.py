"""Orders for the auctions of a stock round. None opens one: that takes a stock turn."""

from dataclasses import dataclass

from games.orders import Ending, Obeyed
from games.rail import rules
from games.rail.actions import Bid, Pass
from games.rail.orders.standing import Change, Standing, doing, in_stock_round, new_phase, round_over
from games.rail.state import State
from games.rail.steps.auctions import lowest_bid
from games.rail.title import Title


@dataclass(frozen=True)
class Proxy(Standing):
    """An order to bid for one private up to a limit, or to stay out of its auction."""

    kind = "bid"

    private: str
    limit: int
    """The highest bid, or 0 to stay out."""
    phase: int
    """The phase that it is for: the present one, or the one in which the private goes on sale."""
    beyond_cash: bool = False
    """The limit was more than the player had when the order was given."""

    @property
    def slot(self) -> str:
        return f"bid {self.private}"

    def gist(self, title: Title) -> str:
        end = "but no more than you have" if self.beyond_cash else "then drop out"
        money = title.money
        action = f"raise by {money(title.bids.step)} up to {money(self.limit)}, {end}" if self.limit else "stay out"
        return f"When {self.private} is auctioned, {action}"

    def caveat(self, title: Title) -> str:
        return f"It stops if phase {self.phase} ends first."

    def review(self, change: Change) -> Ending | None:
        after = change.after
        if self.private in after.owners or self.private in after.closed:
            return Ending(f"{self.private} is no longer on sale", expected=True)
        return new_phase(after, self.phase)

    def obey(self, state: State) -> Obeyed | None:
        if not state.turn.auction or state.turn.auction.private != self.private:
            return None
        bid = Bid(self.private, lowest_bid(state, self.private))
        return doing(
            state, Pass() if bid.price > self.limit or rules.objection(state, bid) else bid, reveals_order=True
        )


@dataclass(frozen=True)
class NoAuctions(Standing):
    """An order to stay out of every auction in one stock round."""

    kind = "no auctions"

    round: int
    phase: int

    @property
    def slot(self) -> str:
        return "auctions"

    def gist(self, title: Title) -> str:
        return f"Stay out of every auction in SR {self.round}, unless you have a bid order"

    def caveat(self, title: Title) -> str:
        return "It stops at a new phase."

    def review(self, change: Change) -> Ending | None:
        return round_over(change.after, self.round) or new_phase(change.after, self.phase)

    def obey(self, state: State) -> Obeyed | None:
        return (
            doing(state, Pass(), reveals_order=True)
            if state.turn.auction and in_stock_round(state, self.round)
            else None
        )
