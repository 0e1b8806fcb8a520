"""Fitting a hex's value, label, name and other notes between its track and its stops.

A hex is a grid of small cells and an area is a bit for each, so that trying a spot is one `&`.
"""

from functools import cache, lru_cache
from typing import NamedTuple

from games.rail.board import SITES
from games.rail.hexes import Hex
from games.rail.tiles import EMPTY, Tile
from renderer.rail import artwork
from renderer.rail.colours import BLACK, FAINT
from renderer.rail.geometry import (
    MIDDLES,
    RADIUS,
    ROW,
    Line,
    length,
    lines,
    outwards,
    slot_radius,
    slots,
    stop_at,
    stretch,
)
from renderer.shapes import Colour, Piece, Placed, Point, Text
from renderer.typography import width

CELL, CELLS = 3, 64
NAME_SIZE, NAME_ROOM = 17, 84

CORNER_SPOTS: Line = ((23, -39), (-23, -39), (23, 39), (-23, 39), (45, 0), (-45, 0))
INNER_SPOTS: Line = ((0, -38), (0, 38), (34, -19), (-34, -19), (34, 19), (-34, 19), (0, -20), (0, 20), (0, 0))
VALUE_SPOTS = CORNER_SPOTS + INNER_SPOTS
LOW_VALUE_SPOTS: Line = ((30, 42), (-30, 42), (22, 41))
"""Madrid's three spaces leave only the top for its name."""
LABEL_SPOTS = CORNER_SPOTS[1:] + CORNER_SPOTS[:1] + INNER_SPOTS
NAME_SPOTS: Line = tuple((x, y) for x in (0, -10, 10, -24, 24) for y in (31, -31, 22, -22, 44, -44, 0))
TERRAIN_SPOTS: Line = (*((0, y) for y in (0, -22, -31, -42, 22, 31, 42)), (38, 0), (-38, 0), (14, -36), (-14, -36))
TAG_SPOTS: Line = ((0, -22), (0, 22), (38, 0), (-38, 0), *INNER_SPOTS, (18, -42), (-18, -42), (18, 42), (-18, 42))
COORDINATE_SPOTS: Line = ((-18, -47), (18, -47), (-46, 0), (46, 0), (-18, 47), (18, 47), (0, -47), (0, 47))
BADGE_SPOTS: Line = ((0, 0), (0, -20), (0, 20), (14, -20), (-14, -20), (14, 20), (-14, 20), (24, 0), (-24, 0))


class Notes(NamedTuple):
    """What a hex shows besides its tile."""

    hex: Hex = ""
    homes: tuple[str, ...] = ()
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
def _outside() -> int:
    area = (1 << CELLS * CELLS) - 1
    for y in range(-ROW + 1, ROW, CELL):
        area &= ~_area((0, y), 2 * RADIUS * (1 - abs(y) / ROW / 2), CELL + 1)
    return area


class Room:
    """The free space left in a hex, as labels are placed in it."""

    def __init__(self, tile: Tile, exits: tuple[int, ...] = ()) -> None:
        self._track = self._taken = 0
        for line in (*lines(tile).values(), *map(artwork.stub_line, exits)):
            self._track |= _line_area(line)
        for edge in tile.exits:  # whatever else is hidden, a player must see which sides have track
            self._taken |= _area(outwards(MIDDLES[edge], -7), artwork.TRACK, artwork.TRACK)
        for stop in tile.stops.values():
            radius = slot_radius(tile) if stop.slots else artwork.TOWN
            for at in slots(tile, stop) if stop.slots else [stop_at(tile, stop)]:
                self._taken |= _round_area(at, radius)

    def clear(self, spots: Line, wide: float, high: float) -> Line:
        return tuple(at for at in spots if not _area(at, wide, high) & (self._taken | self._track))

    def take(self, spots: Line, wide: float, high: float) -> Point:
        """Claim and return the spot that hides least or, of several, the first."""

        def harm(at: Point) -> int:
            area = _area(at, wide, high)
            hidden = 6 * (area & self._taken).bit_count() + 2 * (area & self._track).bit_count()
            return hidden + 4 * (area & _outside()).bit_count()

        best = min(spots, key=harm)
        self._taken |= _area(best, wide, high)
        return best


def _name(name: str, ground: Colour) -> tuple[Piece, int, int]:
    rows = name.replace(" & ", " &\n").split("\n")
    size = min(artwork.fitted(row, NAME_ROOM, NAME_SIZE - 2 * (len(rows) > 1), False) for row in rows)
    top = (1 - len(rows)) * size / 2
    piece = tuple(Text(0, top + at * size, row, size, BLACK, halo=ground) for at, row in enumerate(rows))
    return piece, max(width(row, size) for row in rows), size * len(rows) - 2


@lru_cache(maxsize=2048)
def small_print(tile: Tile, notes: Notes, ground: Colour) -> tuple[Placed, ...]:
    """Place a hex's labels. The most important chooses its spot first, and lies on top."""
    room, site = Room(tile, notes.exits), SITES.get(notes.hex)
    placed: list[Placed] = []

    def put(piece: Piece, wide: float, high: float, spots: Line) -> None:
        placed.append((piece, *room.take(spots, wide, high)))

    costly = site if site and site.terrain and tile.colour == EMPTY else None
    if notes.badge:
        left, _, right, _ = notes.badge[0].bounds
        put(notes.badge, right - left, right - left, BADGE_SPOTS[bool(costly) :])
    stop = next(iter(tile.stops.values()), None)
    if stop and stop.value and not stop.ends_routes:
        radius = 14 if stop.slots else 11
        spots = LOW_VALUE_SPOTS if sum(city.slots for city in tile.cities) > 2 else VALUE_SPOTS
        put(artwork.value(stop.value, radius), 1.6 * radius, 1.6 * radius, spots)
    if costly:
        wide = width(str(costly.terrain_cost), 21, True) + 22
        put(artwork.terrain(costly.terrain, costly.terrain_cost), wide, 16, TERRAIN_SPOTS)
    if site and site.name and notes.named and not (stop and stop.ends_routes):
        name, wide, high = _name(site.name, ground)
        put(name, wide, high, tuple((x, y) for x, y in NAME_SPOTS if not x or abs(x) + wide / 2 < 50))
    if tile.label:
        put((Text(0, 0, tile.label, 24, BLACK, True, halo=ground),), 15, 18, LABEL_SPOTS)
    for private in notes.homes:
        wide = width(private, 16, True) + 6
        # Madrid has no room for three of these, and its stations matter more.
        if spots := room.clear(TAG_SPOTS, wide, 14) if len(tile.cities) > 1 else TAG_SPOTS:
            put(artwork.home_tag(private), wide, 18, spots)
    if site and notes.named and (clear := room.clear(COORDINATE_SPOTS, width(site.hex, 14) - 3, 9)):
        put((Text(0, 0, site.hex, 14, FAINT if tile.colour == EMPTY else BLACK),), width(site.hex, 14), 12, clear)
    return *((artwork.stub(edge), 0, 0) for edge in notes.exits), *reversed(placed)
