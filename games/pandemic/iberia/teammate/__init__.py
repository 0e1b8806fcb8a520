"""The computer teammate for Pandemic Iberia."""

from functools import partial

from games.capabilities import Advice
from games.options import with_defaults
from games.pandemic.decks import CARDS_DRAWN, EPIDEMIC
from games.pandemic.iberia.answers import starting_cities
from games.pandemic.iberia.automatic import PREFERENCES, answer
from games.pandemic.iberia.state import State
from games.pandemic.iberia.teammate.actions import actions, journeys
from games.pandemic.iberia.teammate.edition_state import GRAPH
from games.pandemic.iberia.teammate.events import events
from games.pandemic.iberia.teammate.planner import IberiaPlanner
from games.pandemic.position import View
from games.pandemic.state import Asked
from games.pandemic.teammate import decisions
from games.pandemic.teammate.intentions import planner_for
from games.pandemic.teammate.search import best_plan
from games.pandemic.teammate.search_state import changed

FAVOURITE_ROLES = {
    "politician": "The Politician gathers a colour fastest, by giving from afar and swapping with the discards.",
    "nurse": "The Nurse keeps cubes off a whole region for no action.",
    "doctor": "The Rural Doctor treats two cubes with each action.",
    "sailor": "The Sailor goes from port to port without spending cards.",
    "agronomist": "The Agronomist places purification tokens without spending cards.",
    "railwayman": "The Railwayman builds the railroads that speed everybody up.",
    "scientist": "The Royal Academy Scientist can put off an Epidemic and steer the draw.",
}

planner_for.register(State, lambda _, view: IberiaPlanner(view))


def advice(view: View[State]) -> Advice:
    """One legal move for the view's seat, which must have a decision open."""
    assert view.seat is not None
    state = view.state
    match state.asked_of(view.seat):
        case Asked.ROLE:
            return decisions.role(view, FAVOURITE_ROLES)
        case Asked.TURN | Asked.PAUSE | Asked.DISCARD | Asked.CONSENT:
            return decisions.common_advice(view, IberiaPlanner, events, actions)
        case Asked.START:
            return _start(IberiaPlanner(view))
        case Asked.PREVENT:
            return _prevent(IberiaPlanner(view))
        case Asked.MOBILIZE:
            return _mobilize(IberiaPlanner(view))
        case Asked.ORDER:
            return _order(IberiaPlanner(view), view.seen)
    automatic = answer(
        view, next(ask for ask in state.open_asks if ask.seat == view.seat), with_defaults(PREFERENCES, {})
    )
    assert automatic, "the referee can make every choice about where cubes go"
    return Advice(automatic, "This choice leads to the fewest outbreaks and cubes.")


def _start(planner: IberiaPlanner) -> Advice:
    def worth(city: str) -> float:
        return planner.score(planner.moving(planner.start, planner.seat, GRAPH.number[city]))

    city = max(starting_cities(planner.state, planner.seat), key=worth)
    return Advice(f"start {city}", f"{GRAPH.names[GRAPH.number[city]]} is your best placed city for the first turns.")


def _prevent(planner: IberiaPlanner) -> Advice:
    region = planner.best_prevention(planner.start, planner.start.pawns[planner.seat])
    return Advice(f"prevent {region}", planner.guarding("Your token in", region))


def _mobilize(planner: IberiaPlanner) -> Advice:
    state, start = planner.state, planner.start
    if state.active == planner.seat:
        planner.start = start = start._replace(actions=state.actions)
    moves = journeys(planner, start, start.pawns[planner.seat], passengers=False)
    plan = best_plan(planner, moves, partial(actions, planner))
    if plan and plan[0][1].actions == start.actions:
        return decisions.first_move(planner, plan)
    return Advice("stay", "No free move would leave you better placed.")


def _order(planner: IberiaPlanner, seen: tuple[str, ...]) -> Advice:
    """Advise on the order of the peeked cards. The Scientist draws two, and the next player the third."""
    start, seat = planner.start, planner.seat

    def worth_of_leaving(last: int) -> float:
        hands = start.hands
        for place, card in enumerate(seen):
            drawer = (seat + 1) % len(hands) if place == last else seat
            if card != EPIDEMIC:
                hands = changed(hands, drawer, hands[drawer] | 1 << GRAPH.number[card])
        return planner.score(start._replace(hands=hands))

    places = list(range(len(seen)))
    if len(seen) <= CARDS_DRAWN:
        why = "You will draw both cards, whatever their order."
    else:
        last = seen.index(EPIDEMIC) if EPIDEMIC in seen else max(reversed(places), key=worth_of_leaving)
        places.append(places.pop(last))
        why = "This puts an Epidemic off for a turn." if EPIDEMIC in seen else "You draw the two that suit you best."
    return decisions.ordering(places, why)
