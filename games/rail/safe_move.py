"""What a caretaker does: pass, run best and pay, and the least harm where something must be done."""

from games.rail import rules
from games.rail.actions import Action, Answer, BuyTrain, Discard, Issue, Pass, Pay, Sell, Station
from games.rail.legal import legal_actions
from games.rail.notation.spelling import spelt
from games.rail.shares import POOL
from games.rail.state import Asked, State

RUN_BEST = "run best"


def safe_move(state: State) -> str:
    return RUN_BEST if state.asked == Asked.RUN else spelt(state, _safe_action(state))


def _safe_action(state: State) -> Action:
    for action in (Pass(), Answer(False), Pay("full")):
        if not rules.objection(state, action):
            return action
    return min(legal_actions(state), key=lambda action: _harm(state, action))


def _harm(state: State, action: Action) -> tuple[int, ...]:
    """Rank a forced action by the harm that it does the player, least first."""
    match action:
        case Sell(symbol, count):
            seat, shares = state.awaited, state.companies[symbol].shares
            # A director's sale lowers the price, and may hand the company over.
            handed_over = shares.moved(count, seat, POOL).director != shares.director
            return 0, handed_over, shares.director == seat, count, state.price(symbol)
        case Station((hex, stop)):
            return 0, -state.tile_at(hex).stops[stop].value
        case Discard(train):
            return 0, not state.is_wounded(train), state.face_value(train)
        case BuyTrain(price=price):
            return 0, price
        case Issue(count):
            return 1, count
    return (2,)
