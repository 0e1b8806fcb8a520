"""Passing, which most steps allow."""

from collections.abc import Callable

from games.rail.actions import Pass
from games.rail.rounds import Rule, nothing
from games.rail.state import State


def passing(
    carry_out: Callable[[State, Pass], None], objection: Callable[[State, Pass], str | None] = nothing
) -> Rule[Pass]:
    """Make a step's rule for a pass."""
    return Rule(carry_out, objection, lambda _: (Pass(),))


def skip_step(state: State, _: Pass) -> None:
    turn = state.turn
    state.tell("skip", by=turn.operator, seat=turn.seat, step=turn.step, laid=len(turn.laid))
    turn.step_finished = True


SKIP = passing(skip_step)
