"""The `Game` interface that every game implements, and the values that cross it.

To add a game, subclass `Game`, list it in `games.registry`, and give it a `Renderer` in `renderer.registry`. The
referee and the front ends know games only through `Game` and the optional protocols in `games.capabilities`.

- A *seat* is a player's number, from 0.
- A *position* is the whole state of a game, hidden cards included. A *view* is the part that one seat may know.
- A *move* is text in the game's notation, such as "buy RP". Buttons and typing both come down to it.
"""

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
"""One public fact for the log, as JSON: a `kind` and its details. It is stored, so old kinds must stay readable.

If a move was not made by its player, the referee adds a key to its first event before `Game.narrate` sees it:
`automatic`, `computer`, `caretaker`, `lapsed` or `moderator`.
"""
EXPLAIN = "explain"
"""The referee adds this key to a log event whose `Game.rule_to_explain` is new to somebody at the table."""
Preferences = Mapping[str, str]
"""One player's value for each of `Game.preferences`, by key."""
Subject = Hashable
"""Which picture to draw, in terms that only a game and its renderer know. "" is the board.

Plain values only, since it is copied to the process that draws.
"""


@dataclass(frozen=True)
class Choice:
    """One entry of a menu: a way to begin, continue or finish a move."""

    move: str
    """The move so far, with this choice added."""
    label: str
    detail: str = ""
    closes_undo: bool = False
    """The move cannot be taken back, as when it draws a card."""
    declines: bool = False
    """It leaves out an optional part of the move, as "Travel alone" does."""

    @property
    def note(self) -> str:
        """What to show after the move, where a list has no room for labels."""
        adds_something = " " in self.move and plain_words(self.label) != plain_words(self.move.split()[-1])
        parts = (self.label if adds_something else "", self.detail, "no undo" if self.closes_undo else "")
        return ", ".join(filter(None, parts))


@dataclass(frozen=True)
class Menu:
    """A question about the move `so_far`, with its legal answers."""

    question: str
    choices: tuple[Choice, ...]
    so_far: str = ""
    picture: Subject = ""
    """The picture to show with it. If empty, `Game.picture` chooses."""
    numbered: bool = False
    """The picture numbers the choices from 1, and a number can be typed for one."""
    ranked: bool = False
    """The choices that matter most come first, so their names are in no order."""


class Unfinished(Refusal):
    """Raised for a move that is legal so far but needs another word. Its menu offers the possible ones."""

    def __init__(self, message: str, menu: Menu) -> None:
        super().__init__(message)
        self.menu = menu


@dataclass(frozen=True)
class Decision:
    """Something that play is waiting for. A seat has at most one at a time."""

    seat: int
    key: str
    """Identifies it, so that an old button or a late mail is refused.

    Short and alphanumeric, the same while the decision stays open, and never reused. Seats may share one.
    """
    headline: str
    """The turn message's title, which follows the player's name: "your turn"."""
    detail: str
    task: str
    """What the seat must do, worded to follow "waiting for Ana to": "take a turn"."""
    quick_answers: tuple[Choice, ...] = ()
    """Moves, or the starts of moves, that deserve a button on the public message."""
    turn: int = 0
    """Changes when one turn ends and another begins, even for the same seat."""
    actor: str = ""
    """The company that the seat acts for, if any. A line of moves carries on into a new turn only if it names it."""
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
    """The result of a move or of the set-up: the new position, and what to log."""

    position: Position
    move: str
    """The move in its standard spelling, which needs no player's name and gives away no secret."""
    log_events: tuple[LogEvent, ...]
    revealed: bool
    """Somebody has seen something that was hidden, so the move cannot be undone."""


@dataclass(frozen=True)
class Result:
    """How a finished game came out: a score for each seat, and a sentence for the players."""

    scores: tuple[int, ...]
    summary: str
    won: bool | None = None
    """Whether the team won, in a cooperative game."""


@dataclass(frozen=True)
class Line:
    """One line of narration, in plain text with no markup. A front end may stress an urgent one."""

    text: str
    urgent: bool = False
    lasting: bool = False
    """It matters beyond this turn, as a new rule does, so it is the last to be cut for want of room."""
    routine: tuple[str, str] | None = None
    """Who did what, if it is so minor that several in a row may be merged into one line: ("Ana", "passed")."""
    player: str = ""
    """The name of the player whose action it tells, if it tells one."""


@dataclass(frozen=True)
class Topic:
    """An entry for /rules."""

    title: str
    text: str
    aliases: tuple[str, ...] = ()


class Game(ABC, Generic[Position, View]):
    """A game's rules, as one stateless object that serves every table.

    Methods are pure: they use no clock, storage or randomness but `Chance`, and never change the position that they are
    given. Anything a player cannot have raises a `Refusal`, written for that player. Any other exception is a bug.
    """

    name: str
    """The short name that players type and the database stores, such as "iberia". It must never change."""
    title: str
    players: range
    length: str
    """Roughly how long a game takes at a move or two a day, such as "1 to 3 weeks"."""
    options: tuple[Option, ...]
    """The settings that a table chooses before it starts."""
    preferences: tuple[Option, ...]
    """The settings that each player chooses for themselves, which `automatic` follows."""
    topics: tuple[Topic, ...]
    """The entries for /rules. The first is the overview."""
    example: str
    """A line of moves, to show the notation."""
    cooperative = False
    """Players share a result and their hands are open, so they may try and propose moves for each other."""

    @abstractmethod
    def set_up(self, players: int, options: Mapping[str, str], chance: Chance) -> Outcome[Position]:
        """Return the opening position. `options` has a value for every option, and `chance` does all shuffling."""

    @abstractmethod
    def decisions(self, position: Position, names: Names) -> tuple[Decision, ...]:
        """Return who must decide what. It is empty only when the game is over."""

    @abstractmethod
    def stage(self, position: Position) -> str:
        """Name the part of the game, such as "Turn 4".

        When it changes, a seat that is still awaited is pinged again. It heads a round of the log, so play never
        comes back to an earlier name.
        """

    @abstractmethod
    def play(self, position: Position, seat: int, move: str, names: Names, chance: Chance) -> Outcome[Position]:
        """Make one move, or raise a Refusal, which is `Unfinished` if the move needs another word.

        Any seat may be passed in, so check whose turn it is. The outcome's `move` must replay to the same position.
        """

    def stop(self, position: Position) -> Outcome[Position]:
        """End the game early and score it as it stands. It is not a move that any player can make."""
        raise Refusal(f"A game of {self.title} cannot be scored before its end.")

    @abstractmethod
    def automatic(self, position: Position, preferences: Sequence[Preferences]) -> tuple[int, str] | None:
        """Return a seat and a move to play without asking, because it is forced or the player's preferences say so."""

    @abstractmethod
    def view(self, position: Position, seat: int | None) -> View:
        """Return what this seat may know or, for None, what everybody may. Menus and pictures see nothing else."""

    @abstractmethod
    def menu(self, view: View, so_far: str, names: Names) -> Menu | None:
        """Return the choices that follow the words `so_far` for the view's seat, or None if the move is complete.

        Every choice must lead to a legal move. A seat with nothing to do gets an empty first menu. Illegal words raise
        a Refusal.
        """

    @abstractmethod
    def safe_move(self, view: View) -> str:
        """Return the legal move that commits the view's seat to least, for when its player is absent or out of time."""

    def picture(self, view: View) -> Subject:
        """Return the subject of the picture that best helps with the next decision."""
        return ""

    def topics_in(self, position: Position) -> tuple[Topic, ...]:
        """Return the entries for /rules in one game, for a game whose rules change as it is played."""
        return self.topics

    @abstractmethod
    def briefing(self, view: View, names: Names) -> list[str]:
        """Return the lines that a player needs beside the picture to decide: a hand, holdings, secrets."""

    @abstractmethod
    def narrate(self, log_events: Sequence[LogEvent], names: Names) -> list[Line]:
        """Turn logged events, of one move or several, into lines for everybody to read."""

    @abstractmethod
    def result(self, position: Position, names: Names = ()) -> Result | None:
        """Return how the game came out, or None while it goes on. Without `names`, the summary uses placeholders."""

    def rule_to_explain(self, event: LogEvent) -> str:
        """Name the rule that a player should be told when they first meet such an event, if any. The name is stored."""
        return ""

    def recap(self, position: Position, names: Names) -> list[str]:
        """Return a few short public lines to follow a finished game's result, such as its turning points."""
        return []

    def companies_in(self, events: Sequence[LogEvent]) -> list[str]:
        """Return the companies that logged events concern, once each. One that acts in the first event comes first."""
        return []

    @abstractmethod
    def to_json(self, position: Position) -> dict[str, Any]:
        """Return the position as JSON, with a `format` number."""

    @abstractmethod
    def from_json(self, stored: Mapping[str, Any]) -> Position:
        """Rebuild a stored position. It must go on reading every format that was ever released."""


AnyGame = Game[Any, Any]


def seat_word(seat: int) -> str:
    """Return the word that names a seat in every game's notation, whoever sits there: "p1" for seat 0."""
    return f"p{seat + 1}"


def placeholder_names(players: int) -> list[str]:
    return [f"Player {seat + 1}" for seat in range(players)]
