"""The optional feature by which the computer player tells people its plans."""

from typing import Any, Protocol, runtime_checkable

from games.interface import LogEvent


@runtime_checkable
class SharesPlans(Protocol):
    """A game whose computer player says what it means to do."""

    def plan_after(self, view: Any, move: str) -> LogEvent | None:
        """Return what the computer says once it has made this move for the view's seat, as an event for the log."""
