"""The pieces that only Legacy has."""

from functools import cache

from games.pandemic.legacy.board import COLLAPSING, RIOTING
from renderer.pandemic.classic.pieces import PAWN as CLASSIC_PAWN
from renderer.pandemic.classic.pieces import STATION
from renderer.pandemic.pieces import ABROAD, ALARM, FAINT, GREEN, INK, PURPLE, ROAD, WARNING, WATER, WHITE, dashes
from renderer.shapes import Box, Colour, Piece, Point, Polygon, Shape, Stroke, Text, corners, disc

PAWN = {role: CLASSIC_PAWN[role] for role in ("dispatcher", "medic", "researcher", "scientist")}
PAWN["generalist"] = CLASSIC_PAWN["operations"]
STORY_PAWNS = (CLASSIC_PAWN["planner"], GREEN, WARNING, WATER)
STORY_COLOURS = (WATER, GREEN, PURPLE, CLASSIC_PAWN["researcher"])
"""For a story's structures and cargo, in turn."""

STARTING_STATION: Piece = (Box((-22, 14, 22, 26), GREEN, 4, WHITE, 1.5), *STATION)
CROSS: Piece = tuple(
    Stroke(ends, colour, thickness)
    for colour, thickness in ((WHITE, 11), (ALARM, 6))
    for ends in (((-12, -12), (12, 12)), ((-12, 12), (12, -12)))
)
RUIN: Piece = (Polygon(((-14, 15), (-14, -5), (0, -17), (14, -5), (14, 15)), ABROAD, FAINT), *CROSS[2:])
GROUNDED: Piece = (disc(40, None, PURPLE, 5),)

OUTLINES: dict[str, tuple[Point, ...]] = {
    "house": ((-10, 11), (-10, -2), (0, -12), (10, -2), (10, 11)),
    "tower": ((-10, 13), (-3, -5), (-8, -9), (0, -15), (8, -9), (3, -5), (10, 13), (0, 6)),
    "drop": ((0, -14), (9, 2), (9, 7), (4, 12), (-4, 12), (-9, 7), (-9, 2)),
    "leaf": ((-12, 12), (-10, -2), (-2, -10), (12, -12), (10, 2), (2, 10)),
    "bird": ((-16, -5), (-8, -9), (0, -2), (8, -9), (16, -5), (8, -3), (0, 10), (-8, -3)),
    "ship": ((-15, 3), (-2, 3), (-2, -14), (10, -1), (2, -1), (2, 3), (15, 3), (9, 11), (-9, 11)),
    "swirl": ((10, -15), (3, -8), (9, -3), (8, 6), (0, 13), (-10, 15), (-3, 8), (-9, 3), (-8, -6), (0, -13)),
}


@cache
def panic(level: int) -> Piece:
    """Draw a city's panic as a pennant, in no disease's colour, so that it is never taken for cubes."""
    fill, ink = (PURPLE, WHITE) if level >= RIOTING else (WHITE, INK)
    rim = (WARNING, 4) if level >= COLLAPSING else (WHITE if level >= RIOTING else FAINT, 2)
    outline = ((-13, -14), (13, -14), (13, 16), (0, 10), (-13, 16))
    return Polygon(outline, fill, *rim), Text(0, -2, str(level), 22, ink, bold=True)


@cache
def structure(shape: str, colour: Colour, wanders: bool) -> Piece:
    ground: Shape = disc(23, colour, WHITE, 3) if wanders else Box((-19, -19, 19, 19), colour, 7, WHITE, 2.5)
    return ground, Polygon(OUTLINES[shape], WHITE).enlarged(1.15 if wanders else 1)


@cache
def crate(letter: str, colour: Colour) -> Piece:
    return Polygon(corners(8, 20, turn=0.5), WHITE, colour, 5), Text(0, 0, letter, 23, colour, bold=True)


@cache
def flag(letter: str, done: bool) -> Piece:
    """Draw the star on a city that an objective or one of the story's actions names."""
    star = Polygon(corners(10, 23, 13), GREEN if done else WARNING, WHITE if done else INK)
    return star, Text(0, 1, letter, 18, WHITE if done else INK, bold=True)


@cache
def link(for_pawns: bool, start: Point = (-24, 0), end: Point = (30, 0)) -> Piece:
    """Draw a link that the story has added. By default it is the short sample for the key."""
    return dashes(start, end, ROAD if for_pawns else ALARM, 7 if for_pawns else 5, 12)
