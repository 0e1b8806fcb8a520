"""The pieces that a map is made of, at the size of the whole map."""

from functools import cache, lru_cache
from itertools import combinations
from math import dist

from games.rail.tiles import BROAD, DUAL, FIRST_STOP, JUNCTION, METRE, Path, Tile
from renderer.rail.colours import BLACK, BORDER, GRID, GROUNDS, PRIVATE, TERRAIN, WHITE, lettering_on
from renderer.rail.geometry import ORIGIN, SHAPES, HexShape, Line, length, outwards, stretch, towards
from renderer.rail.tile_layout import layout
from renderer.shapes import Box, Clip, Colour, Piece, Point, Polygon, Shape, Stroke, Text, disc
from renderer.typography import width

TRACK, CORE, DUAL_CORE, BAND, TOWN = 14, 8, 7, 34, 13
THIN_TRACK = 10
"""For a map with one gauge. It needs no room for a gauge's marks, and its busiest junctions stay clear."""
DASHES, SHORT_DASHES = 28, 16
"""Where little of a line is in sight, as beside a wide city, a long dash would pass for dual gauge."""
ON_A_SIDE = frozenset(middle for shape in SHAPES.values() for middle in shape.middles)
"""The points at which track crosses into the next hex."""
TERRAIN_SIGN = 22


@lru_cache(maxsize=1024)
def enlarged(piece: Piece, by: float) -> Piece:
    return tuple(shape.enlarged(by) for shape in piece)


def fitted(text: str, room: float, size: int, bold: bool = True) -> int:
    """The largest size, up to this one, at which the text fits."""
    return next((smaller for smaller in range(size, 8, -1) if width(text, smaller, bold) <= room), 8)


@cache
def ground(shape: HexShape, colour: Colour) -> Piece:
    return (Polygon(shape.corners, colour, GRID, 1.5),)


@cache
def outline(shape: HexShape, colour: Colour) -> Piece:
    return (Polygon(tuple(outwards(corner, -1) for corner in shape.corners), None, colour, 7),)


@cache
def border(shape: HexShape, edge: int) -> Piece:
    return tuple(Stroke(stretch(shape.side(edge), start, start + 13), BORDER, 5) for start in (4, 25.5, 47))


@cache
def barrier(shape: HexShape, edge: int) -> Piece:
    return (Stroke(shape.side(edge), BORDER, 11), *(disc(5.5, BORDER, at=end) for end in shape.side(edge)))


def _overlapping(line: Line, by: float = 3) -> Line:
    """Extend a line into the next hex, so that `_clip` leaves it a hard end."""
    return tuple(outwards(point, by) if point in ON_A_SIDE else point for point in line)


@cache
def _clip(shape: HexShape, background: Colour) -> Clip:
    return Clip(tuple(outwards(corner, 0.5) for corner in shape.corners), background)


def _solid(line: Line, colour: Colour, thickness: float) -> Polygon:
    """Draw a wide line by its outline, since Pillow is slow at the joints of a curve and leaves slivers there."""
    line, one_side, other_side = _overlapping(line), [], []
    half = thickness / 2 - 0.17  # Pillow fills the outline's own pixels too
    for (x, y), before, after in zip(line, (line[0], *line), (*line[1:], line[-1]), strict=False):
        step = dist(before, after) or 1
        across, down = (after[1] - before[1]) * half / step, (before[0] - after[0]) * half / step
        one_side.append((x + across, y + down))
        other_side.append((x - across, y - down))
    return Polygon((*one_side, *reversed(other_side)), colour)


def rails(runs: list[tuple[Line, int]], dashes_every: int = DASHES, thickness: int = TRACK) -> Piece:
    """Draw lines of track that may meet, each in its gauge."""
    shapes: list[Shape] = [_solid(line, BLACK, thickness) for line, _ in runs]
    for line, gauge in runs:
        if gauge == DUAL:
            shapes.append(_solid(line, WHITE, DUAL_CORE))
        elif gauge == METRE:
            count = max(1, round(length(line) / dashes_every))
            each = length(line) / count
            dashes = (stretch(line, (dash + 0.22) * each, (dash + 0.78) * each) for dash in range(count))
            shapes += (_solid(dash, WHITE, CORE) for dash in dashes)
    return tuple(shapes)


def _spike(line: Line) -> Piece:
    """Draw track that ends in a port or off the board. Its gauge is left unsaid, as on a printed map."""
    (x, y), (tip_x, tip_y) = _overlapping(line)
    across, down = (tip_y - y) / 3.4, (x - tip_x) / 3.4
    return (Polygon(((x + across, y + down), outwards((tip_x, tip_y), -8), (x - across, y - down)), BLACK),)


def _cross(one: frozenset[int], other: frozenset[int]) -> bool:
    """Say whether two lines cross, given the two edges that each joins."""
    low, high = sorted(one)
    return not one & other and sum(low < edge < high for edge in other) == 1


def _bridge(tile: Tile) -> tuple[list[Path], list[Path]]:
    """Return the paths that go under a crossing, and those that go over it. Both are empty if nothing crosses."""
    through = {frozenset(path[:2]): [path] for path in tile.paths if path.to < JUNCTION}
    for stop in tile.stops:
        if len(exits := tile.exits_of(stop)) == 2:
            through[exits] = [path for path in tile.paths if path.to == FIRST_STOP + stop]
    crossings = ((through[one], through[other]) for one, other in combinations(through, 2) if _cross(one, other))
    return next(crossings, ([], []))


@cache
def track(shape: HexShape, tile: Tile, thickness: int = TRACK) -> Piece:
    lines, clip = layout(shape, tile).lines, _clip(shape, GROUNDS[tile.colour])
    if not lines:
        return ()
    if any(stop.ends_routes for stop in tile.stops.values()):
        return *(part for line in lines.values() for part in _spike(line)), clip

    def drawn(paths: list[Path]) -> Piece:
        cramped = any(city.slots > 1 for city in tile.cities) or any(length(lines[path]) < 45 for path in paths)
        return rails([(lines[path], path.gauge) for path in paths], SHORT_DASHES if cramped else DASHES, thickness)

    under, over = _bridge(tile)
    hub = [disc(thickness / 2, BLACK)] if JUNCTION in tile.links else []
    gaps = (Stroke(stretch(lines[path], 8, 200), GROUNDS[tile.colour], thickness + 6) for path in over)
    return *hub, *drawn(under), *gaps, *drawn([path for path in tile.paths if path not in under]), clip


@cache
def stops(shape: HexShape, tile: Tile) -> Piece:
    shapes: list[Shape] = []
    laid_out = layout(shape, tile)
    for stop in tile.stops.values():
        at, radius = laid_out.stops[stop.number], laid_out.slot_radius
        if stop.kind == "town":
            shapes.append(disc(TOWN, BLACK, WHITE, 3, at) if tile.paths else disc(8, BLACK, at=at))
        elif stop.kind == "city":
            spaces = laid_out.slots[stop.number]
            if len(spaces) > 1:
                shapes.append(Polygon(spaces, BLACK, BLACK, 2 * radius))
            shapes += (disc(radius, WHITE, BLACK, 2, space) for space in spaces)
    return tuple(shapes)


@cache
def station(company: str, fill: Colour, radius: int) -> Piece:
    size = fitted(company, 2 * radius - 8, round(radius * 1.3))
    # The white ring tells a black station from the track.
    rings = disc(radius, WHITE, BLACK, 2), disc(radius - 3, fill)
    return *rings, Text(0, 0, company, size, lettering_on(fill), True)


@cache
def reservation(holders: tuple[str, ...], colour: Colour) -> Piece:
    """Name the companies or privates for which a station space is kept."""
    size = 16 if len(holders) == 1 else 13
    return tuple(
        Text(0, (row - (len(holders) - 1) / 2) * size, holder, fitted(holder, 33, size), colour, True)
        for row, holder in enumerate(holders)
    )


@cache
def private_tag(private: str) -> Piece:
    half = width(private, 16, True) / 2 + 3
    return Box((-half, -9, half, 9), PRIVATE, 4), Text(0, 0, private, 16, WHITE, True)


def stub_line(shape: HexShape, edge: int) -> Line:
    return shape.middles[edge], towards(shape.middles[edge], ORIGIN, 0.28)


@cache
def stub(shape: HexShape, edge: int) -> Piece:
    """Draw an exit that a hex's first tile must have."""
    return (Stroke(_overlapping(stub_line(shape, edge), 1), PRIVATE, 9),)


@cache
def value(amount: int, radius: int = 14) -> Piece:
    size = fitted(str(amount), 2 * radius - 5, round(radius * 1.4))
    return disc(radius, WHITE, BLACK, 1.5), Text(0, 0, str(amount), size, BLACK, True)


@cache
def large_value(amount: int, size: int) -> Piece:
    """Draw a stop's value on a plate, which holds larger print than a disc of the same height."""
    across, down = width(str(amount), size, True) / 2 + 2, size * 0.44
    return Box((-across, -down, across, down), WHITE, down / 2, BLACK, 1.5), Text(0, 0, str(amount), size, BLACK, True)


def terrain_width(kinds: tuple[str, ...], cost: int) -> int:
    return width(str(cost), 21, True) + TERRAIN_SIGN * max(1, len(kinds))


def _terrain_sign(kind: str, left: float) -> Piece:
    if kind == "mountain":
        return (Polygon(((left, 8), (left + 10, -9), (left + 20, 8)), TERRAIN[kind]),)
    if kind == "water":
        waves = (tuple((left + 4.5 * step, y + 2 * (-1) ** step) for step in range(5)) for y in (-4, 4))
        return tuple(Stroke(wave, TERRAIN[kind], 2.5) for wave in waves)
    house = ((2, 8), (2, -1), (10, -9), (18, -1), (18, 8))
    return (Polygon(tuple((left + x, y) for x, y in house), BLACK),)


@cache
def terrain(kinds: tuple[str, ...], cost: int) -> Piece:
    """Draw the cost of building, after a sign for each kind of terrain, or a house if there is none."""
    left, signs = -terrain_width(kinds, cost) / 2, kinds or ("",)
    figure = Text(left + TERRAIN_SIGN * len(signs), 0, str(cost), 21, TERRAIN.get(signs[-1], BLACK), True, "l")
    return *(part for at, kind in enumerate(signs) for part in _terrain_sign(kind, left + TERRAIN_SIGN * at)), figure


@cache
def anchor() -> Piece:
    """Draw the sign of a town that can become a port."""
    blue = TERRAIN["water"]
    strokes = (((0, -7), (0, 11)), ((-6, -3), (6, -3)), ((-10, 2), (-7, 8), (0, 11), (7, 8), (10, 2)))
    return disc(4, None, blue, 2, (0, -10)), *(Stroke(stroke, blue, 3) for stroke in strokes)


@cache
def band(shape: HexShape, line: Line, colour: Colour, background: Colour) -> Piece:
    """Draw a route, to go under the track so that the gauge still shows."""
    ends = (disc(BAND / 2, colour, at=end) for end in (line[0], line[-1]) if end not in ON_A_SIDE)
    return _solid(line, colour, BAND), *ends, _clip(shape, background)


def sample(gauge: int = BROAD, start: Point = (-42, 0), end: Point = (42, 0)) -> Piece:
    """Draw a length of track, for the legend."""
    return rails([((start, end), gauge)])
