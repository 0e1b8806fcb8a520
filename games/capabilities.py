"""What a game may offer beyond `Game`. Each is a small protocol, tested for with isinstance."""

from collections.abc import Iterator, Mapping, Sequence
from random import Random
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol, runtime_checkable

from games.chance import Chance
from games.interface import Names, Outcome, Preferences, Subject, Unfinished

if TYPE_CHECKING:
    from games.record import Record


@runtime_checkable
class HasExternalFormat(Protocol):
    """Its games travel to and from another site. Only a game that hides nothing can offer this."""

    site: str

    def is_external_file(self, stored: object) -> bool: ...

    def read_external_file(self, stored: Any) -> tuple["Record", Any]:
        """Checked by our own rules, and with the last position."""

    def write_external_file(self, record: "Record") -> dict[str, Any]: ...


@runtime_checkable
class HasPlayoutPolicy(Protocol):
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


@runtime_checkable
class LooksAhead(Protocol):
    def up_next(self, position: Any) -> int | None:
        """Whose turn will follow, if that is known and is somebody else's."""

    def turns_ahead(self, position: Any, seat: int) -> tuple[str, ...]:
        """The symbols of the seat's companies and privates that have an operating turn to come, soonest first."""

    def skip_to(self, position: Any, seats: Sequence[int], first_move: str, names: Names) -> Any:
        """The next turn of one of these seats, as it would be if nobody did anything first. It reveals nothing.

        `first_move`, which may be empty, tells which of their turns is meant, and so does a symbol from `turns_ahead`
        on its own. Refuses if none is to come.
        """

    def named_by(self, position: Any, seat: int, move: str, names: Names) -> dict[str, str]:
        """How each thing that a legal move names or relies on stands before it: {"MZA's price": "P90"}.

        Give the words as typed. A standard spelling can fix what they leave open, such as the routes of "run best".
        """


@runtime_checkable
class HidesCards(Protocol):
    def reshuffle(self, position: Any, chance: Chance) -> Outcome[Any]:
        """Deal afresh all that nobody should know here, and keep all that players could have worked out."""


class OddsReport(NamedTuple):
    lines: list[str]
    picture: Subject


@runtime_checkable
class HasOdds(Protocol):
    def shows_odds(self, options: Mapping[str, str]) -> bool: ...

    def odds(self, view: Any, options: Mapping[str, str]) -> OddsReport:
        """From what everybody knows. Refused where the table has switched them off."""


@runtime_checkable
class AsksFirst(Protocol):
    """Some of its moves deserve a warning, such as one that loses. The rules allow them, so stored games replay."""

    def warning(
        self, position: Any, seat: int, move: str, names: Names, options: Mapping[str, str]
    ) -> Unfinished | None:
        """The question to ask a person before playing this move, if it needs one. It never refuses.

        Its menu offers the words that play the move anyway. It uses only what everybody knows.
        """


class DeclaredRun(NamedTuple):
    action: int
    company: str
    declared: int
    position: Any
    """Just before it."""


@runtime_checkable
class RunsTrains(Protocol):
    def declared_runs(self, record: "Record") -> Iterator[DeclaredRun]: ...

    def best_revenue(self, position: Any) -> tuple[int, bool]:
        """Searched afresh, and whether it is proven to be the best."""
