"""Where a tile's track and stops go. It is worked out on a flat-topped hex from the exits alone, and then turned."""

from functools import cache
from itertools import product
from math import cos, dist, radians, sin
from typing import NamedTuple

from games.rail.tiles import FIRST_STOP, JUNCTION, Path, Stop, Tile
from renderer.rail.geometry import MIDDLES, ORIGIN, HexShape, Line, bezier, outwards, towards
from renderer.shapes import Point

HANDLES = {1: 0.44, 2: 0.61, 3: 2 / 3}
"""How far towards the middle a curve's handles reach, by how many edges apart its ends are: near enough an arc."""
SPOTS = (10, 8, 12, 6, 14, 5, 15)
"""The steps along a curve at which a stop can sit, best first."""
CITY_SPOTS = (10, 9, 11, 8, 12, 7, 13, 6, 14, 5, 15)
SPIKE = 0.5
SLOT, SMALL_SLOT = 22, 19
SLOTS: dict[int, Line] = {
    1: (ORIGIN,),
    2: ((-21, 0), (21, 0)),
    3: ((-21, -12), (21, -12), (0, 24)),
    4: ((-18, -18), (18, -18), (18, 18), (-18, 18)),
}
THREE_CITIES: Line = ((-22, 20), (-22, -20), (22, 10))
OFF_CENTRE, BYPASSED = 24, 32
"""How far from the middle each of two cities is, and a city that a line passes by."""


class Layout(NamedTuple):
    """Where everything on a tile is drawn."""

    lines: dict[Path, Line]
    """The line that each path follows, from its lower end."""
    stops: dict[int, Point]
    slots: dict[int, Line]
    """The middle of each station space, by city."""
    slot_radius: int


@cache
def curve(edge: int, to: int) -> Line:
    start, end, handle = MIDDLES[edge], MIDDLES[to], HANDLES[min((edge - to) % 6, (to - edge) % 6)]
    return bezier(start, towards(start, ORIGIN, handle), towards(end, ORIGIN, handle), end)


def _rotated(point: Point, degrees: float) -> Point:
    (x, y), angle = point, radians(degrees)
    return round(x * cos(angle) - y * sin(angle)), round(x * sin(angle) + y * cos(angle))


def _clearance(point: Point, line: Line) -> float:
    return min(dist(point, other) for other in line)


def _town_spots(curves: dict[int, Line]) -> dict[int, int]:
    """Choose each town's step along its curve, clear of any other curve."""

    def spot(line: Line) -> int:
        others = [other for other in curves.values() if other != line]
        return max(SPOTS, key=lambda spot: min([26, *(_clearance(line[spot], other) for other in others)]))

    return {number: spot(line) for number, line in curves.items()}


def _city_spots(curves: dict[int, Line]) -> dict[int, int]:
    """Choose the steps for two cities that keep each furthest from the other, its track and the tile's sides."""
    first, second = curves.values()

    def room(spots: tuple[int, int]) -> list[float]:
        one, other = first[spots[0]], second[spots[1]]
        gaps = (
            dist(one, other) - 2 * SMALL_SLOT - 4,
            *(_clearance(at, line) - SMALL_SLOT - 7 for at, line in ((one, second), (other, first))),
            *(_clearance(at, MIDDLES) - SMALL_SLOT - 8 for at in (one, other)),
        )
        return sorted(min(round(gap), 5) for gap in gaps)

    return dict(zip(curves, max(product(CITY_SPOTS, CITY_SPOTS), key=room), strict=True))


def _along_curves(tile: Tile) -> dict[Path, Line]:
    """Return the lines to the stops that sit on the curve between their two exits: towns, and two small cities."""
    two_cities = [city.slots for city in tile.cities] == [1, 1]
    exits = {n: sorted(tile.exits_of(n)) for n, stop in tile.stops.items() if two_cities or stop.kind == "town"}
    curves = {number: curve(*edges) for number, edges in exits.items() if len(edges) == 2}
    found: dict[tuple[int, int], Line] = {}
    for number, spot in (_city_spots if two_cities and len(curves) == 2 else _town_spots)(curves).items():
        (first, second), line, stop = exits[number], curves[number], FIRST_STOP + number
        found[first, stop], found[second, stop] = line[: spot + 1], line[spot:][::-1]
    if any(path.edge >= FIRST_STOP for path in tile.paths):  # two towns on one line
        (first,), (second,) = exits.values()
        line, one, other = curve(first, second), FIRST_STOP, FIRST_STOP + 1
        found = {(first, one): line[:7], (one, other): line[6:15], (second, other): line[14:][::-1]}
    return {path: found[path[:2]] for path in tile.paths if path[:2] in found}


def _side_of(tile: Tile, city: Stop) -> Point:
    """Return a point that lies towards a city's exits."""
    xs, ys = zip(*(MIDDLES[edge] for edge in tile.exits_of(city.number)), strict=True)
    return sum(xs), sum(ys)


def _at_distance(direction: Point, distance: float) -> Point:
    return outwards(direction, distance - dist(ORIGIN, direction))


def _off_centre_slots(tile: Tile) -> dict[int, Line]:
    """Return the spaces of the cities that must leave the middle of the tile, to each other or to a passing line."""
    cities = tile.cities
    if len(cities) == 3:
        return {city.number: (_rotated(at, 60 * tile.rotation),) for city, at in zip(cities, THREE_CITIES, strict=True)}
    if len(cities) == 2 and tile.paths:
        sides = [_side_of(tile, city) for city in cities]
        if all(city.slots == 1 for city in cities):
            return {city.number: (_at_distance(at, OFF_CENTRE),) for city, at in zip(cities, sides, strict=True)}
        # Two wide cities lie side by side, with their ends towards the side that has no track between them.
        (x, y), (u, v) = sides
        across, (along_x, along_y) = _at_distance((x - u, y - v), 21), _at_distance((x + u, y + v), 1)
        return {
            city.number: tuple((way * across[0] + by * along_x, way * across[1] + by * along_y) for by in (15, -21))
            for city, way in zip(cities, (1, -1), strict=True)
        }
    bypass = next((path for path in tile.paths if path.to < JUNCTION), None)
    if cities and bypass:
        return {cities[0].number: (_at_distance(_rotated(MIDDLES[bypass.edge], 90), BYPASSED),)}
    return {}


def _flat_lines(tile: Tile, moved: dict[int, Line]) -> dict[Path, Line]:
    def line(path: Path) -> Line:
        start = MIDDLES[path.edge]
        if path.to < JUNCTION:
            return curve(path.edge, path.to)
        if path.to > JUNCTION and tile.stops[path.to - FIRST_STOP].ends_routes:
            return start, towards(start, ORIGIN, SPIKE)
        if spaces := moved.get(path.to - FIRST_STOP):
            return bezier(start, towards(start, ORIGIN, 0.3), towards(spaces[0], spaces[-1], 0.5))
        return start, ORIGIN

    on_curves = _along_curves(tile)
    return {path: on_curves.get(path) or line(path) for path in tile.paths}


@cache
def layout(shape: HexShape, tile: Tile) -> Layout:
    """Lay out a tile on a hex of this shape."""
    moved = _off_centre_slots(tile)
    lines = {path: tuple(map(shape.turned, line)) for path, line in _flat_lines(tile, moved).items()}

    def stop_at(stop: Stop) -> Point:
        apart = 22 if stop.slots else 18
        unconnected = (apart * (2 * stop.number - 1), 0) if len(tile.stops) == 2 else ORIGIN
        ends = (line[-1] for path, line in lines.items() if path.to == FIRST_STOP + stop.number)
        return ORIGIN if stop.ends_routes else next(ends, unconnected)

    def slots(city: Stop) -> Line:
        if city.slots == 1:
            return (stops[city.number],)
        return tuple(map(shape.turned, moved[city.number])) if moved else SLOTS[city.slots]

    stops = {number: stop_at(stop) for number, stop in tile.stops.items()}
    crowded = len(tile.cities) > 1 or any(city.slots > 3 for city in tile.cities)
    return Layout(lines, stops, {city.number: slots(city) for city in tile.cities}, SMALL_SLOT if crowded else SLOT)
