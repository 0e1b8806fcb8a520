"""What a command answers, as data. Each front end presents it in its own way."""

from dataclasses import dataclass, field
from datetime import datetime
from enum import StrEnum
from typing import NamedTuple, Self

from bot.parsing.zones import zone_info
from bot.records import Table
from bot.referee.core.match import Match
from bot.referee.core.referee import Report
from bot.referee.moderation.actions import Confirmation
from games.interface import Menu, Subject
from games.refusals import Refusal
from games.text import listed

MOST_CHOICES = 30
MOST_DETAILED = 15
"""How many of a ranked menu's choices get a line each."""


@dataclass(frozen=True)
class Time:
    """A moment. Discord shows it in the reader's own time zone, and plain text in `zone`."""

    moment: int
    zone: str

    def __str__(self) -> str:
        at = datetime.fromtimestamp(self.moment, zone_info(self.zone))
        return f"{at:%a} {at.day} {at:%b %H:%M} {at:%Z}"


@dataclass(frozen=True)
class Link:
    """A link to a table's channel, after the word "in". Plain text leaves out both."""

    table: Table

    def __str__(self) -> str:
        return ""


class Strong(str):
    """Words within a line that stand out, where the front end can show that."""


@dataclass(frozen=True)
class Item:
    """A line of a numbered list."""

    number: int
    text: str
    struck: bool = False

    def __str__(self) -> str:
        return f"{self.number}: {self.text}"


Line = str | Item | tuple[str | Time | Link, ...]
"""Always text and never markup, so it may hold anything that a player typed."""


def plain(line: Line) -> str:
    """Return a line as plain text."""
    return "".join(map(str, line)) if isinstance(line, tuple) else str(line)


class Style(StrEnum):
    """How a block is set. The values are stored in queued mail."""

    TEXT = "text"
    STRESS = "stress"
    QUOTE = "quote"
    SMALL = "small"


class Block(NamedTuple):
    """Some lines in one style."""

    style: Style
    lines: list[Line]


@dataclass(frozen=True)
class Suggestion:
    """A command to run next: a button in Discord, a link in a mail, a printed hint at the terminal."""

    label: str
    command: str
    """Its name, or "" for a move."""
    words: str = ""
    button_words: str = ""
    """What a button sends in place of `words`. It may be tapped much later, so it can name exactly what was meant."""
    button_only: bool = False
    """Mail and the terminal leave it out."""
    beside: bool = False
    """The button's answer is a new message, and does not replace this one."""

    @property
    def line(self) -> str:
        """What a player would type."""
        return f"{self.command} {self.words}".strip()


class PickerOption(NamedTuple):
    """One of a picker's options, with the words that it gives to the picker's command."""

    label: str
    words: str
    detail: str = ""


class Picker(NamedTuple):
    """Many ways to run one command: a select menu in Discord. Elsewhere `hint` says what to type."""

    label: str
    command: str
    options: list[PickerOption]
    hint: str = ""


class Picture(NamedTuple):
    """A picture to draw, of the public view."""

    match: Match
    subject: Subject


class Pending(NamedTuple):
    """A moderator's action that the referee has stored, and that waits to be confirmed."""

    question: Confirmation
    is_campaign: bool = False


@dataclass
class Reply:
    """A command's answer. The methods add to it and return it, so they can be chained."""

    blocks: list[Block] = field(default_factory=list)
    picture: Picture | None = None
    files: dict[str, bytes] = field(default_factory=dict)
    suggestions: list[Suggestion] = field(default_factory=list)
    pickers: list[Picker] = field(default_factory=list)
    confirmation: Suggestion | None = None
    """What goes ahead in spite of the warning in the blocks. See `Context.has_confirmed`."""
    pending: Pending | None = None
    question: Menu | None = None
    """The game's question that the blocks ask."""
    report: Report | None = None
    """What a move, an undo or an order did."""
    position: bool = False
    """Show how the game stands."""
    refusal: Refusal | None = None
    """Why nothing was done. Raise a refusal instead, unless it comes with suggestions or the position."""

    def say(self, *lines: Line) -> Self:
        return self._add(Style.TEXT, lines)

    def stress(self, *lines: Line) -> Self:
        return self._add(Style.STRESS, lines)

    def quote(self, *lines: Line) -> Self:
        return self._add(Style.QUOTE, lines)

    def aside(self, *lines: Line) -> Self:
        """Add lines in small print."""
        return self._add(Style.SMALL, lines)

    def _add(self, style: Style, lines: tuple[Line, ...]) -> Self:
        if kept := [line for line in lines if line]:
            self.blocks.append(Block(style, kept))
        return self

    def suggest(self, *suggestions: Suggestion) -> Self:
        self.suggestions += suggestions
        return self

    def ask(self, menu: Menu, command: str = "", before: str = "") -> Self:
        """Ask a game's question, and suggest each choice as words for `command`, after `before`."""
        self.question = menu
        self.say(f"{menu.question} Reply with its number." if menu.numbered else menu.question)
        if menu.numbered:
            labels = (f"{one.label} ({one.detail})" if one.detail else one.label for one in menu.choices)
            self.quote(*(Item(number, label) for number, label in enumerate(labels, 1)))
        elif menu.ranked:
            first, rest = menu.choices[:MOST_DETAILED], menu.choices[MOST_DETAILED:]
            self.quote(*(f"{one.label}: {one.detail}" for one in first))
            self.say(f"The others are {listed(one.label for one in rest)}." if rest else "")
            return self.suggest(*(Suggestion(one.label, command, before + one.move) for one in first))
        elif len(menu.choices) > MOST_CHOICES:
            self.say(f"The choices are {listed(choice.label for choice in menu.choices)}.")
        return self.suggest(*(Suggestion(one.label, command, before + one.move) for one in menu.choices[:MOST_CHOICES]))

    @property
    def lines_to_type(self) -> list[str]:
        """The suggestions, for a front end that has no buttons."""
        return [one.line for one in self.suggestions if not one.button_only]
