"""Advice on the decisions that every Pandemic game has."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Any, TypeVar

from games.capabilities import Advice
from games.pandemic.position import View
from games.pandemic.state import Asked
from games.pandemic.teammate.distances import members
from games.pandemic.teammate.intentions import outline
from games.pandemic.teammate.planner import Planner
from games.pandemic.teammate.reasons import reason
from games.pandemic.teammate.search import Actions, Plan, best_plan
from games.pandemic.teammate.search_state import Extra, SearchState, Step

AnyPlanner = TypeVar("AnyPlanner", bound=Planner[Any])

CONSENT = Advice("agree", "Agreeing lets your teammate go on with their plan.")
CARRY_ON = Advice("carry-on", "Your Events should do more good later.")


def first_move(planner: Planner[Extra], plan: Plan[Extra]) -> Advice:
    """Advise a plan's first move, with its purpose and, if more follows, the whole plan."""
    whole = f" The plan for this turn: {outline(planner, plan)}." if plan[1:] else ""
    return Advice(" ".join(plan[0][0]), reason(planner, plan) + whole)


def common_advice(
    view: View[Any],
    planner_for: Callable[[View[Any]], AnyPlanner],
    events: Callable[[AnyPlanner], Iterable[Step[Any]]],
    actions: Callable[[AnyPlanner, SearchState[Any]], Iterable[Step[Any]]],
) -> Advice:
    """Advise on a turn, a pause, a discard or a request for consent."""
    asked = view.state.asked_of(view.seat)
    if asked == Asked.CONSENT:
        return CONSENT
    if asked == Asked.PAUSE and not _time_for_events(view):
        return CARRY_ON
    planner = planner_for(view)
    if asked == Asked.TURN:
        return _turn(planner, events(planner), partial(actions, planner))
    if asked == Asked.DISCARD:
        return _discard(planner, events(planner))
    plan = best_plan(planner, events(planner))
    return first_move(planner, plan) if plan else CARRY_ON


def _turn(planner: Planner[Extra], events: Iterable[Step[Extra]], actions: Actions[Extra]) -> Advice:
    if plan := best_plan(planner, events, actions):
        return first_move(planner, plan)
    return Advice("end", "No action within reach would help." if planner.start.actions else "You have no actions left.")


def _discard(planner: Planner[Extra], events: Iterable[Step[Extra]]) -> Advice:
    """Advise on a discard, or on playing an Event, which makes room just as well."""
    start, graph = planner.start, planner.graph
    hand = start.hands[planner.seat]
    # Of cards that are worth the same, the one for the furthest city goes.
    cities = sorted(members(hand & graph.city_cards), key=lambda card: -graph.by_road[start.pawns[planner.seat]][card])
    discards = [(("discard", graph.ids[card]), planner.paying(start, 1 << card)) for card in cities]
    discards += [
        (("discard", graph.ids[card]), planner.playing(graph.ids[card])) for card in members(hand & ~graph.city_cards)
    ]
    plays = [step for step in events if step[1].hands[planner.seat].bit_count() < hand.bit_count()]
    words, after = max([*plays, *discards], key=lambda step: planner.score(step[1]))
    if words[0] != "discard":
        return first_move(planner, ((words, after),))
    return Advice(" ".join(words), f"{graph.names[graph.number[words[1]]]} is the card that the team will miss least.")


def role(view: View[Any], favourites: dict[str, str]) -> Advice:
    """Advise the first free role of the `favourites`, which are roles with their reasons, best first."""
    taken = {player.role for player in view.state.players}
    return next(Advice(f"role {role}", why) for role, why in favourites.items() if role not in taken)


def ordering(places: Iterable[int], why: str) -> Advice:
    return Advice(f"order {' '.join(str(place + 1) for place in places)}", why)


def _time_for_events(view: View[Any]) -> bool:
    """Whether the shuffle or the infection comes next, when most is known and nothing is yet lost."""
    return view.state.steps[:1] in (["infect"], ["intensify"])
