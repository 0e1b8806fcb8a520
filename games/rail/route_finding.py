"""Finding the routes that a player means by naming places along them."""

from collections.abc import Collection, Iterator, Sequence

from games.rail.hexes import Hex
from games.rail.network import Leg, Network
from games.rail.routes import (
    Route,
    Runner,
    length,
    no_track,
    revenue,
    route_objection,
    run_objection,
    step_objection,
)
from games.refusals import Ambiguous, IllegalMove
from games.text import listed

Waypoints = Sequence[Collection[Hex]]
"""The ends of a route and places between, in order. A name such as "France" can stand for several hexes."""

MOST_STEPS = 10_000


def described(network: Network, route: Route) -> str:
    return "-".join(network.names[hex] for hex, _ in route.stops)


def leg_waypoints(network: Network, leg: Leg) -> list[Hex]:
    """Return the hexes that spell a leg out, after its first. To name a city is to stop, so one passed is left out."""
    return [*(hex for hex in leg.hexes[1:-1] if not network.tiles[hex].stops), leg.to[0]]


def waypoints_of(network: Network, route: Route) -> list[Hex]:
    """Return the hexes that spell a route out, so that no other route fits them."""
    return [route.start[0], *(hex for leg in route.legs for hex in leg_waypoints(network, leg))]


def closest(network: Network, routes: Sequence[Route], waypoints: Waypoints) -> Sequence[Route]:
    """Narrow down routes that fit the waypoints: to those that stop at each stop named, then to those spelt out."""
    named_stops = {hex for hexes in waypoints for hex in hexes if network.tiles[hex].stops}
    stopping = [route for route in routes if all(named_stops.isdisjoint(leg.hexes[1:-1]) for leg in route.legs)]
    routes = stopping or routes
    return [route for route in routes if len(waypoints_of(network, route)) == len(waypoints)] or routes


def may_go_on(network: Network, train: Runner, route: Route, leg: Leg) -> bool:
    return not step_objection(network, route, leg) and length(network, train, route.then(leg)) <= train.range


class Finder:
    """Finds the routes of one move. It gives up after a number of steps, since a few names can fit very many routes."""

    def __init__(self, network: Network) -> None:
        self.network = network
        self._steps = 0
        self._furthest = 0

    def _step(self) -> None:
        self._steps += 1
        if self._steps > MOST_STEPS:
            raise Ambiguous("There are too many ways between those places. Name more of the stops along each route.")

    def through(self, train: Runner, waypoints: Waypoints, *, skip_towns: bool = False) -> list[Route]:
        """List a train's routes through the waypoints.

        Unless towns are skipped they include illegal ones, so that a refusal can say what is wrong.
        """
        self._furthest = 0
        starts = (Route((hex, stop)) for hex in sorted(waypoints[0]) for stop in self.network.tiles[hex].stops)
        return [route for start in starts for route in self._onward(train, start, waypoints, 1, skip_towns)]

    def _onward(
        self, train: Runner, route: Route, waypoints: Waypoints, done: int, skip_towns: bool
    ) -> Iterator[Route]:
        if done == len(waypoints):
            yield route
            return
        for leg in self.network.legs(route.end, train.gauge):
            self._step()
            if leg.track & route.track or (skip_towns and not may_go_on(self.network, train, route, leg)):
                continue
            passed = done
            for hex in leg.hexes[1:-1]:
                passed += passed < len(waypoints) - 1 and hex in waypoints[passed]
            if leg.to[0] in waypoints[passed]:
                self._furthest = max(self._furthest, passed)
                yield from self._onward(train, route.then(leg), waypoints, passed + 1, skip_towns)
            elif len(leg.hexes) == 1 or (skip_towns and self.network.stop(leg.to).kind == "town"):
                yield from self._onward(train, route.then(leg), waypoints, passed, skip_towns)

    def _candidates(self, train: Runner, waypoints: Waypoints) -> list[Route]:
        network = self.network
        for end in (waypoints[0], waypoints[-1]):
            if not any(network.tiles[hex].stops for hex in end):
                name, rule = network.names[min(end)], network.cite("routes")
                raise IllegalMove(f"A route must begin and end at a stop, and {name} has none ({rule}).")
        found = self.through(train, waypoints) or self.through(train, waypoints, skip_towns=True)
        if legal := [route for route in found if not route_objection(network, train, route)]:
            return legal
        if found:
            raise IllegalMove(route_objection(network, train, min(found, key=lambda route: len(route.hexes))))
        stuck = no_track(network, train, min(waypoints[self._furthest]), min(waypoints[self._furthest + 1]))
        raise IllegalMove(f"{stuck} It must stay within its range, and every city on the way must be named.")

    def routes(self, wanted: Sequence[tuple[Runner, Waypoints]]) -> list[Route]:
        """Return a legal route for each train, or refuse.

        It asks which is meant only if they earn different amounts.
        """
        trains = [train for train, _ in wanted]
        each = [self._candidates(train, waypoints) for train, waypoints in wanted]
        spelt_out = [
            closest(self.network, routes, waypoints) for routes, (_, waypoints) in zip(each, wanted, strict=True)
        ]
        if not (ways := list(self._together(spelt_out, 0)) or list(self._together(each, 0))):
            raise IllegalMove(
                run_objection(self.network, zip(trains, (routes[0] for routes in spelt_out), strict=True))
            )
        for at, train in enumerate(trains):
            worth = {revenue(self.network, train, way[at]): way[at] for way in reversed(ways)}
            if len(worth) > 1:
                options = (f"{described(self.network, worth[value])} for {value}" for value in sorted(worth)[::-1])
                raise Ambiguous(f"The {train.name} could run {listed(options, 'or', most=2)}. Name more of its stops.")
        return ways[0]

    def _together(self, each: Sequence[Sequence[Route]], used: int) -> Iterator[list[Route]]:
        if not each:
            yield []
            return
        for route in each[0]:
            self._step()
            if not (track := route.track) & used:
                yield from ([route, *others] for others in self._together(each[1:], used | track))


def legs_to_finish(network: Network, train: Runner, route: Route, used: int) -> Iterator[Leg]:
    """The next legs after which a half-made route can still come to a station, keeping off `used` track."""

    def onward(route: Route) -> Iterator[Leg]:
        legs = network.legs(route.end, train.gauge)
        return (leg for leg in legs if not leg.track & used and may_go_on(network, train, route, leg))

    for first in onward(route):
        # Breadth first and through each stop once: it can miss a roundabout way, but never offers a dead end.
        ways, seen = [route.then(first)], {first.to}
        for way in ways:
            if not network.stations.isdisjoint(way.stops):
                yield first
                break
            for leg in sorted(onward(way), key=lambda leg: len(leg.hexes)):
                if leg.to not in seen:
                    seen.add(leg.to)
                    ways.append(way.then(leg))
