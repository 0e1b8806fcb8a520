"""Windows on a part of the map."""

from collections.abc import Collection, Mapping, Sequence

from games.rail.board import SITES
from games.rail.hexes import Hex
from games.rail.state import RanRoute, State
from renderer.compose import Window
from renderer.rail.colours import SEA
from renderer.rail.geometry import COLUMN, RADIUS, ROW, centre
from renderer.rail.map_layers import Lens, features, ground_of, grounds
from renderer.rail.page import HEADING, WIDTH
from renderer.shapes import Colour, Piece

SCALES = (2, 1.5, 1.25, 1)
"""Only a few, since every piece is drawn afresh for each."""
LOWEST, HIGHEST = 900, 1500
MARGIN = 16


def _span(hexes: Collection[Hex], axis: int) -> tuple[float, float]:
    along = [centre(hex)[axis] for hex in hexes]
    return min(along), max(along)


def _start(hexes: Collection[Hex], axis: int, room: float) -> float:
    """Where a window begins that has the hexes in its middle, or as near as wastes none of it on the sea."""
    reach = (RADIUS, ROW)[axis] + MARGIN
    first, last = _span(SITES, axis)
    if room >= last - first + 2 * reach:
        return (first + last - room) / 2
    return min(max((sum(_span(hexes, axis)) - room) / 2, first - reach), last + reach - room)


def visible(lens: Lens, size: tuple[int, int]) -> list[Hex]:
    across, down = RADIUS * lens.scale, ROW * lens.scale
    spots = ((hex, *lens.at(hex)) for hex in SITES)
    return [hex for hex, x, y in spots if -across < x < size[0] + across and -down < y < size[1] + down]


def centred_on(hex: Hex, scale: float, size: tuple[int, int]) -> Lens:
    x, y = centre(hex)
    return Lens(scale, size[0] // 2 - x * scale, size[1] // 2 - y * scale)


def framing(hexes: Collection[Hex]) -> tuple[Lens, tuple[int, int]]:
    """The largest view of these hexes and their neighbours, and its size."""
    hexes = hexes or SITES
    (left, right), (top, bottom) = _span(hexes, 0), _span(hexes, 1)
    wide, high = right - left + 2 * (COLUMN + RADIUS / 2), bottom - top + 5 * ROW
    scale = next((scale for scale in SCALES if wide * scale <= WIDTH and high * scale <= HIGHEST), 1)
    height = round(min(max(high * scale, LOWEST), (_span(SITES, 1)[1] + ROW + 2 * MARGIN) * scale))
    x, y = _start(hexes, 0, WIDTH / scale), _start(hexes, 1, height / scale)
    return Lens(scale, round(-x * scale), round(-y * scale)), (WIDTH, height)


def seen_through(
    state: State,
    lens: Lens,
    size: tuple[int, int],
    routes: Sequence[RanRoute] = (),
    outlined: Mapping[Hex, Colour] | None = None,
    badges: Mapping[Hex, Piece] | None = None,
) -> Window:
    """Return a window on the map, placed just under the heading."""
    hexes = visible(lens, size)
    below = grounds(lens, {hex: ground_of(state, hex) for hex in hexes})
    return Window((0, HEADING), size, SEA, [*below, *features(state, lens, hexes, routes, outlined, badges=badges)])
