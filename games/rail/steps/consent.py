"""Agreeing to or refusing a deal that another player proposes."""

from typing import Any

from games.rail.actions import Answer
from games.rail.rounds import Decider, Rule, Step
from games.rail.state import Asked, State


def _rule_of_request(state: State) -> Rule[Any]:
    kind, title = type(state.turn.request), state.title
    return title.steps[state.turn.step].rules.get(kind) or title.side_actions[kind]


def _other_side(state: State) -> Decider:
    consent = _rule_of_request(state).consent
    decider = consent and consent.other_side(state, state.turn.request)
    assert decider
    return decider


def _answer(state: State, answer: Answer) -> None:
    turn, request, rule = state.turn, state.turn.request, _rule_of_request(state)
    actor, seat = _other_side(state)
    state.tell("answer", by=actor, seat=seat, agreed=answer.agreed)
    turn.request = None
    if answer.agreed:
        rule.carry_out(state, request)
    elif actor and actor not in turn.refused_by:
        turn.refused_by += (actor,)


CONSENT = Step(
    Asked.CONSENT,
    "agree or refuse",
    {Answer: Rule(_answer, candidates=lambda _: map(Answer, (True, False)))},
    waits=lambda state: state.turn.request is not None,
    decider=_other_side,
)
