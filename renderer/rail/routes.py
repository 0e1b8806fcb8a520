"""Following a train's route along the track that is on the map now."""

from collections.abc import Iterator, Sequence
from itertools import cycle

from games.rail.board import PLACE_NAMES
from games.rail.hexes import Hex, neighbours
from games.rail.state import RanRoute, State
from games.rail.tiles import FIRST_STOP, Path
from games.rail.titles.g1858.data import money
from renderer.rail.colours import ROUTES
from renderer.shapes import Colour


def paths_of(state: State, route: RanRoute) -> Iterator[tuple[Hex, Path]]:
    """Yield the paths that a route uses on today's tiles. An upgrade keeps every exit, so the sides crossed tell."""
    for at, hex in enumerate(route.hexes):
        paths, beside = state.tile_at(hex).paths, [*route.hexes[max(0, at - 1) : at], *route.hexes[at + 1 : at + 2]]
        edges = {neighbours(hex).index(other) for other in beside if other != hex}
        through = [path for path in paths if {path.edge, path.to} == edges]
        to_stops = [path for path in paths if path.edge in edges or (hex in beside and path.edge >= FIRST_STOP)]
        yield from ((hex, path) for path in through or to_stops)


def coloured(routes: Sequence[RanRoute]) -> list[tuple[RanRoute, Colour]]:
    return list(zip(routes, cycle(ROUTES)))


def ends(route: RanRoute) -> str:
    return " – ".join(_place(hex) for hex in (route.hexes[0], route.hexes[-1]))


def _place(hex: Hex) -> str:
    return PLACE_NAMES[hex].removeprefix("the ")


def total(routes: Sequence[RanRoute]) -> str:
    return money(sum(route.revenue for route in routes))


def route_lines(routes: Sequence[RanRoute]) -> list[str]:
    return [
        f"{route.train} {money(route.revenue)}: {', '.join(_place(hex) for hex, _ in route.stops)}"
        f" ({' '.join(route.hexes)})"
        for route in routes
    ]
