"""The legal actions in a position, and the one that needs no asking."""

from collections.abc import Iterator
from itertools import islice

from games.rail import actions as act
from games.rail.actions import Action
from games.rail.map_state import network_of
from games.rail.rounds import Rules
from games.rail.routes import can_run
from games.rail.rules import seat_for, takes_side_actions
from games.rail.state import Asked, State


def _legal(state: State, rules: Rules) -> Iterator[Action]:
    for rule in rules.values():
        for action in rule.candidates(state):
            if rule.all_legal or not rule.objection(state, action):
                yield action


def step_actions(state: State) -> Iterator[Action]:
    """Yield the legal actions of the step that play is waiting at. In a discard, they can be several players'."""
    return _legal(state, state.step.rules)


def side_actions(state: State, seat: int | None = None) -> Iterator[Action]:
    """Yield the legal actions that are open beside that step, for one seat or for all."""
    if takes_side_actions(state):
        beside = {kind: rule for kind, rule in state.title.side_actions.items() if kind not in state.step.rules}
        yield from (action for action in _legal(state, beside) if seat is None or seat == seat_for(state, action))


def legal_actions(state: State) -> Iterator[Action]:
    """Yield the awaited player's legal actions, side actions included.

    Bids and offers come at their lowest price only, routes are not listed, and a discard is the asked company's.
    """
    yield from (action for action in step_actions(state) if not _is_anothers_discard(state, action))
    yield from side_actions(state, state.awaited)


def _is_anothers_discard(state: State, action: Action) -> bool:
    return isinstance(action, act.Discard) and action.train not in state.companies[state.actor].trains


def forced_action(state: State) -> Action | None:
    """Return what must happen, if there is nothing to decide."""
    if state.asked == Asked.RUN:
        trains = [state.runner(train) for train in state.operating.trains]
        return None if can_run(network_of(state, state.actor), trains) else act.Run(())
    if state.asked == Asked.DISCARD:
        first, *others = state.companies[state.actor].trains
        return act.Discard(first) if all(train.name == first.name for train in others) else None
    actions = list(islice(legal_actions(state), 2))
    return actions[0] if len(actions) == 1 else None
