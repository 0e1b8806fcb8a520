"""Our artwork: the colours, and the pieces that every Pandemic game has."""

from functools import cache
from math import dist

from games.pandemic.board import FULL_CITY
from renderer.palette import palette
from renderer.shapes import Box, Colour, Piece, Placed, Point, Polygon, Shape, Stroke, Text, corners, disc
from renderer.typography import width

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
PURPLE = (108, 56, 156)
DISEASE = {"blue": (36, 100, 208), "red": (196, 40, 48), "black": (52, 52, 60), "yellow": (248, 204, 28)}
GROUNDS = (WHITE, PAPER, LAND, ABROAD, SEA, SHALLOWS, WARNING, PROTECTED)

CITY_RADIUS = (11, 18, 22, 25)  # by cubes
LABEL_SIZE = 23


def palette_with(*pawns: Colour) -> tuple[Colour, ...]:
    colours = (*GROUNDS, INK, COAST, ROAD, FAINT, WATER, ALARM, CHANGE, *pawns, GREEN, *DISEASE.values())
    return palette(colours, [LAND, INK, WHITE, SHALLOWS])


def _on(colour: Colour) -> Colour:
    """Return the text colour that can be read on this background."""
    return INK if sum(colour) > 450 else WHITE


def emblem(colour: str, radius: float, at: Point = (0, 0)) -> Shape:
    """Draw a disease's symbol. Each has its own shape, for players who cannot tell the colours apart."""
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
    """Draw cubes that are not of their city's colour."""
    rim = ALARM if cubes == FULL_CITY else WHITE
    return disc(21, rim), emblem(colour, 15), Text(0, 0, str(cubes), 23, _on(DISEASE[colour]), bold=True)


@cache
def warning_halo(cubes: int) -> Piece:
    if cubes == FULL_CITY:
        return Polygon(corners(28, 52, 37), ALARM, WHITE), disc(33, WHITE)
    return (disc(34, WARNING),)


@cache
def tag(text: str) -> Piece:
    half = width(text, 19, True) / 2 + 6
    return Box((-half, -12, half, 12), CHANGE, 8, WHITE, 1.5), Text(0, 0, text, 19, WHITE, bold=True)


def label(name: str, extra: int = 0) -> Piece:
    """Draw a city's name, with `extra` room after it."""
    half = (width(name, LABEL_SIZE, True) + 10 + extra) / 2
    return Box((-half, -13, half, 13), PAPER, 7), Text(5 - half, 0, name, LABEL_SIZE, INK, bold=True, align="l")


@cache
def _figure(colour: Colour, active: bool, moved: bool) -> Piece:
    body = ((-16, 19), (-16, 6), (-7, -7), (7, -7), (16, 6), (16, 19))
    rims = [(CHANGE, 7), (WHITE, 3)] if moved else [(WHITE, 3)]
    rim = [
        shape
        for glow, spread in rims
        for shape in (Polygon(body, glow, glow, 2 * spread), disc(9.5 + spread, glow, at=(0, -13)))
    ]
    marker = (Polygon(((-9, -39), (9, -39), (0, -27)), GREEN, WHITE),) if active else ()
    return *rim, Polygon(body, colour, INK), disc(10, colour, INK, at=(0, -13)), *marker


def pawn(colour: Colour, letters: str, at: Point, active: bool = False, moved: bool = False) -> list[Placed]:
    """Draw a pawn as two pieces, so that the figure is cached whatever its letters."""
    return [(_figure(colour, active, moved), *at), ((Text(0, 8, letters, 21, _on(colour), bold=True),), *at)]


@cache
def building(colour: Colour) -> Piece:
    """Draw a research station or a hospital."""
    house = ((-17, 18), (-17, -6), (0, -20), (17, -6), (17, 18))
    cross = _on(colour)
    return (
        Polygon(house, WHITE, WHITE, 7),
        Polygon(house, colour, INK),
        Stroke(((0, -7), (0, 13)), cross, 6),
        Stroke(((-10, 3), (10, 3)), cross, 6),
    )


@cache
def leader_line(end: Point) -> Piece:
    """Draw the line that ties a piece to its city."""
    return (Stroke(((0, 0), end), INK, 3.5),)


def along(start: Point, end: Point, distance: float) -> Point:
    share = distance / dist(start, end)
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share


def dashes(start: Point, end: Point, colour: Colour, thickness: float, dash: int) -> Piece:
    starts = range(dash // 2, round(dist(start, end)) - dash, dash * 2)
    return tuple(Stroke((along(start, end, at), along(start, end, at + dash)), colour, thickness) for at in starts)
