"""Fitting a title's whole map on the page, with its rulers, legend and off-board values in the space that is left."""

from math import ceil
from typing import NamedTuple

from games.rail.board import Board
from games.rail.specs import FIRST_PHASE
from games.rail.title import Title
from renderer.compose import Backdrop
from renderer.rail import off_boards
from renderer.rail.caching import once_per_title
from renderer.rail.close_up import SCALES, extent
from renderer.rail.colours import GROUNDS, NIGHT, SEA, map_palette
from renderer.rail.geometry import shape_of
from renderer.rail.legend import LEGEND_WIDTH, legend
from renderer.rail.map_layers import Lens, grounds
from renderer.rail.page import HEADING, HEADING_BAR, WIDTH, shrunk, words
from renderer.shapes import Bounds, Placed, Point

RULER, EDGE = 44, 20


class WholeMapLayout(NamedTuple):
    """The parts of a title's map that never change or move."""

    lens: Lens
    backdrop: Backdrop
    off_boards: list[Point]
    """Where each off-board area's values go, on a full page."""


def _lens(board: Board) -> Lens:
    (left, right), (top, _) = extent(board, 0), extent(board, 1)
    room = WIDTH - RULER - 4
    scale = next((scale for scale in SCALES if (right - left) * scale <= room), room / (right - left))
    spare = (room - (right - left) * scale) // 2
    return Lens(shape_of(board), scale, RULER + 4 + spare - left * scale, HEADING + RULER - top * scale)


def _rulers(board: Board, lens: Lens) -> list[Placed]:
    """Label every column along the top, and every row down the left side."""
    pieces: list[Placed] = []
    for hex in board.hexes:
        (x, y), letter, number = lens.at(hex), words(hex[0], 38, NIGHT, True, "m"), words(hex[1:], 34, NIGHT, True, "m")
        across, down = (number, letter) if board.grid.pointy else (letter, number)
        pieces += [(across, x, HEADING + RULER / 2 + 2), (down, RULER / 2 + 2, y)]
    return list(dict.fromkeys(pieces))


def _is_sea(board: Board, lens: Lens, box: Bounds) -> bool:
    left, top, right, bottom = box
    across, down = (reach * lens.scale for reach in lens.shape.reach)
    middles = map(lens.at, board.hexes)
    return not any(left - across < x < right + across and top - down < y < bottom + down for x, y in middles)


def _off_board_spots(title: Title, lens: Lens, height: int) -> tuple[list[Point], int]:
    """Return where the off-board values go, and the map's height with them: in the top corner, or else below."""
    areas, wide, high = off_boards.off_boards(title), off_boards.WIDE, off_boards.HIGH
    count = len(areas)
    in_corner: list[Point] = [(WIDTH - EDGE, HEADING + RULER + 10 + high * at) for at in range(count)]
    boxes = (
        (x + left, y + top, x + right, y + bottom)
        for area, (x, y) in zip(areas, in_corner, strict=True)
        for left, top, right, bottom in (part.bounds for part in off_boards.values(title, area, FIRST_PHASE))
    )
    if all(_is_sea(title.board, lens, box) for box in boxes):
        return in_corner, height
    across = min(count, WIDTH // wide)
    pitch = (WIDTH - EDGE) // across
    below = (((at % across + 0.5) * pitch + wide / 2 - EDGE, height + 10 + at // across * high) for at in range(count))
    return list(below), height + 20 + ceil(count / across) * high


@once_per_title
def whole_map_layout(title: Title) -> WholeMapLayout:
    board, lens = title.board, _lens(title.board)
    land_ends = round(lens.y + extent(board, 1)[1] * lens.scale) + 12
    entries, high = legend(title)
    left, top = WIDTH - LEGEND_WIDTH - EDGE, land_ends - high - EDGE
    while not _is_sea(board, lens, (left, top, WIDTH - EDGE, top + high)):
        top += 8
    spots, height = _off_board_spots(title, lens, top + high + EDGE)
    # That was a full page. Where the hexes were enlarged to fill it, make the page narrower instead, as `framing` does.
    zoom = max(1, lens.scale)
    narrowed = Lens(lens.shape, lens.scale / zoom, round(lens.x / zoom), round(lens.y / zoom), zoom)
    pieces = (
        *shrunk([((HEADING_BAR,), 0, 0), *_rulers(board, lens)], zoom),
        *grounds(board, narrowed, {hex: GROUNDS[tile.colour] for hex, tile in board.printed.items()}),
        *shrunk(((piece, left + x, top + y) for piece, x, y in entries), zoom),
    )
    size = round(WIDTH / zoom), round(height / zoom)
    return WholeMapLayout(narrowed, Backdrop(size, (), SEA, map_palette(title), pieces), spots)
