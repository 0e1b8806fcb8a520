"""The actions that are made without asking: forced ones, and passes where there is next to nothing to decide."""

from collections.abc import Sequence

from games.interface import Preferences
from games.options import Option
from games.rail.abilities import ExchangesForShare, LaysTiles, When
from games.rail.actions import Action, Bankrupt, BuyPrivate, Exchange, Pass, PrivateLay
from games.rail.legal import forced_action, legal_actions
from games.rail.rules import needs_consent, objection
from games.rail.state import Asked, State

STEPS = Option(
    "steps",
    "18xx steps with little to decide",
    {"skip": "such as only an offer for a rival's private", "ask": "stop wherever I could do more than pass"},
)
PREFERENCES = (STEPS,)


def automatic_action(state: State, preferences: Sequence[Preferences]) -> Action | None:
    """Return the action to make for the awaited player without asking, if there is one."""
    if _is_empty_wait(state) and preferences[state.awaited].get(STEPS.key, STEPS.default) == "skip":
        return Pass()
    action = forced_action(state)
    return None if action == Bankrupt() else action  # it ends the game, so the player must say it


def _is_empty_wait(state: State) -> bool:
    """Whether the step stays open only for actions on privates that are seldom wanted, or could be made earlier."""
    asked = state.asked
    if asked == Asked.TRACK and not state.turn.laid:
        can_exchange = any(owner == state.awaited for _, owner, _ in state.powers(ExchangesForShare))
        return can_exchange and all(isinstance(action, Pass | Exchange) for action in legal_actions(state))
    may_be_empty = asked in (Asked.STOCK, Asked.PRIVATES, Asked.TRACK)
    if not (state.title.side_actions and may_be_empty) or objection(state, Pass()):
        return False
    return not any(_is_worth_a_wait(state, action) for action in legal_actions(state))


def _is_worth_a_wait(state: State, action: Action) -> bool:
    match action:
        case Pass():
            return False
        case BuyPrivate():
            # A president's sale to their own company often takes whatever the trains have left.
            return state.asked == Asked.PRIVATES and not needs_consent(state, action)
        case PrivateLay(private=private):
            power = state.title.privates[private].ability(LaysTiles)
            return bool(power and power.when == When.TRACK_STEP)
        case Exchange():
            return state.asked == Asked.STOCK and not state.turn.acted
    return True
