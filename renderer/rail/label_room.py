"""Finding room in a hex for its labels, between its track and its stops.

A hex is a grid of small cells and an area is a bit for each, so that trying a spot is one `&`.
"""

from collections.abc import Sequence
from copy import copy
from functools import cache, lru_cache
from math import dist
from typing import NamedTuple

from games.rail.tiles import Tile
from renderer.rail import artwork
from renderer.rail.geometry import HexShape, Line, length, outwards, stretch
from renderer.rail.tile_layout import layout
from renderer.shapes import Piece, Point

CELL, CELLS = 3, 64
GRID_STEP = 6
TOLERATED_CLASH = 18
"""Three cells of one label under another, which only clips their corners."""


class Label(NamedTuple):
    """Something to place in a hex, with the room that it takes and the spots that suit it, best first."""

    piece: Piece
    wide: float
    high: float
    spots: Line


def _cell(at: float) -> int:
    return round(at / CELL) + CELLS // 2


@lru_cache(maxsize=6000)
def _box(x: int, y: int, wide: int, high: int) -> int:
    row = (1 << _cell(x + wide / 2)) - (1 << _cell(x - wide / 2))
    return sum(row << CELLS * down for down in range(_cell(y - high / 2), _cell(y + high / 2)))


def _area(at: Point, wide: float, high: float) -> int:
    return _box(round(at[0]), round(at[1]), round(wide), round(high))


def _round_area(at: Point, radius: float) -> int:
    return _area(at, 2 * radius, radius) | _area(at, radius, 2 * radius) | _area(at, 1.6 * radius, 1.6 * radius)


@cache
def _line_area(line: Line) -> int:
    area = 0
    for gone in range(0, round(length(line)), 6):
        area |= _area(stretch(line, gone, gone + 1)[0], artwork.TRACK, artwork.TRACK)
    return area


@cache
def _outside(shape: HexShape) -> int:
    area, reach = (1 << CELLS * CELLS) - 1, round(shape.reach[1])
    for y in range(-reach + 1, reach, CELL):
        area &= ~_area((0, y), 2 * shape.half_width_at(y), CELL + 1)
    return area


@lru_cache(maxsize=256)
def _grid_spots(shape: HexShape, wide: float, high: float) -> Line:
    """Return spots at which a label of this size stays inside a hex, and cannot pass for track at a side."""
    steps = range(-9 * GRID_STEP, 10 * GRID_STEP, GRID_STEP)
    rows = (y for y in steps if abs(y) + high / 2 <= shape.reach[1])
    inside = ((x, y) for y in rows for x in steps if abs(x) + wide / 2 <= shape.half_width_at(abs(y) + high / 4))
    sides = sum(_area(middle, artwork.TRACK, artwork.TRACK) for middle in shape.middles)
    return tuple(at for at in inside if not _area(at, wide, high) & sides)


class Room:
    """The free space left in a hex, as labels are placed in it."""

    def __init__(self, shape: HexShape, tile: Tile, exits: tuple[int, ...] = ()) -> None:
        laid_out = layout(shape, tile)
        self._shape = shape
        self._track = self._taken = 0
        self.harm = self.clash = 0
        """How much the labels so far hide: of anything, and of anything but track."""
        self._outside = _outside(shape)
        for line in (*laid_out.lines.values(), *(artwork.stub_line(shape, edge) for edge in exits)):
            self._track |= _line_area(line)
        for edge in tile.exits:  # whatever else is hidden, a player must see which sides have track
            self._taken |= _area(outwards(shape.middles[edge], -7), artwork.TRACK, artwork.TRACK)
        for number, stop in tile.stops.items():
            for at in laid_out.slots.get(number, ()):
                self._taken |= _round_area(at, laid_out.slot_radius)
            if stop.kind == "town":
                self._taken |= _round_area(laid_out.stops[number], artwork.TOWN)

    def clear(self, spots: Line, wide: float, high: float) -> Line:
        return tuple(at for at in spots if not _area(at, wide, high) & (self._taken | self._track))

    def _clash(self, area: int) -> int:
        return 6 * (area & self._taken).bit_count() + 4 * (area & self._outside).bit_count()

    def take(self, label: Label, anywhere: bool = False) -> Point:
        """Claim and return the spot that hides least or, of several, the first.

        With `anywhere`, a label that clashes at all its own spots may go elsewhere.
        """

        def harm(at: Point) -> int:
            area = _area(at, label.wide, label.high)
            return self._clash(area) + 2 * (area & self._track).bit_count()

        best = min(label.spots, key=harm)
        if anywhere and self._clash(_area(best, label.wide, label.high)):
            preferred, spots = best, _grid_spots(self._shape, label.wide, label.high)
            best = min((best, *spots), key=lambda at: harm(at) + dist(at, preferred) / 10)
        area = _area(best, label.wide, label.high)
        self.harm, self.clash = self.harm + harm(best), self.clash + self._clash(area)
        self._taken |= area
        return best

    def filled(self, labels: Sequence[Label], anywhere: bool = False) -> tuple["Room", dict[Label, Point]]:
        """Return a copy of the room with these labels placed in order, and where each went."""
        room = copy(self)
        return room, {label: room.take(label, anywhere) for label in labels}

    def arranged(self, choices: Sequence[Sequence[Label]]) -> tuple["Room", dict[Label, Point]]:
        """Place the first set of labels. If they clash, try each set again, widest first too, and keep the best."""
        best = self.filled(choices[0])
        for labels in choices:
            for order in (labels, sorted(labels, key=lambda label: -label.wide)):
                if best[0].clash > TOLERATED_CLASH:
                    best = min(best, self.filled(order, anywhere=True), key=lambda tried: tried[0].harm)
        return best
