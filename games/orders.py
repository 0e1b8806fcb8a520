"""Standing orders, for a game that has kinds of its own. The referee keeps them, privately, and never reads them."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, Protocol, runtime_checkable

from games.interface import Choice, Menu, Names


@dataclass(frozen=True)
class Order:
    slot: str
    """Short. A seat's new order replaces its old one in the same slot."""
    summary: str
    """What it does and when it stops, for its owner. It names no player."""
    terms: dict[str, Any]
    """As JSON, with a `format` number."""


class Ending(NamedTuple):
    why: str
    """Follows "Your order stopped, because": "{0} sold MZA". A number in braces is a seat."""
    expected: bool = False
    """It has run its course, which is not news."""


class Obeyed(NamedTuple):
    move: str
    telling: bool = False
    """Seeing it would help an opponent who could then take their move back, so it closes undo."""


@runtime_checkable
class TakesOrders(Protocol):
    order_example: str

    def order_menu(self, view: Any, so_far: str, names: Names) -> Menu | None:
        """As `Game.menu`, for orders, on or off the seat's turn."""

    def read_order(self, view: Any, words: str, names: Names) -> Order:
        """Or raise a Refusal, which is `Unfinished` if it needs another word."""

    def timely_orders(self, view: Any) -> tuple[Choice, ...]:
        """At most three orders, or starts of orders, that would help the view's seat just now. The best is first."""

    def review_order(self, order: Order, seat: int, before: Any, after: Any, mover: int) -> Ending | None:
        """Whether one move, which led from one position to the other, ends this order."""

    def obey(self, orders: Sequence[Order], view: Any) -> tuple[Order, Obeyed | Ending] | None:
        """The one of the awaited seat's orders that applies, with its legal move or why it cannot go on."""
