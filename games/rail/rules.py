"""`perform`, which every action goes through, and the questions that can be asked of an action beforehand."""

from typing import Any

from games.rail.actions import Action, Deal, Pass
from games.rail.map_state import mark_moved
from games.rail.round_order import carry_on
from games.rail.rounds import Rule
from games.rail.state import Stage, State
from games.refusals import IllegalMove


def task(state: State) -> str:
    """Say what the awaited player must do, worded to follow "waiting for Ana to"."""
    return state.step.task + (f" for {state.actor}" if state.actor else "")


def takes_side_actions(state: State) -> bool:
    """Whether side actions are open. An offer must be answered as it stands, so they wait for the answer."""
    return state.stage != Stage.OVER and not state.turn.request


def _rule_for(state: State, action: Action) -> Rule[Any] | None:
    rule = state.step.rules.get(type(action))
    return rule or (state.title.side_actions.get(type(action)) if takes_side_actions(state) else None)


def _not_now(state: State) -> str:
    if state.stage == Stage.OVER:
        return "The game is over."
    return f"That is not possible now. The next thing is to {task(state)}."


def objection(state: State, action: Action) -> str | None:
    """Say why an action is illegal now, if it is. `seat_for` says who may make a legal one."""
    rule = _rule_for(state, action)
    return rule.objection(state, action) if rule else _not_now(state)


def seat_for(state: State, action: Action) -> int:
    """Return whose action it is. Unless it is legal and can be made out of turn, that is the awaited player."""
    rule = _rule_for(state, action)
    return rule.seat(state, action) if rule and rule.seat and not rule.objection(state, action) else state.awaited


def needs_consent(state: State, action: Action) -> bool:
    """Whether a legal action would only be an offer, for another player to answer."""
    rule = _rule_for(state, action)
    return bool(rule and rule.consent and rule.consent.other_side(state, action))


def perform(state: State, action: Action) -> None:
    """Change the state by one action, or raise IllegalMove and leave it as it was."""
    if not (rule := _rule_for(state, action)):
        raise IllegalMove(_not_now(state))
    if why := rule.objection(state, action):
        raise IllegalMove(why)
    if not (rule.seat or isinstance(action, Pass)):  # most passes are made for a player who never saw the map
        mark_moved(state)
    if rule.consent and rule.consent.other_side(state, action):
        assert isinstance(action, Deal)
        rule.consent.announce(state, action)
        state.turn.request = action
    else:
        if state.stage == Stage.OPERATING and state.title.side_actions and not (rule.seat or state.turn.request):
            state.turn.acted = True  # some side actions are open only until the company acts
        rule.carry_out(state, action)
    state.actions += 1
    carry_on(state)
