"""The base class of standing orders, and the reasons for stopping that several share."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from typing import ClassVar, NamedTuple, TypeVar

from games.orders import Ending, Obeyed
from games.rail import rules
from games.rail.actions import Action
from games.rail.notation.spelling import spelt
from games.rail.state import Stage, State
from games.rail.title import Title

Thing = TypeVar("Thing")


class Change(NamedTuple):
    """One move, as the owner of an order sees it."""

    seat: int
    before: State
    after: State
    mover: int

    @property
    def who(self) -> str:
        return f"{{{self.mover}}}"

    def sold_by_rival(self, symbol: str) -> bool:
        before, after = self.before.companies.get(symbol), self.after.companies.get(symbol)
        if self.mover == self.seat or not before:
            return False
        if not after:  # in a stock round, only a sale can close a company
            return self.before.stage == Stage.STOCK
        return after.shares.held[self.mover] < before.shares.held[self.mover]

    def bought_by_owner(self, symbol: str) -> bool:
        before, after = self.before.companies.get(symbol), self.after.companies[symbol]
        return bool(before and after.shares.held[self.seat] > before.shares.held[self.seat])

    def newly(self, possible: Callable[[State, int], list[Thing]]) -> list[Thing]:
        """What is possible after the move, and was not before it."""
        now = possible(self.after, self.seat)
        before = possible(self.before, self.seat) if now else []
        return [thing for thing in now if thing not in before]


@dataclass(frozen=True)
class Standing(ABC):
    """A standing order. Its fields are stored and never change: what it has done is read from the position.

    An undo can take the game back to before it was given, so it names the round or phase that it is for and waits.
    """

    kind: ClassVar[str]

    @property
    @abstractmethod
    def slot(self) -> str: ...

    @abstractmethod
    def gist(self, title: Title) -> str:
        """What it does, with no full stop."""

    @abstractmethod
    def caveat(self, title: Title) -> str:
        """When it stops, in whole sentences."""

    def summary(self, title: Title) -> str:
        return f"{self.gist(title)}. {self.caveat(title)}"

    @abstractmethod
    def review(self, change: Change) -> Ending | None: ...

    @abstractmethod
    def obey(self, state: State) -> Obeyed | Ending | None:
        """Return the order's move for the awaited player, why it must stop, or None if it does not apply."""


def doing(state: State, action: Action, *, reveals_order: bool = False) -> Obeyed:
    return Obeyed(spelt(state, action), reveals_order)


def doing_if_legal(state: State, action: Action, *, reveals_order: bool = False) -> Obeyed | Ending:
    """Return the action as the order's move or, if the rules forbid it, an ending that quotes their objection."""
    if objection := rules.objection(state, action):
        return Ending(f"its next move is not allowed. {objection.rstrip('.')}")
    return doing(state, action, reveals_order=reveals_order)


def coming_stock_round(state: State) -> int:
    """Return the number of the stock round in progress, or else of the next."""
    return state.cycle + (state.stage != Stage.STOCK)


def in_stock_round(state: State, number: int) -> bool:
    return state.stage == Stage.STOCK and state.cycle == number


def round_over(state: State, number: int) -> Ending | None:
    return Ending(f"SR {number} is over", expected=True) if coming_stock_round(state) > number else None


def new_phase(state: State, since: int) -> Ending | None:
    return Ending(f"phase {state.this_phase.name} began") if state.phase > since else None


def lost_company(change: Change, symbol: str) -> Ending | None:
    before, after = change.before.companies.get(symbol), change.after.companies.get(symbol)
    if before and not after:
        return Ending(f"{symbol} closed")
    if after and after.director != change.seat and (not before or before.director == change.seat):
        return Ending(f"{{{after.director}}} became the {change.after.title.words.director} of {symbol}")
    return None


def sale_of(change: Change, symbol: str) -> Ending | None:
    return Ending(f"{change.who} sold {symbol}") if change.sold_by_rival(symbol) else None
