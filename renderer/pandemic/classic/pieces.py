"""The pieces that only the world map has."""

from functools import cache

from renderer.pandemic.pieces import GREEN, PROTECTED, PURPLE, WATER, WHITE, building
from renderer.shapes import Piece, Point, Polygon, Stroke, Text, disc
from renderer.typography import width

PAWN = {
    "planner": (112, 208, 232),
    "dispatcher": PURPLE,
    "medic": (244, 128, 32),
    "operations": (172, 224, 88),
    "quarantine": GREEN,
    "researcher": (124, 76, 36),
    "scientist": WHITE,
}
STATION = building(WHITE)
QUARANTINE_RADIUS = (30, 34, 43, 56)  # by cubes, to show round the warnings
SIGN_SIZE = 22


@cache
def quarantine(radius: int) -> Piece:
    return (disc(radius, PROTECTED, GREEN, 4),)


@cache
def cordon(end: Point) -> Piece:
    """Draw a link out of the Quarantine Specialist's city, from the origin to `end`."""
    return (Stroke(((0, 0), end), GREEN, 8),)


def sign_width(name: str) -> int:
    return width(name, SIGN_SIZE, True) + 28


def signpost(name: str, way: int) -> Piece:
    """Draw a sign that points off the map, east for 1 and west for -1, with its tip at the origin."""
    neck, tail = -way * 16, -way * sign_width(name)
    outline = ((0, 0), (neck, -16), (tail, -16), (tail, 16), (neck, 16))
    return Polygon(outline, WATER, WHITE), Text((neck + tail) / 2 + way * 2, 0, name, SIGN_SIZE, WHITE, bold=True)
