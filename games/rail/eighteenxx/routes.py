"""A route as an 18xx.games file has it: legs in order, each written in either direction."""

from collections.abc import Iterator
from typing import Any

from games.fields import field, optional
from games.rail.hexes import Hex, Place
from games.rail.network import Network
from games.rail.routes import Route, Runner, no_track, route_objection
from games.refusals import Refusal
from games.text import quoted

MOST_LEGS = 100
A_ROUTE = "A route"


def node(place: Place) -> str:
    return f"{place[0]}-{place[1]}"


def write_route(route: Route) -> dict[str, Any]:
    hexes = [hex for hex, _ in route.stops]
    return {
        "connections": [list(leg.hexes) for leg in route.legs],
        "hexes": hexes,
        "revenue_str": "-".join(hexes),
        "nodes": [node(place) for place in route.stops],
    }


def read_route(network: Network, train: Runner, stored: object) -> Route:
    """Read a route that follows real track of the train's gauge. Whether it is legal is for the rules to say."""
    if isinstance(stored, dict) and "hexes" in stored and "connections" not in stored:
        raise Refusal(
            'Its routes are in 18xx.games\' oldest form, with no "connections", so what they earn cannot be checked. '
            "Only a game saved in a later form can be imported."
        )
    legs = [_hexes(network, leg) for leg in field(stored, "connections", list, A_ROUTE)]
    if not 0 < len(legs) <= MOST_LEGS:
        raise Refusal(f'A route needs from 1 to {MOST_LEGS} "connections".')
    ends = dict.fromkeys((legs[0][0], legs[0][-1]))
    found = [Route((hex, stop)) for hex in ends for stop in network.tiles[hex].stops]
    for hexes in legs:
        if not (found := [longer for route in found for longer in _along(network, train, route, hexes)]):
            raise Refusal(no_track(network, train, hexes[0], hexes[-1]))
    if nodes := optional(stored, "nodes", list, A_ROUTE):
        named = set(map(str, nodes))
        if not (found := [route for route in found if set(map(node, route.stops)) == named]):
            raise Refusal(f'The {train.name}\'s "nodes" are not the stops along its "connections".')
    return found[0] if len(found) == 1 else min(found, key=lambda route: bool(route_objection(network, train, route)))


def _hexes(network: Network, leg: object) -> tuple[Hex, ...]:
    if not isinstance(leg, list) or not leg:
        raise Refusal('Each of a route\'s "connections" must be a list of hexes.')
    for hex in leg:
        if not isinstance(hex, str) or hex not in network.tiles:
            raise Refusal(f"The map has no hex {quoted(str(hex))}.")
    return tuple(leg)


def _along(network: Network, train: Runner, route: Route, hexes: tuple[Hex, ...]) -> Iterator[Route]:
    either_way = (hexes, hexes[::-1])
    return (route.then(leg) for leg in network.legs(route.end, train.gauge) if leg.hexes in either_way)
