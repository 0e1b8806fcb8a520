"""Where hexes are on the map, and where track and stops are on a tile. A hex's middle is its origin."""

from functools import cache
from itertools import pairwise
from math import cos, dist, hypot, radians, sin

from games.rail.hexes import Hex, column_and_row
from games.rail.tiles import FIRST_STOP, JUNCTION, Path, Stop, Tile
from renderer.shapes import Point

Line = tuple[Point, ...]

# A hair taller than a true hexagon, so that every hex falls on whole pixels at every scale.
RADIUS, COLUMN, ROW = 64, 96, 56
CORNERS: Line = ((32, 56), (-32, 56), (-64, 0), (-32, -56), (32, -56), (64, 0))
"""Each edge runs from the corner of its number to the next."""
MIDDLES: Line = ((0, 56), (-48, 28), (-48, -28), (0, -56), (48, -28), (48, 28))
ORIGIN = (0.0, 0.0)

STEPS = 20
HANDLES = {1: 0.44, 2: 0.61, 3: 2 / 3}
"""How far towards the middle a curve's handles reach, by how many edges apart its ends are: near enough an arc."""
TOWN_SPOTS = (10, 8, 12, 6, 14, 5, 15)
SPIKE = 0.5
SLOT, SMALL_SLOT = 22, 19
SLOTS: dict[int, Line] = {1: (ORIGIN,), 2: ((-21, 0), (21, 0)), 3: ((-21, -12), (21, -12), (0, 24))}
MADRID: dict[int, Point] = {0: (-22, 20), 2: (-22, -20), 4: (22, 10)}


def centre(hex: Hex) -> Point:
    column, row = column_and_row(hex)
    return column * COLUMN, row * ROW


def towards(start: Point, end: Point, share: float) -> Point:
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share


def side(edge: int) -> tuple[Point, Point]:
    return CORNERS[edge], CORNERS[(edge + 1) % 6]


def length(line: Line) -> float:
    return sum(dist(*step) for step in pairwise(line))


def stretch(line: Line, start: float, end: float) -> Line:
    """The part of a line between two distances along it."""
    points: list[Point] = []
    gone = 0.0
    for one, other in pairwise(line):
        step = dist(one, other)
        if gone + step > start and gone < end:
            points = points or [towards(one, other, max(0, start - gone) / step)]
            points.append(towards(one, other, min(1, (end - gone) / step)))
        gone += step
    return tuple(points)


def _bezier(*handles: Point) -> Line:
    def at(share: float) -> Point:
        points = list(handles)
        while len(points) > 1:
            points = [towards(one, other, share) for one, other in pairwise(points)]
        return round(points[0][0], 1), round(points[0][1], 1)

    return tuple(at(step / STEPS) for step in range(STEPS + 1))


@cache
def curve(edge: int, to: int) -> Line:
    start, end, handle = MIDDLES[edge], MIDDLES[to], HANDLES[min((edge - to) % 6, (to - edge) % 6)]
    return _bezier(start, towards(start, ORIGIN, handle), towards(end, ORIGIN, handle), end)


def _turned(point: Point, rotation: int) -> Point:
    (x, y), angle = point, radians(60 * rotation)
    return round(x * cos(angle) - y * sin(angle)), round(x * sin(angle) + y * cos(angle))


def _towns_on_curves(tile: Tile) -> dict[Path, Line]:
    """Return the lines of paths to towns. A town with two exits sits on the curve between them, clear of any other."""
    exits = {number: sorted(tile.exits_of(number)) for number, stop in tile.stops.items() if stop.kind == "town"}
    curves = {number: curve(*edges) for number, edges in exits.items() if len(edges) == 2}
    found: dict[tuple[int, int], Line] = {}
    for number, line in curves.items():
        others = [point for other in curves.values() if other != line for point in other]
        spot = max(TOWN_SPOTS, key=lambda spot: min([26, *(dist(line[spot], point) for point in others)]))
        first, second = exits[number]
        found[first, FIRST_STOP + number], found[second, FIRST_STOP + number] = line[: spot + 1], line[spot:][::-1]
    if len(exits) == 2 and all(len(edges) == 1 for edges in exits.values()):  # two towns on one line
        (first,), (second,) = exits.values()
        line, one, other = curve(first, second), FIRST_STOP, FIRST_STOP + 1
        found = {(first, one): line[:7], (one, other): line[6:15], (second, other): line[14:][::-1]}
    return {path: found[path[:2]] for path in tile.paths if path[:2] in found}


@cache
def lines(tile: Tile) -> dict[Path, Line]:
    """Return the line that each path follows, from its lower end."""

    def line(path: Path) -> Line:
        start = MIDDLES[path.edge]
        if path.to < JUNCTION:
            return curve(path.edge, path.to)
        if path.to > JUNCTION and tile.stops[path.to - FIRST_STOP].ends_routes:
            return start, towards(start, ORIGIN, SPIKE)
        if len(tile.cities) > 1:
            return _bezier(start, towards(start, ORIGIN, 0.3), _turned(MADRID[path.to - FIRST_STOP], tile.rotation))
        return start, ORIGIN

    on_curves = _towns_on_curves(tile)
    return {path: on_curves.get(path) or line(path) for path in tile.paths}


def stop_at(tile: Tile, stop: Stop) -> Point:
    if stop.ends_routes:
        return ORIGIN
    ends = (line[-1] for path, line in lines(tile).items() if path.to == FIRST_STOP + stop.number)
    return next(ends, (36 * stop.number - 18, 0) if tile.towns == 2 else ORIGIN)


def slots(tile: Tile, city: Stop) -> Line:
    return (stop_at(tile, city),) if city.slots == 1 else SLOTS[city.slots]


def slot_radius(tile: Tile) -> int:
    return SMALL_SLOT if len(tile.cities) > 1 else SLOT


def outwards(point: Point, by: float) -> Point:
    """Move a point further from the middle of the hex."""
    return towards(ORIGIN, point, 1 + by / (hypot(*point) or 1))
