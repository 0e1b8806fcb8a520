"""What a caretaker does: pass, run best and pay, and the least harm where something must be done."""

from games.rail import rules
from games.rail.actions import BANK, Action, Answer, Bid, BuyTrain, Discard, Issue, Par, Pass, Pay, Sell, Station
from games.rail.legal import legal_actions
from games.rail.notation.spelling import spelt
from games.rail.shares import POOL
from games.rail.state import Asked, Stage, State
from games.rail.steps.forced_purchase import shortfall
from games.rail.steps.waterfall import committed, front, list_price

RUN_BEST = "run best"


def safe_move(state: State) -> str:
    return RUN_BEST if state.asked == Asked.RUN else spelt(state, safe_action(state))


def safe_action(state: State) -> Action:
    """Choose the caretaker's action, at any step but the run."""
    if state.asked == Asked.WATERFALL and _auction_would_stall(state):
        return Bid(front(state), list_price(state, front(state)))
    for action in (Pass(), Answer(False), Pay("full")):
        if not rules.objection(state, action):
            return action
    own = (one for one in legal_actions(state) if type(one) in state.step.rules and not rules.needs_consent(state, one))
    return min(own, key=lambda action: _harm(state, action))


def _auction_would_stall(state: State) -> bool:
    """Whether the others have passed, and this is the last player who could buy a private that never gets cheaper."""
    private = front(state)
    if not state.owners:
        return False
    yet_to_pass = state.seats_from(state.awaited)[: state.players - state.passes]
    able = [seat for seat in yet_to_pass if state.cash[seat] - committed(state, seat) >= list_price(state, private)]
    return able == [state.awaited]


def _harm(state: State, action: Action) -> tuple[int, ...]:
    """Rank a forced action by the harm that it does the player, least first."""
    match action:
        case Sell(symbol, count):
            seat, shares, price = state.awaited, state.companies[symbol].shares, state.price(symbol)
            handed_over = shares.moved(count, seat, POOL).director != shares.director
            if state.stage == Stage.STOCK:
                return 0, handed_over, shares.director == seat, count, price
            # Each sale lowers the price, so small sales could end in a bankruptcy that one large sale avoids.
            too_little = count * price < shortfall(state)
            return 1, too_little, -count if too_little else 0, handed_over, shares.director == seat, count, price
        case Station((hex, stop)):
            return 0, -state.tile_at(hex).stops[stop].value
        case Discard(train):
            return 0, not state.is_wounded(train), state.face_value(train)
        case BuyTrain(seller=seller, price=price):
            # Taking another of the player's companies' trains only moves the need, but is better than bankruptcy.
            return 0 if seller in (BANK, POOL) else 2, price
        case Par(price=price):
            return 0, price
        case Issue(count):
            return 1, count
    return (3,)
