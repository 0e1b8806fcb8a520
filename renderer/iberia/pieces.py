"""Our artwork: the colours, and each kind of piece."""

from functools import cache
from math import cos, dist, radians, sin

from games.pandemic.board import FULL_CITY
from renderer.lettering import width
from renderer.painting import palette
from renderer.shapes import Box, Colour, Piece, Point, Polygon, Shape, Stroke, Text, corners, disc

INK = (36, 32, 32)
WHITE = (255, 255, 255)
PAPER = (252, 248, 240)
LAND = (240, 228, 200)
ABROAD = (216, 212, 196)
SEA = (176, 208, 220)
SHALLOWS = (196, 224, 232)
COAST = (120, 152, 164)
ROAD = (164, 124, 80)
FAINT = (100, 88, 72)
WATER = (0, 124, 144)
ALARM = (228, 28, 28)
WARNING = (255, 188, 92)
CHANGE = (216, 32, 168)
GREEN = (40, 140, 68)
PROTECTED = (188, 224, 168)
DISEASE = {"blue": (36, 100, 208), "red": (196, 40, 48), "black": (52, 52, 60), "yellow": (248, 204, 28)}
PAWN = {
    "agronomist": GREEN,
    "nurse": DISEASE["red"],
    "politician": DISEASE["yellow"],
    "railwayman": DISEASE["black"],
    "scientist": WHITE,
    "doctor": (108, 56, 156),
    "sailor": DISEASE["blue"],
    "": ABROAD,
}
GROUNDS = (WHITE, PAPER, LAND, ABROAD, SEA, SHALLOWS, WARNING, PROTECTED)
PALETTE = palette(
    (*GROUNDS, INK, COAST, ROAD, FAINT, WATER, ALARM, CHANGE, *PAWN.values()),
    [LAND, INK, WHITE, SHALLOWS],
)

CITY_RADIUS = (11, 18, 22, 25)  # by cubes
LABEL_SIZE = 23


def _on(colour: Colour) -> Colour:
    return INK if sum(colour) > 450 else WHITE


def emblem(colour: str, radius: float, at: Point = (0, 0)) -> Shape:
    """Each disease has a shape as well as a colour."""
    fill = DISEASE[colour]
    if colour == "blue":
        return disc(radius + 1, fill, INK, 2, at)
    sides, stretch, turn = {"red": (4, 1.25, 0), "black": (4, 1.25, 0.5), "yellow": (6, 1.1, 0)}[colour]
    return Polygon(corners(sides, radius * stretch, turn=turn, at=at), fill, INK)


@cache
def city(colour: str, cubes: int) -> Piece:
    radius = CITY_RADIUS[cubes]
    if not cubes:
        return (emblem(colour, radius),)
    return emblem(colour, radius), Text(0, 0, str(cubes), round(radius * 1.4), _on(DISEASE[colour]), bold=True)


@cache
def stray_cubes(colour: str, cubes: int) -> Piece:
    """Cubes that are not of their city's colour."""
    rim = ALARM if cubes == FULL_CITY else WHITE
    return disc(21, rim), emblem(colour, 15), Text(0, 0, str(cubes), 23, _on(DISEASE[colour]), bold=True)


@cache
def trouble(cubes: int) -> Piece:
    if cubes == FULL_CITY:
        return Polygon(corners(28, 52, 37), ALARM, WHITE), disc(33, WHITE)
    return (disc(34, WARNING),)


@cache
def tag(text: str) -> Piece:
    half = width(text, 19, True) / 2 + 6
    return Box((-half, -12, half, 12), CHANGE, 8, WHITE, 1.5), Text(0, 0, text, 19, WHITE, bold=True)


def anchor(x: float) -> Piece:
    flukes = tuple((x + 7.5 * cos(radians(angle)), 1 + 8 * sin(radians(angle))) for angle in range(0, 181, 20))
    strokes = (((x, -5), (x, 9)), ((x - 4.5, -2), (x + 4.5, -2)), flukes)
    return disc(3.4, None, WATER, 1.7, (x, -7.5)), *(Stroke(points, WATER, 2.4) for points in strokes)


def label_width(name: str, port: bool) -> int:
    return width(name, LABEL_SIZE, True) + (31 if port else 10)


@cache
def label(name: str, port: bool) -> Piece:
    half = label_width(name, port) / 2
    return (
        Box((-half, -13, half, 13), PAPER, 7),
        Text(5 - half, 0, name, LABEL_SIZE, INK, bold=True, align="l"),
        *(anchor(half - 13) if port else ()),
    )


def pawn(role: str, letters: str, active: bool = False, moved: bool = False) -> Piece:
    body = ((-16, 19), (-16, 6), (-7, -7), (7, -7), (16, 6), (16, 19))
    rims = [(CHANGE, 7)] * moved + [(WHITE, 3)]
    rim = [
        shape
        for glow, spread in rims
        for shape in (Polygon(body, glow, glow, 2 * spread), disc(9.5 + spread, glow, at=(0, -13)))
    ]
    marker = (Polygon(((-9, -39), (9, -39), (0, -27)), GREEN, WHITE),) if active else ()
    colour = PAWN[role]
    return (
        *rim,
        Polygon(body, colour, INK),
        disc(10, colour, INK, at=(0, -13)),
        Text(0, 8, letters, 21, _on(colour), bold=True),
        *marker,
    )


@cache
def hospital(colour: str) -> Piece:
    house = ((-17, 18), (-17, -6), (0, -20), (17, -6), (17, 18))
    cross = _on(DISEASE[colour])
    return (
        Polygon(house, WHITE, WHITE, 7),
        Polygon(house, DISEASE[colour], INK),
        Stroke(((0, -7), (0, 13)), cross, 6),
        Stroke(((-10, 3), (10, 3)), cross, 6),
    )


@cache
def drop(tokens: int, fresh: bool) -> Piece:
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
def tether(end: Point) -> Piece:
    """Ties a piece to its city, where neighbours are close."""
    return (Stroke(((0, 0), end), INK, 3.5),)


def along(start: Point, end: Point, distance: float) -> Point:
    share = distance / dist(start, end)
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share


def dashes(start: Point, end: Point, colour: Colour, thickness: float, dash: int) -> Piece:
    starts = range(dash // 2, round(dist(start, end)) - dash, dash * 2)
    return tuple(Stroke((along(start, end, at), along(start, end, at + dash)), colour, thickness) for at in starts)


@cache
def railroad(end: Point, new: bool) -> Piece:
    """From the origin to `end`."""
    ends = ((0, 0), end)
    glow = (Stroke(ends, CHANGE, 21),) if new else ()
    return *glow, Stroke(ends, INK, 12), *dashes((0, 0), end, WHITE, 6, 11)
