"""What makes a train's route legal, and what it is worth."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from games.rail.hexes import Hex, Place
from games.rail.network import Leg, Network
from games.rail.tiles import GAUGES

UNLIMITED = 999
"""The range of a train that may visit any number of stops."""


@dataclass(frozen=True)
class Runner:
    """A train, as far as its routes are concerned."""

    name: str
    gauge: int
    range: int
    counts_hexes: bool = False
    """Its range is in hex sides crossed. Otherwise it is in stops."""
    towns_pay: bool = True
    percent: int = 100
    """The percentage of its stops' values that it earns."""
    towns_count: bool = False
    """Towns use up a range that is in stops."""
    diesel: bool = False
    """It earns a stop's value for diesels, where there is one."""

    def counts(self, kind: str) -> bool:
        """Whether a stop of this kind uses up one of its range."""
        return not self.counts_hexes and self.range != UNLIMITED and (self.towns_count or kind != "town")


class Route(NamedTuple):
    """A train's route: a first stop, and the legs that follow."""

    start: Place
    legs: tuple[Leg, ...] = ()

    @property
    def stops(self) -> list[Place]:
        return [self.start, *(leg.to for leg in self.legs)]

    @property
    def end(self) -> Place:
        return self.legs[-1].to if self.legs else self.start

    @property
    def hexes(self) -> list[Hex]:
        """Its hexes in order. One comes twice running if the route goes between two stops in it."""
        return [self.start[0], *(hex for leg in self.legs for hex in leg.hexes[1:] or leg.hexes)]

    @property
    def track(self) -> int:
        track = 0
        for leg in self.legs:
            track |= leg.track
        return track

    def then(self, leg: Leg) -> "Route":
        return Route(self.start, (*self.legs, leg))


def revenue(network: Network, train: Runner, route: Route) -> int:
    paying = (place for place in route.stops if train.towns_pay or network.stop(place).kind != "town")
    return sum(network.value(place, diesel=train.diesel) for place in paying) * train.percent // 100


def length(network: Network, train: Runner, route: Route) -> int:
    if train.counts_hexes:
        return sum(len(leg.hexes) - 1 for leg in route.legs)
    return sum(train.counts(network.stop(place).kind) for place in route.stops)


def step_objection(network: Network, route: Route, leg: Leg) -> str | None:
    """Why a route cannot go on by this leg, whatever the train."""
    stops, group = route.stops, network.stop(leg.to).group
    rule = network.cite("route shape")
    if route.legs and not network.lets_through(route.end):
        why = "other companies' stations fill it" if route.end in network.blocked else "a route must end there"
        return f"cannot go through {network.names[route.end[0]]}: {why} ({rule})"
    if leg.to in stops or (group and any(network.stop(place).group == group for place in stops)):
        return f"cannot visit {group or network.names[leg.to[0]]} twice ({rule})"
    if leg.track & route.track:
        return f"cannot use the same track twice, as it would on the way to {network.names[leg.to[0]]} ({rule})"
    return None


def route_objection(network: Network, train: Runner, route: Route) -> str | None:
    """Why this train cannot run this route, or None if it can."""
    so_far = Route(route.start)
    for leg in route.legs:
        if leg not in network.legs(so_far.end, train.gauge):
            return no_track(network, train, so_far.end[0], leg.to[0])
        if objection := step_objection(network, so_far, leg):
            return f"The {train.name} {objection}."
        so_far = so_far.then(leg)
    if not route.legs:
        return f"The {train.name}'s route needs at least two stops ({network.cite('routes')})."
    if network.stations.isdisjoint(route.stops):
        return f"The {train.name}'s route must include one of its company's stations ({network.cite('route shape')})."
    if (long := length(network, train, route)) > train.range:
        what = "hex sides" if train.counts_hexes else "stops" if train.towns_count else "stops besides towns"
        rule = network.cite("routes")
        return f"A {train.name} is limited to {train.range} {what}, and that route has {long} ({rule})."
    return None


def no_track(network: Network, train: Runner, start: Hex, end: Hex) -> str:
    """Return the message for a train that has no track between two hexes."""
    track = f"{GAUGES[train.gauge]}-gauge track" if network.board.has_gauges else "track"
    where = f"from {network.names[start]} to {network.names[end]}"
    return f"The {train.name} has no {track} that way {where} ({network.cite('gauge')})."


def run_objection(network: Network, run: Iterable[tuple[Runner, Route]]) -> str | None:
    """Why these trains cannot run these routes together."""
    earlier: list[tuple[Runner, int]] = []
    for train, route in run:
        if objection := route_objection(network, train, route):
            return objection
        for other, track in earlier:
            if shared := next((leg for leg in route.legs if leg.track & track), None):
                rule = network.cite("routes")
                where = f"between {network.names[shared.hexes[0]]} and {network.names[shared.hexes[-1]]}"
                return f"The {other.name} and the {train.name} cannot share track, as they would {where} ({rule})."
        earlier.append((train, route.track))
    return None


def can_run(network: Network, trains: Sequence[Runner]) -> bool:
    """Whether any train has a legal route. Every route has a leg at a station, so only those legs are tried."""
    return any(
        not route_objection(network, train, Route(station, (leg,)))
        for train in trains
        for station in network.stations
        for leg in network.legs(station, train.gauge)
    )
