"""How play is structured: a round is a series of turns, a turn is a list of steps, and a step has rules for actions."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Any, Generic, NamedTuple, TypeVar

if TYPE_CHECKING:
    from games.rail.state import State

A = TypeVar("A")


def nothing(*_: object) -> None:
    """Do nothing, or raise no objection."""


def always(_: State) -> bool:
    return True


def never(_: State) -> bool:
    return False


class Decider(NamedTuple):
    """Who must make a decision."""

    actor: str
    """The company or private that it is made for, or "" for a player's own account."""
    seat: int


def whose_turn(state: State) -> Decider:
    return Decider(state.turn.operator, state.turn.seat)


@dataclass(frozen=True)
class Consent(Generic[A]):
    """The agreement that a deal needs before it is carried out."""

    other_side: Callable[[State, A], Decider | None]
    """Who must agree, or None if nobody but the player who proposes it."""
    announce: Callable[[State, A], None]
    """Log the offer."""


@dataclass(frozen=True)
class Rule(Generic[A]):
    """One kind of action: what it does, why it may be illegal, and which of them there are."""

    carry_out: Callable[[State, A], None]
    objection: Callable[[State, A], str | None] = nothing
    candidates: Callable[[State], Iterable[A]] = lambda _: ()
    """Every action that may be legal. Where a price can be chosen, only the lowest is listed."""
    all_legal: bool = False
    """The candidates need no further check."""
    consent: Consent[A] | None = None
    seat: Callable[[State, A], int] | None = None
    """Whose action it is, if that need not be the player who is awaited. Asked only of a legal action."""


Rules = Mapping[type, Rule[Any]]


@dataclass(frozen=True)
class Step:
    """One step of a turn, such as laying track, or a decision that interrupts a turn, such as a discard."""

    name: str
    """One of `Asked`, if it ever waits. It is stored in positions."""
    task: str = ""
    """What is to be done, worded to follow "waiting for Ana to"."""
    rules: Rules = field(default_factory=dict)
    waits: Callable[[State], bool] = always
    """Whether it asks for an action. Tested on coming to it and again after each action."""
    afterwards: Callable[[State], None] = nothing
    """What happens as it ends or is skipped."""
    applies: Callable[[State], bool] = always
    """Whether it is a part of this turn at all."""
    decider: Callable[[State], Decider] = whose_turn


@dataclass(frozen=True)
class Round:
    """A kind of round: how it begins, whose turn is next, the steps of a turn, and what follows it."""

    begin: Callable[[State], None]
    next_turn: Callable[[State], bool]
    """Set up the next turn, or say that there is none."""
    steps: Sequence[Step]
    then: Callable[[State], None]
    """Begin the next round, or end the game."""

    @cached_property
    def _steps_from(self) -> dict[str, Sequence[Step]]:
        return {step.name: self.steps[at:] for at, step in enumerate(self.steps)}

    def advance(self, state: State) -> bool:
        """Move the turn on to the first step that waits or is interrupted. Return False if there is none."""
        turn = state.turn
        for step in self._steps_from.get(turn.step, self.steps):
            if step.applies(state):
                if not turn.step_finished and (state.interrupting or step.waits(state)):
                    turn.step = step.name
                    return True
                step.afterwards(state)
            turn.step_finished = False
        return False
