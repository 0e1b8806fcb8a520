"""Guided games: a prepared deal and a script of steps, played on a game's real rules.

A learner's move is judged by the position that it leads to, however it was worded or tapped. Any other move is taken
back, so a step's number is all that has to be remembered.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from random import Random
from typing import Any, NamedTuple, Protocol, TypeVar, runtime_checkable

from games.chance import Shuffler
from games.interface import AnyGame, Line, LogEvent, Menu, Outcome
from games.options import with_defaults
from games.refusals import Refusal

T = TypeVar("T")

NAMES = ("You", "Partner")
LEARNER, PARTNER = 0, 1
THE_REST = "*"
Stack = Sequence[str]
"""How one shuffle comes out, from the top. `THE_REST` stands for the cards not named, which otherwise go last."""


class StackedShuffles:
    """A `Chance` whose shuffles come out as the stacks say, one stack for each, and always the same way."""

    def __init__(self, stacks: Iterable[Stack]) -> None:
        self._stacks = iter(stacks)

    def shuffled(self, items: Sequence[T]) -> list[T]:
        stack: list[object] = [*next(self._stacks, ()), THE_REST]
        mixed = Shuffler(Random(0)).shuffled(items)
        return sorted(mixed, key=lambda item: stack.index(item if item in stack else THE_REST))


@dataclass(frozen=True)
class Step:
    """One screen of a guided game: what it explains, what it asks for, and the moves that do that."""

    lesson: str
    text: str
    task: str
    moves: str
    """Separated by semicolons. The learner is asked for one move at a time."""
    seat: int = LEARNER
    stacks: tuple[Stack, ...] = ()
    whole_map: bool = False
    """The text is about a place far from the learner's pawn, so a close-up would not show it."""


@dataclass(frozen=True)
class Tutorial:
    """The script of a guided game for the learner and one partner."""

    deal: tuple[Stack, ...]
    steps: tuple[Step, ...]
    closing: str
    comparable: Callable[[Any], object]
    """Returns a position without its bookkeeping, so that two ways to the same result compare equal."""
    opening: tuple[tuple[int, str], ...] = ()
    """The seats and moves that finish the set-up."""


@runtime_checkable
class HasTutorial(Protocol):
    """A game that can be learnt by playing it."""

    tutorial: Tutorial


def _play(game: AnyGame, position: Any, seat: int, move: str, stacks: Iterable[Stack] = ()) -> Outcome[Any]:
    """Play a move, and then every answer that the default preferences give."""
    chance, preferences = StackedShuffles(stacks), [with_defaults(game.preferences, {})] * len(NAMES)
    first = game.play(position, seat, move, NAMES, chance)
    position, events, revealed = first.position, list(first.log_events), first.revealed
    while due := game.automatic(position, preferences):
        answer = game.play(position, *due, NAMES, chance)
        events += [{**event, "automatic": True} for event in answer.log_events[:1]] + list(answer.log_events[1:])
        position, revealed = answer.position, revealed or answer.revealed
    return Outcome(position, first.move, tuple(events), revealed)


def _play_line(game: AnyGame, position: Any, seat: int, line: str, stacks: Sequence[Stack]) -> Outcome[Any]:
    """Play moves that are separated by semicolons."""
    events: tuple[LogEvent, ...] = ()
    revealed = False
    for move in line.split(";"):
        outcome = _play(game, position, seat, move, stacks)
        position, events, revealed = outcome.position, events + outcome.log_events, revealed or outcome.revealed
    return Outcome(position, line, events, revealed)


class _Moment(NamedTuple):
    """The position before a step, with the log events of the step that led to it."""

    position: Any
    events: tuple[LogEvent, ...]


@cache
def _moments(game: AnyGame, tutorial: Tutorial) -> list[_Moment]:
    """Play the script through, and return the moment before each step and after the last."""
    position = game.set_up(len(NAMES), with_defaults(game.options, {}), StackedShuffles(tutorial.deal)).position
    for seat, move in tutorial.opening:
        position = _play(game, position, seat, move).position
    moments = [_Moment(position, ())]
    for step in tutorial.steps:
        outcome = _play_line(game, moments[-1].position, step.seat, step.moves, step.stacks)
        moments.append(_Moment(outcome.position, outcome.log_events))
    return moments


@dataclass(frozen=True)
class GuidedGame:
    """A guided game at one of its steps, which are numbered from 0."""

    game: AnyGame
    number: int = 0

    def __post_init__(self) -> None:
        if not 0 <= self.number <= len(self.tutorial.steps):
            raise Refusal("The guided game has no such step. Start it again.")

    @property
    def tutorial(self) -> Tutorial:
        if not isinstance(self.game, HasTutorial):
            raise Refusal(f"{self.game.title} has no guided game.")
        return self.game.tutorial

    @property
    def step(self) -> Step | None:
        """The step to play, or None at the end."""
        return next(iter(self.tutorial.steps[self.number :]), None)

    @property
    def lessons(self) -> dict[str, int]:
        """Each lesson, with the number of its first step."""
        titles = [step.lesson for step in self.tutorial.steps]
        return {title: titles.index(title) for title in titles}

    @property
    def heading(self) -> str:
        if not self.step:
            return f"{self.game.title}: you have finished the guided game"
        place = list(self.lessons).index(self.step.lesson) + 1
        return f"{self.game.title}, lesson {place} of {len(self.lessons)}: {self.step.lesson}"

    @property
    def position(self) -> Any:
        return _moments(self.game, self.tutorial)[self.number].position

    def narration(self, since: int) -> list[Line]:
        """Return what has happened from the start of an earlier step until now."""
        moments = _moments(self.game, self.tutorial)[since + 1 : self.number + 1]
        return self.game.narrate([event for moment in moments for event in moment.events], NAMES)

    def briefing(self) -> list[str]:
        """Return what the learner's panel would say in a real game."""
        own = [one.detail for one in self.game.decisions(self.position, NAMES) if one.seat == LEARNER]
        return [*self.game.briefing(self.game.view(self.position, LEARNER), NAMES), *own]

    def menu(self, so_far: str = "") -> Menu | None:
        return self.game.menu(self.game.view(self.position, LEARNER), so_far, NAMES)

    def skipped(self) -> "GuidedGame":
        """Return the game once this step has been played as the script has it."""
        return GuidedGame(self.game, self.number + 1)

    def after(self, move: str) -> "GuidedGame":
        """Return the game after the learner's move, which may do several steps at once, or raise a Refusal."""
        if not self.step:
            raise Refusal("The guided game is over.")
        outcome = _play_line(self.game, self.position, LEARNER, move, self.step.stacks)
        comparable = self.tutorial.comparable
        for number, moment in enumerate(_moments(self.game, self.tutorial)):
            if number > self.number and comparable(moment.position) == comparable(outcome.position):
                return GuidedGame(self.game, number)
        told = [] if outcome.revealed else [line.text for line in self.game.narrate(outcome.log_events, NAMES)]
        raise Refusal(" ".join([*told, "That is legal, but this lesson needs something else, so I took it back."]))
