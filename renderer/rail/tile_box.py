"""The tiles that are left."""

from dataclasses import dataclass

from games.rail.building import in_box, tiles_left
from games.rail.state import State
from games.rail.tiles import COLOURS, Tile
from games.text import listed
from renderer.compose import Scene
from renderer.rail import text
from renderer.rail.colours import BLACK, FAINT, LOSS
from renderer.rail.drawing import Drawing
from renderer.rail.geometry import shape_of
from renderer.rail.map_layers import loose_tile
from renderer.rail.page import HEADING, MARGIN, ROOM, page, words
from renderer.shapes import Placed, Stroke

COLUMNS, LABEL_HIGH = 11, 76
CROSS = (Stroke(((-44, -44), (44, 44)), LOSS, 10), Stroke(((-44, 44), (44, -44)), LOSS, 10))


def _in_order(state: State, colour: str) -> list[Tile]:
    """List one colour's tiles: plain track, towns, then cities, and each by gauge."""
    box = state.title.board.tile_set.tiles
    tiles = (tile for name, tile in box.items() if tile.colour == colour and in_box(state, name))
    return sorted(
        tiles, key=lambda tile: (bool(tile.cities), tile.towns, tile.label, sorted({p.gauge for p in tile.paths}))
    )


@dataclass(frozen=True)
class TileBox(Drawing):
    """The picture of every tile, with how many are left."""

    @property
    def _colours(self) -> list[str]:
        return [colour for colour in COLOURS[1:] if _in_order(self.state, colour)]

    def _section(self, colour: str) -> str:
        first = min(number for number, phase in self.title.phases.items() if phase.newest_colour == colour)
        if first > self.state.phase:
            return f"{colour.capitalize()}, from phase {self.title.phases[first].name}"
        return colour.capitalize() + self.style.tile_note(self.state)

    def scene(self) -> Scene:
        left, top = tiles_left(self.state), HEADING + 8
        pieces: list[Placed] = []
        reach = shape_of(self.board).reach[1]
        for colour in self._colours:
            pieces.append((words(self._section(colour), bold=True), MARGIN, top + 40))
            tiles = _in_order(self.state, colour)
            for at, tile in enumerate(tiles):
                x = MARGIN + round((at % COLUMNS + 0.5) * ROOM / COLUMNS)
                y = top + 80 + reach + at // COLUMNS * (2 * reach + LABEL_HIGH)
                count = left.get(tile.name)
                pieces += loose_tile(self.board, tile, (x, y))
                pieces.append((words(tile.name, 28, FAINT, align="r"), x - 8, y + reach + 26))
                figure = "∞" if count is None else f"×{count}"
                pieces.append((words(figure, 46, LOSS if count == 0 else BLACK, True), x, y + reach + 24))
                if count == 0:
                    pieces.append((CROSS, x, y))
            top = round(y + reach + 52)
        return page(self.title, "Tiles left", text.round_and_phase(self.state), top + 16, pieces)

    def alt_text(self) -> str:
        gone = listed(name for name, count in tiles_left(self.state).items() if not count)
        return text.alt(f"Every tile of {self.title.name}, and how many are left.", f"Run out: {gone or 'none'}.")

    def text(self) -> list[str]:
        left, lines = tiles_left(self.state), ["Tiles left, each with its exits in one rotation."]
        for colour in self._colours:
            lines.append(f"{self._section(colour)}:")
            for tile in _in_order(self.state, colour):
                count = f"{left[tile.name] or 'none'} left" if tile.name in left else "unlimited"
                label = f" ({tile.label})" if tile.label else ""
                lines.append(f"Tile {tile.name}{label}, {count}: {text.tile_contents(self.board, tile)}")
        return lines
