"""Orders for the auctions of a stock round."""

from collections.abc import Sequence
from dataclasses import dataclass

from games.orders import Ending, Obeyed
from games.rail import rules
from games.rail.actions import Bid, Pass
from games.rail.orders.standing import Change, Standing, doing, doing_if_legal, in_stock_round, new_phase, round_over
from games.rail.state import Asked, State
from games.rail.steps.auctions import lowest_bid, not_on_offer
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
class Opening(Standing):
    """An order to open the auction of a private and bid for it, and to try the next on a list if a rival wins it."""

    kind = "open auction"

    round: int
    phase: int
    privates: Sequence[str]
    openings: Sequence[int]
    """For each private, the first bid."""
    limits: Sequence[int]

    @property
    def slot(self) -> str:
        return f"bid {self.privates[0]}"

    def gist(self, title: Title) -> str:
        lots = (
            f"{private} at {title.money(opening)} and "
            + (f"raise up to {title.money(limit)}" if limit > opening else "bid no higher")
            for private, opening, limit in zip(self.privates, self.openings, self.limits, strict=True)
        )
        return f"In SR {self.round}, use a turn to auction {'; if a rival wins it, auction '.join(lots)}"

    def caveat(self, title: Title) -> str:
        return "If a rival opens first, it bids up to the same limit. It stops if you cannot make the first bid."

    def review(self, change: Change) -> Ending | None:
        after = change.after
        if won := [private for private in self.privates if after.owners.get(private) == change.seat]:
            return Ending(f"you won {won[0]}", expected=True)
        if all(not_on_offer(after, private) for private in self.privates) and after.phase >= self.phase:
            return Ending(f"{self.privates[-1]} is no longer on sale", expected=True)
        return round_over(after, self.round) or new_phase(after, self.phase)

    def obey(self, state: State) -> Obeyed | Ending | None:
        left = [at for at, private in enumerate(self.privates) if not not_on_offer(state, private)]
        if not (left and in_stock_round(state, self.round)):
            return None
        private, opening, limit = self.privates[left[0]], self.openings[left[0]], self.limits[left[0]]
        if state.asked != Asked.STOCK:
            return Proxy(private, limit, self.phase).obey(state)
        return doing_if_legal(state, Bid(private, opening), reveals_order=True)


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
