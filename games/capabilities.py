"""Optional features of a game, beyond `Game`.

Each is a protocol that the referee tests for with isinstance, so a game opts in by defining all of its members. Others
live beside the types that they use: `campaigns.HasCampaign`, `orders.TakesOrders`, `splitting.SplitsMoves` and
`tutorial.HasTutorial`.
"""

from collections.abc import Iterator, Mapping, Sequence
from random import Random
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol, runtime_checkable

from games.chance import Chance
from games.interface import Choice, LogEvent, Menu, Names, Outcome, Preferences, Subject, Unfinished
from games.options import Option
from games.vocabulary import Vocabulary

if TYPE_CHECKING:
    from games.record import Record

LONGEST_LABEL = 80
"""A front end may cut a longer one short, so whatever a player must see before tapping has to fit."""
NEXT_MOVE = "; "
"""Joins the moves of a shortcut that plays several."""


@runtime_checkable
class HasExternalFormat(Protocol):
    """A game that imports and exports another site's files. Only one with no hidden information can offer this."""

    site: str
    external_title: str
    """The "title" that the site's files of this game have."""

    def is_external_file(self, stored: object) -> bool:
        """Whether parsed JSON, which may hold anything, looks like that site's file."""

    def read_external_file(self, stored: Any) -> tuple["Record", Any]:
        """Replay the file by our own rules, and return its record and last position.

        Raises a Refusal if it is wrong.
        """

    def write_external_file(self, record: "Record") -> dict[str, Any]:
        """Return the record as JSON that the site can load."""


@runtime_checkable
class HasPlayoutPolicy(Protocol):
    """A game with its own way to pick random moves, because choosing evenly from its menus would hardly ever end it."""

    def random_move(self, position: Any, source: Random) -> tuple[int, str]:
        """Return a seat and a legal move for it."""


class Advice(NamedTuple):
    """The computer player's move, and why it chose it."""

    move: str
    reason: str
    """What to do and why, in words and not in notation, for that seat alone."""


@runtime_checkable
class HasComputerPlayer(Protocol):
    """A game in which the computer can take a seat, or suggest a move."""

    computer_preferences: Preferences
    """What `Game.automatic` follows for a seat that the computer plays."""

    def advice(self, view: Any) -> Advice:
        """Choose one legal move for the view's seat, which has a decision open."""

    def team_plan(self, view: Any) -> Choice | None:
        """Return the start of the move that tells the computer what to aim for, if it can be made now."""


@runtime_checkable
class LooksAhead(Protocol):
    """A game that can foresee a seat's next turn, so that players can try out and queue moves for it."""

    def up_next(self, position: Any) -> int | None:
        """Return the seat whose turn will follow, if that is known and is somebody else's."""

    def turns_ahead(self, position: Any, seat: int) -> tuple[str, ...]:
        """List the seat's companies and privates that have an operating turn to come, soonest first."""

    def skip_to(self, position: Any, seats: Sequence[int], first_move: str, names: Names) -> Any:
        """Return the position at the next turn of one of these seats, if nobody did anything first. It reveals nothing.

        `first_move`, which may be empty, tells which of their turns is meant, and so does a symbol from `turns_ahead`
        on its own. Refuses if none is to come.
        """

    def named_by(self, position: Any, seat: int, move: str, names: Names) -> dict[str, str]:
        """Return the facts that a legal move relies on, such as {"MZA's price": "P90"}.

        They are stored with a queued move, which is dropped if they differ when its turn comes, so never reword them.
        Give the words as typed. A standard spelling can fix what they leave open, such as the routes of "run best".
        """


@runtime_checkable
class HidesNothing(Protocol):
    """A game with no secrets or chance after its set-up, so that anybody may play on for everybody in a sandbox."""

    def wealth(self, position: Any) -> tuple[int, ...]:
        """Return what each seat would score if the game ended here."""

    def money(self, amount: int) -> str:
        """Write an amount of wealth, such as "$120"."""


@runtime_checkable
class HidesCards(Protocol):
    """A game with hidden cards, which must be shuffled again when play goes back past a draw."""

    def reshuffle(self, position: Any, chance: Chance) -> Outcome[Any]:
        """Shuffle every card that nobody should know here, keeping all that players could have worked out."""


class OddsReport(NamedTuple):
    """The odds in words, and the picture that goes with them."""

    lines: list[str]
    picture: Subject


@runtime_checkable
class HasOdds(Protocol):
    """A game that can tell its players the chances of what the decks will bring."""

    def shows_odds(self, options: Mapping[str, str]) -> bool:
        """Whether a table with these options allows the odds to be shown."""

    def odds(self, view: Any, options: Mapping[str, str]) -> OddsReport:
        """Work out the odds from what everybody knows. Raises a Refusal if the table has switched them off."""


@runtime_checkable
class AsksFirst(Protocol):
    """A game that asks for confirmation before a costly move, such as one that loses.

    `Game.play` must still allow such moves, so that stored games replay.
    """

    def warning(
        self, position: Any, seat: int, move: str, names: Names, options: Mapping[str, str]
    ) -> Unfinished | None:
        """Return the question to ask a person before playing this move, if it needs one. It never refuses.

        Its menu offers the words that play the move anyway. It uses only what everybody knows.
        """


class Shortcut(NamedTuple):
    """A button that saves taps."""

    choice: Choice
    whole: bool = False
    """Its `move` is played at once, and may be several with ";" between them. If not, it leads on as in a menu."""


@runtime_checkable
class HasShortcuts(Protocol):
    """A game that offers buttons for likely moves, beside its menus."""

    close_up: Subject
    """The picture to show with the shortcuts."""

    def shortcuts(self, view: Any, names: Names) -> list[Shortcut]:
        """Return up to four for the view's seat, or none if it is not taking a turn."""

    def out_of_turn(self, view: Any) -> Choice | None:
        """Return the start of a move that somebody could make now although it is not their turn. The view is public."""


class DeclaredRun(NamedTuple):
    """A run of trains in a recorded game: the action's number in the file, the company, and the revenue it declared."""

    action: int
    company: str
    declared: int
    position: Any
    """The position just before the run."""


@runtime_checkable
class RunsTrains(Protocol):
    """A railway game whose recorded runs can be compared with the best possible ones."""

    def declared_runs(self, record: "Record") -> Iterator[DeclaredRun]: ...

    def best_revenue(self, position: Any) -> tuple[int, bool]:
        """Return the most that the operating company can earn, and whether the search proved it. Nothing is cached."""


@runtime_checkable
class ChangesOptions(Protocol):
    """A game with options that can be changed after it starts, as they have no effect on which moves are legal."""

    @property
    def changeable_options(self) -> Sequence[Option]: ...

    def with_options(self, position: Any, options: Mapping[str, str]) -> Any:
        """Return the position with those options set as they are among these."""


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


@runtime_checkable
class SharesPlans(Protocol):
    """A game whose computer player says what it means to do."""

    def plan_after(self, view: Any, move: str) -> LogEvent | None:
        """Return what the computer says once it has made this move for the view's seat, as an event for the log."""


@runtime_checkable
class DrawsFromLog(Protocol):
    """A game with a picture that is drawn from its log."""

    def needs_log(self, subject: Subject) -> bool: ...

    def subject_from_log(self, subject: Subject, events: Sequence[LogEvent]) -> Subject:
        """Return the subject to draw in its place, given every event that stands, from the set-up on."""


@runtime_checkable
class HasBoardWords(Protocol):
    """A game that can tell a remark about its board from any other text."""

    def board_words(self, position: Any) -> tuple[Vocabulary, ...]:
        """Return the public names of its places, companies or cards."""
