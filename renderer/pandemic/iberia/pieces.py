"""The pieces that only Iberia has."""

from functools import cache
from math import cos, radians, sin

from renderer.pandemic.pieces import CHANGE, DISEASE, FAINT, GREEN, INK, LAND, PURPLE, WATER, WHITE, dashes, label
from renderer.shapes import Box, Piece, Point, Polygon, Stroke, Text, disc
from renderer.typography import width

PAWN = {
    "agronomist": GREEN,
    "nurse": DISEASE["red"],
    "politician": DISEASE["yellow"],
    "railwayman": DISEASE["black"],
    "scientist": WHITE,
    "doctor": PURPLE,
    "sailor": DISEASE["blue"],
}


def _anchor(x: float) -> Piece:
    flukes = tuple((x + 7.5 * cos(radians(angle)), 1 + 8 * sin(radians(angle))) for angle in range(0, 181, 20))
    strokes = (((x, -5), (x, 9)), ((x - 4.5, -2), (x + 4.5, -2)), flukes)
    return disc(3.4, None, WATER, 1.7, (x, -7.5)), *(Stroke(points, WATER, 2.4) for points in strokes)


def port_label(name: str) -> Piece:
    plate, letters = label(name, extra=21)
    return plate, letters, *_anchor(plate.bounds[2] - 13)


@cache
def drop(tokens: int, fresh: bool) -> Piece:
    """Draw a region's purification tokens."""
    bowl = tuple((16 * cos(radians(angle)), 5 + 16 * sin(radians(angle))) for angle in range(-30, 211, 15))
    outline = ((0, -22), *bowl)
    glow = (Polygon(outline, None, CHANGE, 9),) if fresh else ()
    return *glow, Polygon(outline, WATER, WHITE), Text(0, 5, str(tokens), 23, WHITE, bold=True)


@cache
def shield() -> Piece:
    outline = ((-16, -16), (0, -20), (16, -16), (16, 3), (10, 14), (0, 21), (-10, 14), (-16, 3))
    return Polygon(outline, GREEN, WHITE), Text(0, -1, "N", 24, WHITE, bold=True)


@cache
def region_number(region: str) -> Piece:
    half = width(region, 24) / 2 + 3
    return Box((-half, -12, half, 12), LAND, 8), Text(0, 0, region, 24, FAINT)


@cache
def railroad(end: Point, new: bool) -> Piece:
    """Draw a railroad from the origin to `end`."""
    ends = ((0, 0), end)
    glow = (Stroke(ends, CHANGE, 21),) if new else ()
    return *glow, Stroke(ends, INK, 12), *dashes((0, 0), end, WHITE, 6, 11)
