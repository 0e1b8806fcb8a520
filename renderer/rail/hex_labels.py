"""What is written in a hex: its value, terrain, name, label, privates and coordinate."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from games.rail.board import MapHex
from games.rail.tiles import EMPTY, Tile
from renderer.rail import artwork
from renderer.rail.colours import BLACK, FAINT
from renderer.rail.geometry import HexShape, Line
from renderer.rail.label_room import Label, Room
from renderer.shapes import Box, Colour, Piece, Placed, Text
from renderer.typography import width

NAME_SIZE, NAME_ROOM, CRAMPED_NAME_SIZE = 17, 84, 14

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
NUMBER_SPOTS: Line = ((18, 47), (-18, 47), (18, -47), (-18, -47), (43, 0), (-43, 0), *INNER_SPOTS)
COORDINATE_SPOTS: Line = ((-18, -47), (18, -47), (-46, 0), (46, 0), (-18, 47), (18, 47), (0, -47), (0, 47))
POINTY_COORDINATE_SPOTS: Line = ((0, -49), (0, 49), (-41, -23), (41, -23), (-41, 23), (41, 23))
CITY_BADGE = 68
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
    number: str = ""
    """Its tile's number, in a close-up."""
    value_size: int = 0
    """The size of print for its value, if that must be larger than usual. A town's is too small to matter."""
    covered: Line = ()
    """The spots that a city picker's numbers will cover."""


def _spots(shape: HexShape, spots: Line) -> Line:
    """Add to some spots, on a pointy hex, the same with their axes swapped. The ones that fit best are chosen."""
    return (*((y, x) for x, y in spots), *spots) if shape.grid.pointy else spots


def _name(name: str, largest: int, ground: Colour) -> Label:
    rows = name.replace(" & ", " &\n").split("\n")
    if len(rows) == 1 and width(name, NAME_SIZE - 3) > NAME_ROOM:
        rows = name.rsplit(" ", 1)
    size = min(artwork.fitted(row, NAME_ROOM, largest - 2 * (len(rows) > 1), False) for row in rows)
    top, wide = (1 - len(rows)) * size / 2, max(width(row, size) for row in rows)
    piece = tuple(Text(0, top + at * size, row, size, BLACK, halo=ground) for at, row in enumerate(rows))
    return Label(
        piece, wide, size * len(rows) - 2, tuple((x, y) for x, y in NAME_SPOTS if not x or abs(x) + wide / 2 < 50)
    )


def _figures(shape: HexShape, tile: Tile, notes: Notes, ground: Colour) -> Iterator[Label]:
    """Yield a hex's number in a picker, its value and its terrain cost."""
    if notes.badge:
        left, _, right, _ = notes.badge[0].bounds
        yield Label(notes.badge, right - left, right - left, BADGE_SPOTS[bool(tile.terrain_cost) :])
    stop = next(iter(tile.stops.values()), None)
    if stop and stop.kind != "town" and notes.value_size and (amount := notes.value or stop.value):
        piece = artwork.large_value(amount, notes.value_size)
        left, top, right, bottom = piece[0].bounds
        yield Label(piece, right - left - 6, bottom - top - 6, _spots(shape, VALUE_SPOTS))
    elif stop and stop.ends_routes:
        yield Label(artwork.value(notes.value or stop.value, 21), 38, 38, OFF_BOARD_SPOTS)
    elif stop and stop.value:
        radius = 14 if stop.slots else 11
        low = sum(city.slots for city in tile.cities) == 3 and not shape.grid.pointy
        spots = LOW_VALUE_SPOTS if low else _spots(shape, VALUE_SPOTS)
        yield Label(artwork.value(notes.value or stop.value, radius), 1.6 * radius, 1.6 * radius, spots)
    if cost := tile.terrain_cost:
        wide = artwork.terrain_width(tile.terrain, cost)
        backing = (Box((-wide / 2 - 1, -10, wide / 2 + 2, 10), ground, 4),) if tile.paths else ()
        spots = (*TERRAIN_SPOTS, *_spots(shape, INNER_SPOTS))
        yield Label((*backing, *artwork.terrain(tile.terrain, cost)), wide, 16, spots)


def _marks(shape: HexShape, tile: Tile, notes: Notes, ground: Colour) -> Iterator[Label]:
    """Yield a hex's letters, such as "OO", its tile's number, its privates and its sign of a port."""
    if tile.label:
        size = 24 if len(tile.label) == 1 else 19
        letters = (Text(0, 0, tile.label, size, BLACK, True, halo=ground),)
        yield Label(letters, max(15, width(tile.label, size, True) + 2), 0.75 * size, _spots(shape, LABEL_SPOTS))
    if notes.number:
        number = (Text(0, 0, f"#{notes.number}", 15, BLACK, True, halo=ground),)
        yield Label(number, width(f"#{notes.number}", 15, True), 12, _spots(shape, NUMBER_SPOTS))
    if len(tile.cities) < 3:
        yield from (_tag(shape, private) for private in notes.privates)
    if notes.site and notes.site.port and notes.privates:
        yield Label(artwork.anchor(), 22, 26, _spots(shape, INNER_SPOTS))


def _tag(shape: HexShape, private: str) -> Label:
    return Label(artwork.private_tag(private), width(private, 16, True) + 6, 18, _spots(shape, TAG_SPOTS))


def _if_room(shape: HexShape, tile: Tile, notes: Notes) -> Iterator[Label]:
    """Yield the labels that are left out unless they hide nothing: the coordinate, and privates among three cities."""
    if len(tile.cities) > 2:
        yield from (_tag(shape, private) for private in notes.privates)
    if notes.site and notes.named:
        coordinate = Text(0, 0, notes.site.hex, 14, FAINT if tile.colour == EMPTY else BLACK)
        spots = POINTY_COORDINATE_SPOTS if shape.grid.pointy else COORDINATE_SPOTS
        yield Label((coordinate,), width(notes.site.hex, 14), 12, spots)


@lru_cache(maxsize=3000)
def hex_labels(shape: HexShape, tile: Tile, notes: Notes, ground: Colour) -> tuple[Placed, ...]:
    """Place a hex's labels. The more important a label is, the earlier it chooses its spot and the higher it lies."""
    figures, marks = list(_figures(shape, tile, notes, ground)), list(_marks(shape, tile, notes, ground))
    is_port = any(stop.kind == "port" for stop in tile.stops.values())
    name = notes.site.name if notes.site and notes.named and not is_port else ""
    forms = dict.fromkeys(((name, NAME_SIZE), (name, CRAMPED_NAME_SIZE), (name.split(" & ")[0], CRAMPED_NAME_SIZE)))
    choices = [[*figures, _name(*form, ground), *marks] for form in forms] if name else [[*figures, *marks]]
    if tile.label and sum(city.slots for city in tile.cities) > 3:
        choices.append([*figures, *marks])  # its letters say as much as a name that would hide a station
    room = Room(shape, tile, notes.exits)
    for at in notes.covered:
        room.take(Label((), CITY_BADGE, CITY_BADGE, (at,)))
    # A picker's number is too large not to clash, and must stay near the middle.
    room, spots = room.filled(choices[0]) if notes.badge else room.arranged(choices)
    for label in _if_room(shape, tile, notes):
        if clear := room.clear(label.spots, label.wide - 3, label.high - 3):
            spots[label] = room.take(label._replace(spots=clear))
    upwards = sorted(spots, key=lambda label: (label not in figures, label not in marks))[::-1]
    stubs = ((artwork.stub(shape, edge), 0, 0) for edge in notes.exits)
    return *stubs, *((label.piece, *spots[label]) for label in upwards)
