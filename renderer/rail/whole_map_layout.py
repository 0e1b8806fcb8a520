"""Fitting a title's whole map on the page, with its rulers, legend and off-board values in the space that is left."""

from math import ceil
from typing import NamedTuple

from games.rail.board import Board
from games.rail.title import Title
from renderer.compose import Backdrop
from renderer.rail import off_boards
from renderer.rail.caching import once_per_title
from renderer.rail.close_up import SCALES, extent
from renderer.rail.colours import GROUNDS, NIGHT, SEA, map_palette
from renderer.rail.geometry import shape_of
from renderer.rail.legend import LEGEND_WIDTH, legend
from renderer.rail.map_layers import Lens, grounds
from renderer.rail.page import HEADING, HEADING_BAR, WIDTH, words
from renderer.shapes import Bounds, Placed, Point

RULER, EDGE = 44, 20


class WholeMapLayout(NamedTuple):
    """The parts of a title's map that never change or move."""

    lens: Lens
    backdrop: Backdrop
    off_boards: list[Point]
    """Where each off-board area's values go."""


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
    count, wide, high = len(off_boards.off_boards(title)), off_boards.WIDE, off_boards.HIGH
    top, right = HEADING + RULER + 10, WIDTH - EDGE
    if _is_sea(title.board, lens, (right - wide, top, right, top + high * count)):
        return [(right, top + high * at) for at in range(count)], height
    across = min(count, WIDTH // wide)
    pitch = (WIDTH - EDGE) // across
    spots = [((at % across + 0.5) * pitch + wide / 2 - EDGE, height + 10 + at // across * high) for at in range(count)]
    return [(x, y) for x, y in spots], height + 20 + ceil(count / across) * high


@once_per_title
def whole_map_layout(title: Title) -> WholeMapLayout:
    board, lens = title.board, _lens(title.board)
    land_ends = round(lens.y + extent(board, 1)[1] * lens.scale) + 12
    entries, high = legend(title)
    left, top = WIDTH - LEGEND_WIDTH - EDGE, land_ends - high - EDGE
    while not _is_sea(board, lens, (left, top, WIDTH - EDGE, top + high)):
        top += 8
    spots, height = _off_board_spots(title, lens, top + high + EDGE)
    pieces: list[Placed] = [
        ((HEADING_BAR,), 0, 0),
        *_rulers(board, lens),
        *grounds(board, lens, {hex: GROUNDS[tile.colour] for hex, tile in board.printed.items()}),
        *((piece, left + x, top + y) for piece, x, y in entries),
    ]
    return WholeMapLayout(lens, Backdrop((WIDTH, height), (), SEA, map_palette(title), tuple(pieces)), spots)
