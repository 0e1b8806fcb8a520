"""Fitting a hex's value, label, name and other notes between its track and its stops.

A hex is a grid of small cells and an area is a bit for each, so that trying a spot is one `&`.
"""

from functools import cache, lru_cache
from typing import NamedTuple

from games.rail.board import MapHex
from games.rail.tiles import EMPTY, Tile
from renderer.rail import artwork
from renderer.rail.colours import BLACK, FAINT
from renderer.rail.geometry import HexShape, Line, length, outwards, stretch
from renderer.rail.tile_layout import layout
from renderer.shapes import Colour, Piece, Placed, Point, Text
from renderer.typography import width

CELL, CELLS = 3, 64
NAME_SIZE, NAME_ROOM = 17, 84

# The spots are those of a flat-topped hex. `_spots` finds a pointy one's.
CORNER_SPOTS: Line = ((23, -39), (-23, -39), (23, 39), (-23, 39), (45, 0), (-45, 0))
INNER_SPOTS: Line = ((0, -38), (0, 38), (34, -19), (-34, -19), (34, 19), (-34, 19), (0, -20), (0, 20), (0, 0))
VALUE_SPOTS = CORNER_SPOTS + INNER_SPOTS
LOW_VALUE_SPOTS: Line = ((30, 42), (-30, 42), (22, 41))
"""Three station spaces leave only the top for a name."""
OFF_BOARD_SPOTS: Line = ((0, -8), (0, 8), (0, 0))
LABEL_SPOTS = CORNER_SPOTS[1:] + CORNER_SPOTS[:1] + INNER_SPOTS
NAME_SPOTS: Line = tuple((x, y) for x in (0, -10, 10, -24, 24) for y in (31, -31, 22, -22, 44, -44, 0))
TERRAIN_SPOTS: Line = (*((0, y) for y in (0, -22, -31, -42, 22, 31, 42)), (38, 0), (-38, 0), (14, -36), (-14, -36))
TAG_SPOTS: Line = ((0, -22), (0, 22), (38, 0), (-38, 0), *INNER_SPOTS, (18, -42), (-18, -42), (18, 42), (-18, 42))
COORDINATE_SPOTS: Line = ((-18, -47), (18, -47), (-46, 0), (46, 0), (-18, 47), (18, 47), (0, -47), (0, 47))
POINTY_COORDINATE_SPOTS: Line = ((0, -49), (0, 49), (-41, -23), (41, -23), (-41, 23), (41, 23))
BADGE_SPOTS: Line = ((0, 0), (0, -20), (0, 20), (14, -20), (-14, -20), (14, 20), (-14, 20), (24, 0), (-24, 0))


class Notes(NamedTuple):
    """What a hex shows besides its tile."""

    site: MapHex | None = None
    value: int = 0
    """What its stops pay now, where that changes with the phase."""
    privates: tuple[str, ...] = ()
    """Those that have a claim on it."""
    exits: tuple[int, ...] = ()
    """The exits that its first tile must have."""
    named: bool = True
    badge: Piece = ()
    """Its number in a picker."""


def _cell(at: float) -> int:
    return round(at / CELL) + CELLS // 2


@lru_cache(maxsize=4096)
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


def _spots(shape: HexShape, spots: Line) -> Line:
    """Add to some spots, on a pointy hex, the same with their axes swapped. The ones that fit best are chosen."""
    return (*((y, x) for x, y in spots), *spots) if shape.grid.pointy else spots


class Room:
    """The free space left in a hex, as labels are placed in it."""

    def __init__(self, shape: HexShape, tile: Tile, exits: tuple[int, ...] = ()) -> None:
        laid_out = layout(shape, tile)
        self._track = self._taken = 0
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

    def take(self, spots: Line, wide: float, high: float) -> Point:
        """Claim and return the spot that hides least or, of several, the first."""

        def harm(at: Point) -> int:
            area = _area(at, wide, high)
            hidden = 6 * (area & self._taken).bit_count() + 2 * (area & self._track).bit_count()
            return hidden + 4 * (area & self._outside).bit_count()

        best = min(spots, key=harm)
        self._taken |= _area(best, wide, high)
        return best


def _name(name: str, ground: Colour) -> tuple[Piece, int, int]:
    rows = name.replace(" & ", " &\n").split("\n")
    if len(rows) == 1 and width(name, NAME_SIZE - 4) > NAME_ROOM:
        rows = name.rsplit(" ", 1)
    size = min(artwork.fitted(row, NAME_ROOM, NAME_SIZE - 2 * (len(rows) > 1), False) for row in rows)
    top = (1 - len(rows)) * size / 2
    piece = tuple(Text(0, top + at * size, row, size, BLACK, halo=ground) for at, row in enumerate(rows))
    return piece, max(width(row, size) for row in rows), size * len(rows) - 2


@lru_cache(maxsize=4096)
def hex_labels(shape: HexShape, tile: Tile, notes: Notes, ground: Colour) -> tuple[Placed, ...]:
    """Place a hex's labels. The most important chooses its spot first, and lies on top."""
    room, site = Room(shape, tile, notes.exits), notes.site
    placed: list[Placed] = []

    def put(piece: Piece, wide: float, high: float, spots: Line) -> None:
        placed.append((piece, *room.take(spots, wide, high)))

    if notes.badge:
        left, _, right, _ = notes.badge[0].bounds
        put(notes.badge, right - left, right - left, BADGE_SPOTS[bool(tile.terrain_cost) :])
    stop = next(iter(tile.stops.values()), None)
    if stop and stop.ends_routes:
        put(artwork.value(notes.value or stop.value, 21), 38, 38, OFF_BOARD_SPOTS)
    elif stop and stop.value:
        radius = 14 if stop.slots else 11
        low = sum(city.slots for city in tile.cities) == 3 and not shape.grid.pointy
        spots = LOW_VALUE_SPOTS if low else _spots(shape, VALUE_SPOTS)
        put(artwork.value(notes.value or stop.value, radius), 1.6 * radius, 1.6 * radius, spots)
    if cost := tile.terrain_cost:
        sign = artwork.terrain(tile.terrain, cost)
        put(sign, artwork.terrain_width(tile.terrain, cost), 16, (*TERRAIN_SPOTS, *_spots(shape, INNER_SPOTS)))
    if site and site.name and notes.named and not (stop and stop.kind == "port"):
        name, wide, high = _name(site.name, ground)
        put(name, wide, high, tuple((x, y) for x, y in NAME_SPOTS if not x or abs(x) + wide / 2 < 50))
    if tile.label:
        size = 24 if len(tile.label) == 1 else 19
        label = (Text(0, 0, tile.label, size, BLACK, True, halo=ground),)
        put(label, max(15, width(tile.label, size, True)), 0.75 * size, _spots(shape, LABEL_SPOTS))
    for private in notes.privates:
        wide, spots = width(private, 16, True) + 6, _spots(shape, TAG_SPOTS)
        # Three cities leave no room for three of these, and their stations matter more.
        if spots := room.clear(spots, wide, 14) if len(tile.cities) > 2 else spots:
            put(artwork.private_tag(private), wide, 18, spots)
    if site and site.port and tile.colour == EMPTY:
        put(artwork.anchor(), 22, 26, _spots(shape, INNER_SPOTS))
    if site and notes.named:
        spots = POINTY_COORDINATE_SPOTS if shape.grid.pointy else COORDINATE_SPOTS
        if clear := room.clear(spots, width(site.hex, 14) - 3, 9):
            coordinate = Text(0, 0, site.hex, 14, FAINT if tile.colour == EMPTY else BLACK)
            put((coordinate,), width(site.hex, 14), 12, clear)
    return *((artwork.stub(shape, edge), 0, 0) for edge in notes.exits), *reversed(placed)
