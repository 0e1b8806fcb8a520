"""The computer teammate for Legacy."""

from games.capabilities import Advice
from games.pandemic.classic.teammate import order
from games.pandemic.legacy.state import State
from games.pandemic.legacy.story.format import Scar
from games.pandemic.legacy.teammate.actions import actions
from games.pandemic.legacy.teammate.events import openings
from games.pandemic.legacy.teammate.planner import LegacyPlanner
from games.pandemic.position import View
from games.pandemic.state import Asked
from games.pandemic.teammate import decisions
from games.pandemic.teammate.intentions import planner_for

AGREE = Advice("agree", "The proposal looks reasonable, and anybody can still amend it.")

planner_for.register(State, lambda _, view: LegacyPlanner(view))


def advice(view: View[State]) -> Advice:
    """Return one legal move for the view's seat, which must have a decision open."""
    assert view.seat is not None
    match view.state.asked_of(view.seat):
        case Asked.PROPOSAL:
            return AGREE
        case Asked.SCAR:
            return _scar(view.state, view.seat)
        case Asked.ORDER:
            return order(view.state, view.seen)
    return decisions.common_advice(view, LegacyPlanner, openings, actions)


def _scar(state: State, seat: int) -> Advice:
    def handicap(scar: str) -> float:
        traits = state.unlocked.lookup(Scar, scar).traits
        slowness = 4 * traits.slow_treat + 3.5 * traits.slow_share + traits.slow_flight
        return 8 * traits.cure_cards - 9 * traits.actions - 3 * traits.hand_limit + slowness

    scar = min(state.scars_open_to(seat), key=handicap)
    return Advice(f"scar {scar}", f"{state.unlocked.name(scar)} should hinder this character least.")
