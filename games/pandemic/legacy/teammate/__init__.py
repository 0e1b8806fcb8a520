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

AGREE = Advice("agree", "The proposal is a sound one, and anybody who knows better can amend it.")
HANDICAPS = {"actions": -9, "cure_cards": 8, "hand_limit": -3, "slow_treat": 4, "slow_share": 3.5, "slow_flight": 1}
"""What each point of a trait costs its character."""


def advice(view: View[State]) -> Advice:
    """One legal move for the view's seat, which must have a decision open."""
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
        return float(
            sum(cost * getattr(state.unlocked.the(Scar, scar).traits, trait) for trait, cost in HANDICAPS.items())
        )

    scar = min(state.scars_open_to(seat), key=handicap)
    return Advice(f"scar {scar}", f"{state.unlocked.name(scar)} should hinder this character least.")
