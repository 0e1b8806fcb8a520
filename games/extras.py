"""What a game may offer beyond `Game`. Each is a small protocol, tested for with isinstance."""

from collections.abc import Iterator, Mapping
from random import Random
from typing import Any, NamedTuple, Protocol, runtime_checkable

from games.interface import Preferences, Subject
from games.record import Record


@runtime_checkable
class HasForeignFile(Protocol):
    """Its games travel to and from another site. Only a game that hides nothing can offer this."""

    site: str

    def is_foreign_file(self, stored: object) -> bool: ...

    def read_foreign_file(self, stored: Any) -> tuple[Record, Any]:
        """Checked by our own rules, and with the last position."""

    def write_foreign_file(self, record: Record) -> dict[str, Any]: ...


@runtime_checkable
class FavoursUsefulMoves(Protocol):
    """Choosing evenly from its menus would hardly ever end a game."""

    def random_move(self, position: Any, source: Random) -> tuple[int, str]:
        """A seat and its move."""


class Advice(NamedTuple):
    move: str
    reason: str
    """One sentence, for that seat alone."""


@runtime_checkable
class HasComputerPlayer(Protocol):
    computer_preferences: Preferences

    def advice(self, view: Any) -> Advice:
        """One move for the view's seat, which has a decision open."""


class OddsReport(NamedTuple):
    lines: list[str]
    picture: Subject


@runtime_checkable
class HasOdds(Protocol):
    def shows_odds(self, options: Mapping[str, str]) -> bool: ...

    def odds(self, view: Any, options: Mapping[str, str]) -> OddsReport:
        """From what everybody knows. Refused where the table has switched them off."""


class DeclaredRun(NamedTuple):
    action: int
    company: str
    declared: int
    position: Any
    """Just before it."""


@runtime_checkable
class RunsTrains(Protocol):
    def declared_runs(self, record: Record) -> Iterator[DeclaredRun]: ...

    def best_revenue(self, position: Any) -> tuple[int, bool]:
        """Searched afresh, and whether it is proven to be the best."""
