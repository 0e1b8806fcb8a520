"""Following a train's route along the track that is on the map now."""

from collections.abc import Iterator, Sequence
from itertools import cycle

from games.rail.hexes import Hex
from games.rail.state import RanRoute, State
from games.rail.tiles import FIRST_STOP, JUNCTION, Path
from games.rail.title import Title
from games.rail.train_names import train_label
from renderer.rail.colours import ROUTES
from renderer.shapes import Colour


def paths_of(state: State, route: RanRoute) -> Iterator[tuple[Hex, Path]]:
    """Yield the paths that a route uses on today's tiles. An upgrade keeps every exit, so the sides crossed tell."""
    stopped_in = {hex for hex, _ in route.stops}
    for at, hex in enumerate(route.hexes):
        paths, beside = state.tile_at(hex).paths, [*route.hexes[max(0, at - 1) : at], *route.hexes[at + 1 : at + 2]]
        edges = {state.title.board.beyond[hex].index(other) for other in beside if other != hex}
        through = [path for path in paths if {path.edge, path.to} == edges and hex not in stopped_in]
        to_stops = [
            path
            for path in paths
            if (path.edge in edges and path.to >= JUNCTION) or (hex in beside and path.edge >= FIRST_STOP)
        ]
        yield from ((hex, path) for path in through or to_stops)


def coloured(routes: Sequence[RanRoute]) -> list[tuple[RanRoute, Colour]]:
    return list(zip(routes, cycle(ROUTES)))


def ends(title: Title, route: RanRoute) -> str:
    return " – ".join(_place(title, hex) for hex in (route.hexes[0], route.hexes[-1]))


def _place(title: Title, hex: Hex) -> str:
    return title.board.names[hex].removeprefix("the ")


def total(title: Title, routes: Sequence[RanRoute]) -> str:
    return title.money(sum(route.revenue for route in routes))


def route_lines(title: Title, routes: Sequence[RanRoute]) -> list[str]:
    return [
        f"{train_label(route.train)} {title.money(route.revenue)}: "
        f"{', '.join(_place(title, hex) for hex, _ in route.stops)}"
        f" ({' '.join(route.hexes)})"
        for route in routes
    ]
