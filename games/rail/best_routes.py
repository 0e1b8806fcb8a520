"""The routes on which a company's trains together earn the most."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from games.rail.network import Network
from games.rail.routes import Route, Runner, length, revenue, step_objection

MOST_STEPS = 200_000


class Best(NamedTuple):
    revenue: int
    routes: tuple[Route | None, ...]
    """One for each train, in the order given."""
    proven: bool
    steps: int


def best_routes(network: Network, trains: Sequence[Runner], most_steps: int = MOST_STEPS) -> Best:
    steps, best = 0, Best(0, (None,) * len(trains), True, 0)

    def walk(train: Runner, route: Route) -> Iterator[Route]:
        nonlocal steps
        for leg in network.legs(route.end, train.gauge):
            steps += 1
            if steps > most_steps or step_objection(network, route, leg):
                continue
            if length(network, train, longer := route.then(leg)) <= train.range:
                if not network.stations.isdisjoint(longer.stops):
                    yield longer
                yield from walk(train, longer)

    places = [(hex, stop) for hex, tile in network.tiles.items() for stop in tile.stops]
    choices = [
        sorted(((revenue(network, t, r), r.track, r) for p in places for r in walk(t, Route(p))), reverse=True)
        for t in trains
    ]

    def choose(chosen: tuple[Route | None, ...], total: int, used: int) -> None:
        nonlocal best
        if len(chosen) == len(trains):
            if total > best.revenue:
                best = Best(total, chosen, True, 0)
            return
        rest = sum(routes[0][0] for routes in choices[len(chosen) + 1 :] if routes)
        for earns, track, route in choices[len(chosen)]:
            if total + earns + rest <= best.revenue:
                break
            if not track & used:
                choose((*chosen, route), total + earns, used | track)
        choose((*chosen, None), total, used)

    choose((), 0, 0)
    return best._replace(proven=steps <= most_steps, steps=steps)
