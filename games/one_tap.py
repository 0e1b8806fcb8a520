"""An optional feature of a game: buttons that save taps, and that show figures which take some work to find."""

from typing import Any, NamedTuple, Protocol, runtime_checkable

from games.interface import Choice, Menu, Names

LONGEST_LABEL = 80
"""A front end may cut a longer one short, so whatever a player must see before tapping has to fit."""
NEXT_MOVE = "; "
"""Joins the moves of a shortcut that plays several."""


class Shortlist(NamedTuple):
    """The best few whole moves behind a menu, best first."""

    choices: tuple[Choice, ...]
    note: str
    """Sentences that introduce them, and say whether any moves were left untried."""


@runtime_checkable
class HasOneTapMoves(Protocol):
    """A game that can offer its commonest moves, and its best ones, at one tap each."""

    def turn_buttons(self, view: Any, names: Names) -> list[Choice]:
        """Return the turn message's buttons in place of `Decision.quick_answers`: every kind of move, then shortcuts.

        It runs after every move, off the event loop, so any search must have a small budget.
        """

    def has_shortlist(self, view: Any, menu: Menu) -> bool:
        """Whether `shortlist` has anything to say about this menu. It is quick."""

    def shortlist(self, view: Any) -> Shortlist:
        """Search for the best moves of the present step. It can take a second, so run it as an analysis."""
