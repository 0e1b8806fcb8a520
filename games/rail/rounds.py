"""A round is a series of turns, and a turn is a list of steps."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

State = TypeVar("State")


@dataclass(frozen=True)
class Step(Generic[State]):
    """One step of a turn, such as laying track."""

    name: str
    waits: Callable[[State], bool] = lambda _: True
    """Whether it asks for an action. Tested on coming to it and again after each action."""
    afterwards: Callable[[State], None] = lambda _: None
    """What happens as it ends or is skipped."""


@dataclass(frozen=True)
class Round(Generic[State]):
    """A kind of round: how it begins, whose turn is next, and the steps of a turn."""

    begin: Callable[[State], None]
    next_turn: Callable[[State], bool]
    """Set up the next turn, or say that there is none."""
    steps: Callable[[State], Sequence[Step[State]]]
    """The steps of the present turn."""
    cut_short: Callable[[State], bool] = lambda _: False

    def go_on(self, state: State, step: str, finished: bool) -> str | None:
        """Advance from a step, or from "" at the start of a turn, and return the next that waits.

        None ends the turn.
        """
        steps = self.steps(state)
        at = next((at for at, known in enumerate(steps) if known.name == step), 0)
        for current in steps[at:]:
            if self.cut_short(state):
                break
            if not finished and current.waits(state):
                return current.name
            current.afterwards(state)
            finished = False
        return None
