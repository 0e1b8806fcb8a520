"""The two shapes of hex, and arithmetic on points and lines. A hex's middle is its origin."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import pairwise
from math import dist, hypot

from games.rail.board import Board
from games.rail.hexes import FLAT, POINTY, Grid, Hex
from renderer.shapes import Point

Line = tuple[Point, ...]

# A hair wider across its sides than a true hexagon, so that every hex falls on whole pixels at every scale.
TO_CORNER, TO_SIDE = 64, 56
CORNERS: Line = ((32, 56), (-32, 56), (-64, 0), (-32, -56), (32, -56), (64, 0))
"""Those of a flat-topped hex. Each edge runs from the corner of its number to the next."""
MIDDLES: Line = ((0, 56), (-48, 28), (-48, -28), (0, -56), (48, -28), (48, 28))
"""The middle of each edge of a flat-topped hex."""
ORIGIN = (0.0, 0.0)
STEPS = 20
"""How many straight steps make a curve."""


@dataclass(frozen=True, eq=False)
class HexShape:
    """A hex as one kind of grid draws it. A pointy hex is a flat-topped one, turned 30 degrees clockwise."""

    grid: Grid
    step: Point
    """From one column to the next, and from one row to the next."""
    reach: Point
    """Half of its width and of its height."""

    def turned(self, point: Point) -> Point:
        """Return where a point of a flat-topped hex is on this one."""
        x, y = point
        return (round(x * 7 / 8 - y / 2, 1), round(x / 2 + y * 6 / 7, 1)) if self.grid.pointy else point

    @cached_property
    def corners(self) -> Line:
        return tuple(map(self.turned, CORNERS))

    @cached_property
    def middles(self) -> Line:
        return tuple(map(self.turned, MIDDLES))

    def side(self, edge: int) -> tuple[Point, Point]:
        return self.corners[edge], self.corners[(edge + 1) % 6]

    @cache  # noqa: B019 (there are only two shapes)
    def centre(self, hex: Hex) -> Point:
        column, row = self.grid.column_and_row(hex)
        return column * self.step[0], row * self.step[1]

    def half_width_at(self, y: float) -> float:
        """Return how far the hex reaches to each side, at a height within it."""
        if self.grid.pointy:
            return TO_SIDE * min(1, 2 - 2 * abs(y) / TO_CORNER)
        return TO_CORNER * (1 - abs(y) / TO_SIDE / 2)


SHAPES = {
    FLAT: HexShape(FLAT, (96, TO_SIDE), (TO_CORNER, TO_SIDE)),
    POINTY: HexShape(POINTY, (TO_SIDE, 96), (TO_SIDE, TO_CORNER)),
}


def shape_of(board: Board) -> HexShape:
    return SHAPES[board.grid]


def span(board: Board, hexes: Iterable[Hex], axis: int) -> tuple[float, float]:
    """Return the least and greatest x (axis 0) or y (axis 1) of the middles of these hexes."""
    along = [shape_of(board).centre(hex)[axis] for hex in hexes]
    return min(along), max(along)


def towards(start: Point, end: Point, share: float) -> Point:
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share


def outwards(point: Point, by: float) -> Point:
    """Move a point further from the middle of the hex."""
    return towards(ORIGIN, point, 1 + by / (hypot(*point) or 1))


def length(line: Line) -> float:
    return sum(dist(*step) for step in pairwise(line))


def stretch(line: Line, start: float, end: float) -> Line:
    """Return the part of a line between two distances along it."""
    points: list[Point] = []
    gone = 0.0
    for one, other in pairwise(line):
        step = dist(one, other)
        if gone + step > start and gone < end:
            points = points or [towards(one, other, max(0, start - gone) / step)]
            points.append(towards(one, other, min(1, (end - gone) / step)))
        gone += step
    return tuple(points)


def bezier(*handles: Point) -> Line:
    """Return the Bézier curve with these control points."""

    def at(share: float) -> Point:
        points = list(handles)
        while len(points) > 1:
            points = [towards(one, other, share) for one, other in pairwise(points)]
        return round(points[0][0], 1), round(points[0][1], 1)

    return tuple(at(step / STEPS) for step in range(STEPS + 1))
