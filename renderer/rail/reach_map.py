"""The part of the map that the operating company can reach, in print that a phone can show."""

from dataclasses import dataclass

from games.rail.board import Board
from games.rail.hexes import Hex
from games.rail.map_state import reach_of
from renderer.compose import Scene
from renderer.rail import text
from renderer.rail.close_up import framing, seen_through, visible
from renderer.rail.colours import CHANGE, NIGHT, PAPER
from renderer.rail.map import Map
from renderer.rail.map_layers import Lens
from renderer.rail.page import Caption, drawable, map_page, words
from renderer.shapes import Box, Placed

RULER, RULER_PRINT = 56, 44
SURROUND = (96, 84)
"""Enough beyond the outermost hexes' middles to show them whole, clear of the rulers."""


def _rulers(board: Board, lens: Lens, size: tuple[int, int]) -> list[Placed]:
    """Label the columns along the top of a window, and the rows down its left side."""
    ruler, small = round(RULER / lens.zoom), round(RULER_PRINT / lens.zoom)
    first, last = (RULER + 20) / lens.zoom, [side - 24 / lens.zoom for side in size]
    columns, rows = {}, {}
    for hex in visible(board, lens, size):
        x, y = lens.at(hex)
        columns[x], rows[y] = (hex[1:], hex[0]) if board.grid.pointy else (hex[0], hex[1:])
    return [
        ((Box((0, 0, size[0], ruler), PAPER),), 0, 0),
        ((Box((0, 0, ruler, size[1]), PAPER),), 0, 0),
        *((words(name, small, NIGHT, True, "m"), x, ruler / 2) for x, name in columns.items() if first < x < last[0]),
        *((words(name, small, NIGHT, True, "m"), ruler / 2, y) for y, name in rows.items() if first < y < last[1]),
    ]


@dataclass(frozen=True)
class ReachMap(Map):
    """The picture for an operating turn. Its text is the whole map's."""

    @property
    def hexes(self) -> set[Hex]:
        """The operator's stations or homes, its track, and the hexes that its track points into."""
        state, operator = self.state, self.state.turn.operator
        company, reach = state.companies.get(operator), reach_of(state, operator)
        bases = [hex for hex, _ in company.stations] if company else self.title.privates[operator].homes
        return {*bases, *reach.hexes, *reach.arrivals}

    def scene(self) -> Scene:
        state, names = self.state, drawable(self.names)
        lens, size = framing(self.board, self.hexes, SURROUND, RULER)
        outlined = dict.fromkeys(text.newly_built(state), CHANGE)
        window = seen_through(state, lens, size, self._routes, outlined, large_print=True)
        window.pieces.extend(_rulers(self.board, lens, size))
        caption = Caption()
        caption.write(filter(None, [text.last_built(state, names, most=8)]))
        if self._routes:
            caption.routes(self.title, self._run, self._routes)
        headline, detail = text.round_and_phase(state), text.who_acts(state, names)
        return map_page(self.title, headline, detail, window, caption)

    @property
    def _what(self) -> str:
        return f"The part of the map that {self.state.turn.operator} can reach."
