"""The key to the map, and France's values, which both lie in corners that the land leaves empty."""

from functools import cache

from games.rail.tiles import GAUGES
from games.rail.titles.g1858.data import FRANCE, PHASES
from renderer.rail import artwork
from renderer.rail.colours import BLACK, BORDER, CHANGE, FAINT, GRID, GROUNDS, KEPT, PAPER, PRIVATE
from renderer.rail.page import words
from renderer.shapes import Box, Piece, Placed, Shape, Stroke, Text

KEY_WIDTH, KEY_ROW = 340, 44


def key(left: int, top: int) -> list[Placed]:
    swatch = (-42, -16, 42, 16)
    entries: list[tuple[Piece, str]] = [
        *((artwork.sample(gauge), f"{name} gauge") for gauge, name in GAUGES.items()),
        (tuple(Stroke(((x, 0), (x + 15, 0)), BORDER, 5) for x in (-42, -19, 4, 27)), "province"),
        ((Stroke(((-36, 0), (36, 0)), BORDER, 11),), "impassable"),
        (artwork.terrain("mountain", 40), "mountain cost"),
        (artwork.terrain("water", 20), "river cost"),
        ((Box(swatch, KEPT), *artwork.home_tag("M&V")), "private's home"),
        ((Box(swatch, KEPT), Stroke(((-42, 0), (-16, 0)), PRIVATE, 9)), "required exit"),
        ((Box(swatch, None, 0, CHANGE, 7),), "last built"),
    ]
    placed: list[Placed] = [((Box((0, 0, KEY_WIDTH, KEY_ROW * len(entries) + 20), PAPER, 14, GRID),), left, top)]
    for row, (piece, meaning) in enumerate(entries):
        y = top + 10 + KEY_ROW * (row + 0.5)
        placed += [(piece, left + 60, y), (words(meaning, 32), left + 118, y)]
    return placed


@cache
def france(phase: int) -> Piece:
    """Draw France's value in each colour of phase. The piece's origin is its right-hand end."""
    values = {one.newest_colour: FRANCE[one.newest_colour] for one in PHASES.values()}
    shapes: list[Shape] = []
    right = 0
    for colour, value in reversed(values.items()):
        now = colour == PHASES[phase].newest_colour
        wide, half = (84, 34) if now else (54, 22)
        shapes += [
            Box((right - wide, -half, right, half), GROUNDS[colour], 6, BLACK if now else None, 5),
            Text(right - wide / 2, 0, str(value), 54 if now else 30, BLACK if now else FAINT, now),
        ]
        right -= wide + 4
    return *shapes, Text(0, 58, "France", 40, BLACK, True, "r")
