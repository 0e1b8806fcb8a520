"""The tiles that are left."""

from dataclasses import dataclass

from games.rail.board import TILES
from games.rail.steps.track import tiles_left
from games.rail.tiles import COLOURS, Tile
from games.rail.titles.g1858.data import METRE_PHASE, PHASES
from games.text import listed
from renderer.compose import Scene
from renderer.rail import text
from renderer.rail.colours import BLACK, FAINT, LOSS
from renderer.rail.drawing import Drawing
from renderer.rail.map_layers import loose_tile
from renderer.rail.page import HEADING, MARGIN, ROOM, page, words
from renderer.shapes import Placed, Stroke

COLUMNS, CELL_HEIGHT = 11, 188
CROSS = (Stroke(((-44, -44), (44, 44)), LOSS, 10), Stroke(((-44, 44), (44, -44)), LOSS, 10))


def _in_order(colour: str) -> list[Tile]:
    """List one colour's tiles: plain track, towns, then cities, and each by gauge."""
    tiles = (tile for tile in TILES.values() if tile.colour == colour)
    return sorted(
        tiles, key=lambda tile: (bool(tile.cities), tile.towns, tile.label, sorted({p.gauge for p in tile.paths}))
    )


@dataclass(frozen=True)
class TileBox(Drawing):
    """The picture of every tile, with how many are left."""

    def _section(self, colour: str) -> str:
        first = min(number for number, phase in PHASES.items() if phase.newest_colour == colour)
        if first > self.state.phase:
            return f"{colour.capitalize()}, from phase {first}"
        metre = f" (metre gauge from phase {METRE_PHASE})" if self.state.phase < METRE_PHASE else ""
        return colour.capitalize() + metre

    def scene(self) -> Scene:
        left, top = tiles_left(self.state), HEADING + 8
        pieces: list[Placed] = []
        for colour in COLOURS[1:]:
            pieces.append((words(self._section(colour), bold=True), MARGIN, top + 40))
            tiles = _in_order(colour)
            for at, tile in enumerate(tiles):
                x, y = MARGIN + round((at % COLUMNS + 0.5) * ROOM / COLUMNS), top + 136 + at // COLUMNS * CELL_HEIGHT
                count = left.get(tile.name)
                pieces += loose_tile(tile, 1, (x, y))
                pieces.append((words(tile.name, 28, FAINT, align="r"), x - 8, y + 82))
                figure = "∞" if count is None else f"×{count}"
                pieces.append((words(figure, 46, LOSS if count == 0 else BLACK, True), x, y + 80))
                if count == 0:
                    pieces.append((CROSS, x, y))
            top = y + 108
        return page("Tiles left", text.round_and_phase(self.state), top + 16, pieces)

    def alt_text(self) -> str:
        gone = listed(name for name, count in tiles_left(self.state).items() if not count)
        return text.alt("Every tile of 1858, and how many are left.", f"Run out: {gone or 'none'}.")

    def text(self) -> list[str]:
        left, lines = tiles_left(self.state), ["Tiles left, each with its exits in one rotation."]
        for colour in COLOURS[1:]:
            lines.append(f"{self._section(colour)}:")
            for tile in _in_order(colour):
                count = f"{left[tile.name] or 'none'} left" if tile.name in left else "unlimited"
                label = f" ({tile.label})" if tile.label else ""
                lines.append(f"Tile {tile.name}{label}, {count}: {text.tile_contents(tile)}")
        return lines
