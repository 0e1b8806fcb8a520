"""The pieces that a map is made of, at the size of the whole map."""

from functools import cache, lru_cache

from games.rail.tiles import BROAD, DUAL, FIRST_STOP, JUNCTION, METRE, Path, Tile
from renderer.rail.colours import (
    BLACK,
    BORDER,
    COMPANY_COLOURS,
    GRID,
    GROUNDS,
    PRIVATE,
    TERRAIN,
    WHITE,
)
from renderer.rail.geometry import (
    CORNERS,
    MIDDLES,
    ORIGIN,
    Line,
    length,
    lines,
    outwards,
    side,
    slot_radius,
    slots,
    stop_at,
    stretch,
    towards,
)
from renderer.shapes import Box, Colour, Piece, Point, Polygon, Shape, Stroke, Text, disc
from renderer.typography import width

TRACK, CORE, DUAL_CORE, BAND, TOWN = 14, 8, 7, 34, 13
DASHES, SHORT_DASHES = 28, 16
"""Where little of a line is in sight, as beside a wide city, a long dash would pass for dual gauge."""


@lru_cache(maxsize=1024)
def enlarged(piece: Piece, by: float) -> Piece:
    return tuple(shape.enlarged(by) for shape in piece)


def fitted(text: str, room: float, size: int, bold: bool = True) -> int:
    """The largest size, up to this one, at which the text fits."""
    return next((smaller for smaller in range(size, 8, -1) if width(text, smaller, bold) <= room), 8)


@cache
def ground(colour: Colour) -> Piece:
    return (Polygon(CORNERS, colour, GRID, 1.5),)


@cache
def outline(colour: Colour) -> Piece:
    return (Polygon(tuple(outwards(corner, -1) for corner in CORNERS), None, colour, 7),)


@cache
def border(edge: int) -> Piece:
    return tuple(Stroke(stretch(side(edge), start, start + 13), BORDER, 5) for start in (4, 25.5, 47))


@cache
def barrier(edge: int) -> Piece:
    return (Stroke(side(edge), BORDER, 11), *(disc(5.5, BORDER, at=end) for end in side(edge)))


def _overlapping(line: Line) -> Line:
    """Extend a line a little into the next hex, so that no seam shows."""
    return tuple(outwards(point, 1) if point in MIDDLES else point for point in line)


def _solid(line: Line, colour: Colour, thickness: float) -> Piece:
    """Draw a wide line. Pillow leaves slivers at the joints of a curve, so a short stroke covers each."""
    line = _overlapping(line)
    joints = zip(line, line[1:], line[2:], strict=False)
    patches = ((towards(joint, before, 0.5), towards(joint, after, 0.5)) for before, joint, after in joints)
    return tuple(Stroke(points, colour, thickness) for points in (line, *patches))


def rails(runs: list[tuple[Line, int]], dashes_every: int = DASHES) -> Piece:
    """Draw lines of track that may meet, each in its gauge."""
    shapes: list[Shape] = [shape for line, _ in runs for shape in _solid(line, BLACK, TRACK)]
    for line, gauge in runs:
        if gauge == DUAL:
            shapes += _solid(line, WHITE, DUAL_CORE)
        elif gauge == METRE:
            count = max(1, round(length(line) / dashes_every))
            each = length(line) / count
            dashes = (stretch(line, (dash + 0.22) * each, (dash + 0.78) * each) for dash in range(count))
            shapes += (Stroke(dash, WHITE, CORE) for dash in dashes)
    return tuple(shapes)


def _spike(line: Line) -> Piece:
    """Track that ends in a port or France. Its dual gauge is left unsaid, as on a printed map."""
    (x, y), (tip_x, tip_y) = _overlapping(line)
    across, down = (tip_y - y) / 3.4, (x - tip_x) / 3.4
    return (Polygon(((x + across, y + down), outwards((tip_x, tip_y), -8), (x - across, y - down)), BLACK),)


def _groups(tile: Tile) -> list[list[Path]]:
    """Group a tile's paths into those that meet."""
    if tile.towns == 2 and len(tile.paths) == 4:
        return [[path for path in tile.paths if path.to == FIRST_STOP + town] for town in tile.stops]
    crossing = len(tile.exits) == 4 and all(path.to < JUNCTION for path in tile.paths)
    return [[path] for path in tile.paths] if crossing else [list(tile.paths)]


@cache
def track(tile: Tile) -> Piece:
    if any(stop.ends_routes for stop in tile.stops.values()):
        return tuple(shape for line in lines(tile).values() for shape in _spike(line))
    shapes: list[Shape] = [disc(TRACK / 2, BLACK)] if JUNCTION in tile.links else []
    for number, paths in enumerate(_groups(tile)):
        runs = [(lines(tile)[path], path.gauge) for path in paths]
        if number:  # a gap on each side makes a bridge of a crossing
            shapes += (Stroke(stretch(line, 8, 200), GROUNDS[tile.colour], TRACK + 6) for line, _ in runs)
        cramped = any(city.slots > 1 for city in tile.cities) or any(length(line) < 45 for line, _ in runs)
        shapes += rails(runs, SHORT_DASHES if cramped else DASHES)
    return tuple(shapes)


@cache
def stops(tile: Tile) -> Piece:
    shapes: list[Shape] = []
    for stop in tile.stops.values():
        at, radius = stop_at(tile, stop), slot_radius(tile)
        if stop.kind == "town":
            shapes.append(disc(TOWN, BLACK, WHITE, 3, at) if tile.paths else disc(8, BLACK, at=at))
        elif stop.kind == "city":
            spaces = slots(tile, stop)
            if len(spaces) > 1:
                shapes.append(Polygon(spaces, BLACK, BLACK, 2 * radius))
            shapes += (disc(radius, WHITE, BLACK, 2, space) for space in spaces)
    return tuple(shapes)


@cache
def station(company: str, radius: int) -> Piece:
    fill, lettering = COMPANY_COLOURS[company]
    size = fitted(company, 2 * radius - 8, round(radius * 1.3))
    # The white ring tells the Northern's black station from the track.
    return disc(radius, WHITE, BLACK, 2), disc(radius - 3, fill), Text(0, 0, company, size, lettering, True)


@cache
def reservation(privates: tuple[str, ...]) -> Piece:
    size = 16 if len(privates) == 1 else 13
    return tuple(
        Text(0, (row - (len(privates) - 1) / 2) * size, private, fitted(private, 33, size), PRIVATE, True)
        for row, private in enumerate(privates)
    )


@cache
def home_tag(private: str) -> Piece:
    half = width(private, 16, True) / 2 + 3
    return Box((-half, -9, half, 9), PRIVATE, 4), Text(0, 0, private, 16, WHITE, True)


def stub_line(edge: int) -> Line:
    return MIDDLES[edge], towards(MIDDLES[edge], ORIGIN, 0.28)


@cache
def stub(edge: int) -> Piece:
    """An exit that a hex's first tile must have."""
    return (Stroke(_overlapping(stub_line(edge)), PRIVATE, 9),)


@cache
def value(amount: int, radius: int = 14) -> Piece:
    size = fitted(str(amount), 2 * radius - 5, round(radius * 1.4))
    return disc(radius, WHITE, BLACK, 1.5), Text(0, 0, str(amount), size, BLACK, True)


@cache
def terrain(kind: str, cost: int) -> Piece:
    colour, left = TERRAIN[kind], -(width(str(cost), 21, True) + 22) / 2
    figure = Text(left + 22, 0, str(cost), 21, colour, True, "l")
    if kind == "mountain":
        return Polygon(((left, 8), (left + 10, -9), (left + 20, 8)), colour), figure
    waves = (tuple((left + 4.5 * step, y + 2 * (-1) ** step) for step in range(5)) for y in (-4, 4))
    return *(Stroke(wave, colour, 2.5) for wave in waves), figure


@cache
def band(line: Line, colour: Colour) -> Piece:
    """A route, to go under the track so that the gauge still shows."""
    ends = (disc(BAND / 2, colour, at=end) for end in (line[0], line[-1]) if end not in MIDDLES)
    return *_solid(line, colour, BAND), *ends


def sample(gauge: int = BROAD, start: Point = (-42, 0), end: Point = (42, 0)) -> Piece:
    """A length of track, for a key."""
    return rails([((start, end), gauge)])
