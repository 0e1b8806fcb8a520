"""Windows on a part of the map."""

from collections.abc import Collection, Mapping, Sequence

from games.rail.board import Board
from games.rail.hexes import Hex
from games.rail.state import RanRoute, State
from renderer.compose import Window
from renderer.rail.colours import SEA
from renderer.rail.geometry import TO_SIDE, Line, shape_of, span
from renderer.rail.map_layers import Lens, features, ground_of, grounds
from renderer.rail.page import HEADING, WIDTH
from renderer.shapes import Colour, Piece

SCALES = (2, 1.5, 1.25, 1.125, 1)
"""Only a few, since the print is drawn afresh for each."""
LOWEST, HIGHEST = 900, 1500
MARGIN = 16
SURROUND = (128, 2.5 * TO_SIDE)
"""How much is shown beyond the outermost hexes of interest, across and down."""


def extent(board: Board, axis: int) -> tuple[float, float]:
    """Return where the land begins and ends, across (axis 0) or down (axis 1)."""
    (first, last), reach = span(board, board.hexes, axis), shape_of(board).reach[axis]
    return first - reach, last + reach


def _start(board: Board, hexes: Collection[Hex], axis: int, room: float) -> float:
    """Return where a window begins that has the hexes in its middle, or as near as wastes none of it on the sea."""
    first, last = extent(board, axis)
    if room >= last - first + 2 * MARGIN:
        return (first + last - room) / 2
    return min(max((sum(span(board, hexes, axis)) - room) / 2, first - MARGIN), last + MARGIN - room)


def visible(board: Board, lens: Lens, size: tuple[int, int]) -> list[Hex]:
    across, down = (reach * lens.scale for reach in lens.shape.reach)
    spots = ((hex, *lens.at(hex)) for hex in board.hexes)
    return [hex for hex, x, y in spots if -across < x < size[0] + across and -down < y < size[1] + down]


def centred_on(board: Board, hex: Hex, scale: float, size: tuple[int, int]) -> Lens:
    shape = shape_of(board)
    x, y = shape.centre(hex)
    return Lens(shape, scale, size[0] // 2 - x * scale, size[1] // 2 - y * scale)


def framing(
    board: Board, hexes: Collection[Hex], surround: tuple[float, float] = SURROUND, ruler: int = 0
) -> tuple[Lens, tuple[int, int]]:
    """Return the largest view of these hexes and their surroundings, and its size.

    A closer view is a narrower picture, which a screen enlarges. So it has fewer pixels, and every view shares the
    same sprites. `ruler` is how much of the top and of the left side will be covered, on a full page.
    """

    def needed(axis: int) -> tuple[float, float]:
        (low, high), (first, last) = span(board, hexes, axis), extent(board, axis)
        whole = last - first + 2 * MARGIN
        return min(high - low + 2 * surround[axis], whole), whole

    hexes, room = hexes or board.hexes, WIDTH - ruler
    (wide, whole_width), (high, whole_height) = needed(0), needed(1)
    wide = min(wide, whole_width - 2 * MARGIN)  # a wider margin is not worth a smaller scale
    scale = next((scale for scale in SCALES if wide * scale <= room and high * scale <= HIGHEST), 1)
    height = round(min(max(high * scale, LOWEST), whole_height * scale))
    x, y = _start(board, hexes, 0, room / scale), _start(board, hexes, 1, height / scale)
    lens = Lens(shape_of(board), 1, round(ruler / scale - x), round(ruler / scale - y), scale)
    return lens, (round(WIDTH / scale), round((height + ruler) / scale))


def seen_through(
    state: State,
    lens: Lens,
    size: tuple[int, int],
    routes: Sequence[RanRoute] = (),
    outlined: Mapping[Hex, Colour] | None = None,
    badges: Mapping[Hex, Piece] | None = None,
    large_print: bool = False,
    covered: Mapping[Hex, Line] | None = None,
) -> Window:
    """Return a window on the map, placed just under the heading."""
    hexes = visible(state.title.board, lens, size)
    below = grounds(state.title.board, lens, {hex: ground_of(state, hex) for hex in hexes})
    above = features(state, lens, hexes, routes, outlined, badges=badges, large_print=large_print, covered=covered)
    return Window((0, round(HEADING / lens.zoom)), size, SEA, [*below, *above])
