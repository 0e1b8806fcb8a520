"""The computer teammate for Pandemic."""

from games.capabilities import Advice
from games.pandemic.board import FULL_CITY
from games.pandemic.classic.state import State
from games.pandemic.classic.teammate.actions import actions
from games.pandemic.classic.teammate.events import events
from games.pandemic.classic.teammate.planner import ClassicPlanner
from games.pandemic.position import View
from games.pandemic.state import Asked
from games.pandemic.teammate import decisions
from games.pandemic.teammate.intentions import planner_for

FAVOURITE_ROLES = {
    "scientist": "The Scientist needs only 4 cards for each cure.",
    "researcher": "The Researcher can hand over any City card, which speeds every cure.",
    "medic": "The Medic clears a colour from a city in one action.",
    "quarantine": "The Quarantine Specialist keeps cubes off several cities for no action.",
    "dispatcher": "The Dispatcher brings pawns together to share cards.",
    "operations": "The Operations Expert builds research stations without spending cards.",
    "planner": "The Contingency Planner gets a second use out of Events.",
}

planner_for.register(State, lambda _, view: ClassicPlanner(view))


def advice(view: View[State]) -> Advice:
    """One legal move for the view's seat, which must have a decision open."""
    assert view.seat is not None
    match view.state.asked_of(view.seat):
        case Asked.ROLE:
            return decisions.role(view, FAVOURITE_ROLES)
        case Asked.ORDER:
            return order(view.state, view.seen)
    return decisions.common_advice(view, ClassicPlanner, events, actions)


def order(state: State, seen: tuple[str, ...]) -> Advice:
    def harm_at(place: int) -> tuple[int, int]:
        """By the city's cubes, and then by the full cities beside it."""
        city = seen[place]
        colour = state.box.cities[city].colour
        if city in state.protectors(colour):
            return -1, 0
        cubes = state.cubes[colour]
        return cubes.get(city, 0), sum(cubes.get(other) == FULL_CITY for other in state.box.linked[city])

    places = sorted(range(len(seen)), key=harm_at)
    why = f"The cards that would do least harm go first, and {state.box.card_name(seen[places[-1]])} goes last."
    return decisions.ordering(places, why)
