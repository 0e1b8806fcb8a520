"""Standing orders, for a game that has kinds of its own. The referee keeps them, privately, and never reads them."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple, Protocol, runtime_checkable

from games.interface import Choice, Menu, Names


@dataclass(frozen=True)
class Order:
    """One standing order, in the form that the referee stores."""

    slot: str
    """A short key. A seat's new order replaces its old one with the same slot."""
    summary: str
    """What it does and when it stops, for its owner. It names no player."""
    terms: dict[str, Any]
    """The game's own record of the order, as JSON with a `format` number."""


class Ending(NamedTuple):
    """The reason why an order stops."""

    why: str
    """Worded to follow "An order stopped, because": "{0} sold MZA". A number in braces is a seat."""
    expected: bool = False
    """The order simply finished its job, so its owner need not be alerted."""


class Obeyed(NamedTuple):
    """The move that an order makes."""

    move: str
    reveals_order: bool = False
    """Seeing it would help an opponent who could then take their move back, so it closes undo."""


class Plan(NamedTuple):
    """Something for a player to leave behind, so that their next turn does not wait for them."""

    command: Literal["orders", "queue", "try"]
    """Whether the words are an order or the start of one, moves to queue, or a company whose turn to plan."""
    words: str
    label: str


@runtime_checkable
class TakesOrders(Protocol):
    """A game with standing orders, which move for a player who is away."""

    def order_example(self, view: Any) -> str:
        """Return an order that suits this stage of the game, as it would be typed."""

    def order_menu(self, view: Any, so_far: str, names: Names) -> Menu | None:
        """Like `Game.menu`, but for giving an order, on or off the seat's turn."""

    def read_order(self, view: Any, words: str, names: Names) -> Order:
        """Parse an order, or raise a Refusal, which is `Unfinished` if it needs another word."""

    def order_gist(self, order: Order) -> str:
        """Return what an order does, without when it stops and with no full stop."""

    def timely_orders(self, view: Any) -> tuple[Choice, ...]:
        """Suggest up to three orders, or starts of orders, that would help the view's seat now, best first."""

    def suggested_plan(self, view: Any, orders: Sequence[Order], queued: Collection[str]) -> Plan | None:
        """Suggest what is most likely to save the view's seat its next visit, after it has finished a turn.

        The seat already has these `orders`, and moves `queued` for these occasions.
        """

    def review_order(self, order: Order, seat: int, before: Any, after: Any, mover: int) -> Ending | None:
        """Return why the order ends after one move by `mover`, or None if it carries on."""

    def obey(self, orders: Sequence[Order], view: Any) -> tuple[Order, Obeyed | Ending] | None:
        """Return the awaited seat's order that applies now, with its legal move or why it must stop."""
