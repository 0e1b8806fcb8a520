"""What a game must answer. The referee and the front ends know games through this alone."""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from games.chance import Chance
from games.options import Option
from games.refusals import Refusal
from games.vocabulary import plain_words

Position = TypeVar("Position")
View = TypeVar("View")

Names = Sequence[str]
"""What to call each seat. Used to read moves and write text, and never kept in a position."""
LogEvent = dict[str, Any]
"""One public fact for the log, as JSON: a `kind` and its details.

When it is told, the first fact of a move that its player did not make has one more key, which says who did:
`automatic`, `computer`, `caretaker`, `lapsed` or `moderator`.
"""
Preferences = Mapping[str, str]
Subject = Hashable
"""Which picture to draw, in terms that only a game and its renderer know. "" is the board.

Plain values only, since it is copied to the process that draws.
"""


@dataclass(frozen=True)
class Choice:
    """One way to go on with a half-made move."""

    move: str
    """The move so far, with this choice added."""
    label: str
    detail: str = ""
    closes_undo: bool = False
    declines: bool = False
    """It goes without an optional word: "Travel alone"."""

    @property
    def note(self) -> str:
        """What to show after the move, where a list has no room for labels."""
        unsaid = (
            self.label if plain_words(self.label) != plain_words(self.move.split()[-1]) and " " in self.move else ""
        )
        return ", ".join(filter(None, (unsaid, self.detail, "no undo" * self.closes_undo)))


@dataclass(frozen=True)
class Menu:
    question: str
    choices: tuple[Choice, ...]
    so_far: str = ""
    picture: Subject = ""
    """By default, the game's `picture`."""
    numbered: bool = False
    """The picture numbers the choices from 1, and a number can be typed for one."""


class Unfinished(Refusal):
    """The move is legal so far and needs another word."""

    def __init__(self, message: str, menu: Menu) -> None:
        super().__init__(message)
        self.menu = menu


@dataclass(frozen=True)
class Decision:
    """Something that play is waiting for. A seat has at most one at a time."""

    seat: int
    key: str
    """Short, alphanumeric, kept while the decision stays open and never reused. Seats may share one."""
    headline: str
    """Follows the player's name: "your turn"."""
    detail: str
    task: str
    """Follows "waiting for Ana to": "take a turn"."""
    quick_answers: tuple[Choice, ...] = ()
    """Moves, or the starts of moves, that deserve a button on the public message."""
    turn: int = 0
    """Changes when one turn ends and another begins, even for the same seat."""
    actor: str = ""
    """What the seat is acting for, such as a company. A line runs on into a new turn only if it names this."""
    occasion: str = ""
    """The kind of turn that this is part of, for which moves can be queued: "MZA's turn". An interruption has none."""
    lapses_to: str = ""
    """The move that is made for the seat once the table's set time has passed, whether or not it has deadlines."""
    secret: bool = False
    """Its choices show what only this seat may know."""
    consent: bool = False
    """It asks the seat to accept a proposal, so it may lapse only after its player was pinged and reminded.

    Its key changes when the proposal is amended, and everybody but the amender is then to be pinged.
    """
    amendment: str = ""
    """Sentences for this seat alone: what others changed since it last agreed, and whether it must answer."""


@dataclass(frozen=True)
class Outcome(Generic[Position]):
    position: Position
    move: str
    """The move in its standard spelling, which needs no player's name and gives away no secret."""
    happenings: tuple[LogEvent, ...]
    revealed: bool
    """Somebody has seen something that was hidden, so there is no going back."""


@dataclass(frozen=True)
class Result:
    scores: tuple[int, ...]
    summary: str
    won: bool | None = None
    """Whether the team won, in a cooperative game."""


@dataclass(frozen=True)
class Line:
    """Plain text, with no markup. A front end may stress an urgent line."""

    text: str
    urgent: bool = False
    lasting: bool = False
    """It matters beyond this turn, as a new rule does, so it is the last to be cut for want of room."""
    routine: tuple[str, str] | None = None
    """Who and what, where it says so little that a run of the same can share a line: ("Ana", "passed")."""


@dataclass(frozen=True)
class Topic:
    """An entry for /rules."""

    title: str
    text: str
    aliases: tuple[str, ...] = ()


class Game(ABC, Generic[Position, View]):
    """A game's rules. No method changes the position that it is given."""

    name: str
    title: str
    players: range
    options: tuple[Option, ...]
    preferences: tuple[Option, ...]
    topics: tuple[Topic, ...]
    """The first is the overview."""
    example: str
    """A line of moves, to show the notation."""
    cooperative = False
    """Players share a result and their hands are open, so they may try and propose moves for each other."""

    @abstractmethod
    def set_up(self, players: int, options: Mapping[str, str], chance: Chance) -> Outcome[Position]: ...

    @abstractmethod
    def decisions(self, position: Position, names: Names) -> tuple[Decision, ...]:
        """Who must decide what. Empty only when the game is over."""

    @abstractmethod
    def stage(self, position: Position) -> str:
        """Such as "Turn 4". A seat that is still awaited when the stage changes is called afresh."""

    @abstractmethod
    def play(self, position: Position, seat: int, move: str, names: Names, chance: Chance) -> Outcome[Position]:
        """Make one move, or raise a Refusal."""

    def stop(self, position: Position) -> Outcome[Position]:
        """End the game early and score it as it stands. It is not a move that any player can make."""
        raise Refusal(f"A game of {self.title} cannot be scored before its end.")

    @abstractmethod
    def automatic(self, position: Position, preferences: Sequence[Preferences]) -> tuple[int, str] | None:
        """A seat and a move that nobody need be asked for."""

    @abstractmethod
    def view(self, position: Position, seat: int | None) -> View:
        """What this seat may know or, for None, what everybody may."""

    @abstractmethod
    def menu(self, view: View, so_far: str, names: Names) -> Menu | None:
        """The next choices for the view's seat, or None if the move is whole. Every choice leads to a legal move.

        A seat that may do nothing, on or off its turn, gets an empty first menu. Illegal words raise a Refusal.
        """

    @abstractmethod
    def safe_move(self, view: View) -> str:
        """For an awaited seat whose player is absent or out of time: the move that commits it to least."""

    def picture(self, view: View) -> Subject:
        """The one that the next decision needs."""
        return ""

    def topics_in(self, position: Position) -> tuple[Topic, ...]:
        """The rules as they stand in one game."""
        return self.topics

    @abstractmethod
    def briefing(self, view: View, names: Names) -> list[str]:
        """What a player needs beside the picture to decide: a hand, holdings, secrets."""

    @abstractmethod
    def narrate(self, happenings: Sequence[LogEvent], names: Names) -> list[Line]: ...

    @abstractmethod
    def result(self, position: Position, names: Names = ()) -> Result | None: ...

    @abstractmethod
    def to_json(self, position: Position) -> dict[str, Any]:
        """With a `format` number. `from_json` must go on reading every format that was ever released."""

    @abstractmethod
    def from_json(self, stored: Mapping[str, Any]) -> Position: ...


AnyGame = Game[Any, Any]


def seat_word(seat: int) -> str:
    """How every game's notation can name a seat, whoever sits there."""
    return f"p{seat + 1}"


def placeholder_names(players: int) -> list[str]:
    return [f"Player {seat + 1}" for seat in range(players)]
