"""One-tap moves for a turn: the few places most worth going to, treating there on arrival, and Events."""

from typing import Any

from games.capabilities import Shortcut
from games.interface import Choice, Names, placeholder_names
from games.move_parser import MoveParser
from games.pandemic import going, moves
from games.pandemic.decks import Decks
from games.pandemic.events import why_unplayable
from games.pandemic.mover import Mover
from games.pandemic.position import Position, View
from games.pandemic.routes import Network, Route
from games.pandemic.state import Asked
from games.refusals import Refusal
from games.text import counted

PLACES = 3


def shortcuts(edition: moves.Edition, view: View[Any], names: Names) -> list[Shortcut]:
    """Return the best places to reach with no card, and then the way to the list of all destinations."""
    state, seat = view.state, view.seat
    if seat is None or state.asked_of(seat) != Asked.TURN or not state.actions:
        return []
    mover = Mover(view, seat, names, MoveParser(""))
    network = edition.network(mover)
    if not ((reach := going.within_reach(network, paying=False)) or going.within_reach(network)):
        return []
    free = going.in_order(mover, reach)
    # Cubes that can still be treated this turn come before those that can only be reached.
    free.sort(key=lambda city: not (state.cubes_in(city) and reach[city][0].actions < state.actions))
    best = {city: reach[city] for city in free[:PLACES]}
    for route in network.routes(max((routes[0].actions for routes in best.values()), default=1) - 1, mover.hand):
        if (routes := best.get(route.legs[-1].city)) and route.actions < routes[0].actions:
            routes.append(route)  # a card would be quicker, so "go" will ask
    return [*(_to(edition, network, *place) for place in best.items()), Shortcut(Choice("go", "Go to…"))]


def out_of_turn(edition: moves.Edition, view: View[Any]) -> Choice | None:
    """Return the choice that begins an Event, if somebody who is not taking a turn could play one now."""
    state = view.state
    names = placeholder_names(len(state.players))
    movers = (Mover(view, seat, names, MoveParser("")) for seat in state.seats if state.asked_of(seat) != Asked.TURN)
    playable = state.at_rest and any(
        not why_unplayable(edition.effects, mover, card, without=card)
        for mover in movers
        for card in state.events_held(mover.seat)
    )
    return Choice("event", "Play an Event") if playable else None


def _to(edition: moves.Edition, network: Network, city: str, routes: list[Route]) -> Shortcut:
    state = network.mover.state
    name, go = state.box.card_name(city), f"go {city}"
    if len(routes) == 1 and state.cubes_in(city) and (actions := _actions_to_treat(edition, network, routes[0])):
        detail = f"{state.cube_summary(city)} · {counted(actions, 'action')}"
        return Shortcut(Choice(f"{go}; treat", f"Treat in {name}", detail), whole=True)
    detail = " · ".join(filter(None, (state.cube_summary(city), counted(routes[0].actions, "action"))))
    return Shortcut(Choice(go, f"Go to {name}", detail))


def _actions_to_treat(edition: moves.Edition, network: Network, route: Route) -> int | None:
    """Return what going to a city and treating it cost, if both are legal and neither has anything to ask."""
    mover, city = network.mover, route.cities[-1]
    seat, names, position = mover.seat, mover.names, Position(mover.state, Decks([], []))
    try:
        if route.legs[1:]:  # reading the move would only search for the route again
            play = moves.rehearse_plan(edition, position, seat, "go", going.plan_of(network, route))
        else:
            play = moves.rehearse(edition, position, seat, f"go {city}", names, for_menu=True)[1]
        play = moves.rehearse(edition, Position(play.state, position.decks), seat, "treat", names, for_menu=True)[1]
    except Refusal:
        return None
    treats_there = all(event["city"] == city for event in play.log_events if event["kind"] == "treated")
    return int(mover.state.actions - play.state.actions) if treats_there else None
