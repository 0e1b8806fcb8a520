"""Every tile that could go in a hex, each among the hex's neighbours."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from math import ceil

from games.rail.actions import Lay
from games.rail.building import put_tile
from games.rail.hexes import Hex
from games.rail.pictures import TileOption
from games.rail.tiles import Tile
from games.text import counted
from renderer.compose import Scene, Window
from renderer.rail import text
from renderer.rail.close_up import centred_on, visible
from renderer.rail.colours import CHOICE, FAINT, SEA
from renderer.rail.drawing import Drawing
from renderer.rail.geometry import TO_SIDE
from renderer.rail.map_layers import features, ground_of, grounds
from renderer.rail.page import HEADING, WIDTH, badge, effect, page, price, shrunk, words
from renderer.rail.pickers import for_actor, funds, terms
from renderer.shapes import Placed

GAP = 16
LAYOUTS = ((2, 2, 3.0), (9, 3, 2.0), (16, 4, 1.5), (30, 5, 1.25))
"""Up to so many options: the columns, and the scale. A chat shrinks a tall picture, so more options go wider."""
DENSEST = (6, 1.0)
MOST_ZOOM = 2
"""Up to this scale the hexes keep their size and the page is made narrower, for a screen to enlarge."""


@dataclass(frozen=True)
class NumberedTiles(Drawing):
    """The picture of each tile that could go in a hex, numbered, with its cost."""

    hex: Hex
    options: tuple[TileOption, ...]

    @property
    def _headline(self) -> str:
        return f"Which tile in {self.board.hex_name(self.hex)}{for_actor(self.state)}"

    def _laid(self, option: TileOption, scale: float, size: tuple[int, int]) -> list[Placed]:
        state, lens = self.state.copy(), centred_on(self.board, self.hex, scale, size)
        put_tile(state, Lay(self.hex, option.tile_in(self.board)))
        hexes = visible(self.board, lens, size)
        below = grounds(self.board, lens, {hex: ground_of(state, hex) for hex in hexes})
        return [*below, *features(state, lens, hexes, outlined={self.hex: CHOICE}, named=False)]

    def _label(self, number: int, option: TileOption, left: int, top: int, wide: int) -> list[Placed]:
        """Draw the label above an option. Its number is large, so that nobody types the tile's name in its place."""
        radius, size = (44, 48) if wide > 350 else (38, 42)
        x, middle = left + 2 * radius + 10, top + 50
        placed: list[Placed] = [(badge(number, radius), left + radius, middle)]
        if option.gain is None:
            return [*placed, (words(price(self.title, option.cost), size, bold=True), x, middle)]
        change, colour = effect(option.gain)
        return [
            *placed,
            (words(price(self.title, option.cost), size, bold=True), x, middle - size / 2),
            (words(change, size, colour, option.gain != 0), x, middle + size / 2),
        ]

    def scene(self) -> Scene:
        count = len(self.options)
        columns, scale = next((layout[1:] for layout in LAYOUTS if count <= layout[0]), DENSEST)
        wide, high = (WIDTH - GAP) // columns - GAP, round(4.3 * TO_SIDE * scale)
        above, below = 104, 32
        zoom = min(scale, MOST_ZOOM)
        size = round(wide / zoom), round(high / zoom)
        inset = GAP + (wide + GAP) * max(0, columns - count) // 2
        pieces: list[Placed] = []
        windows = []
        for at, option in enumerate(self.options):
            row, column = divmod(at, columns)
            left, top = inset + column * (wide + GAP), HEADING + GAP + row * (above + high + below + GAP)
            corner = round(left / zoom), round((top + above) / zoom)
            windows.append(Window(corner, size, SEA, self._laid(option, scale / zoom, size)))
            pieces += self._label(at + 1, option, left, top, wide)
            name = words(f"tile {option.name}", 32, FAINT, align="r")
            pieces.append((name, left + wide - 4, top + above + high + 19))
        height = HEADING + GAP + ceil(count / columns) * (above + high + below + GAP)
        return page(
            self.title, self._headline, funds(self.state), round(height / zoom), shrunk(pieces, zoom), windows, zoom
        )

    def _described(self, describe: Callable[[Tile], str]) -> Iterator[tuple[int, str]]:
        """Yield each option's number, with its tile in words and then its terms."""
        for number, option in enumerate(self.options, 1):
            yield number, f"{describe(option.tile_in(self.board))} {terms(self.title, option.cost, option.gain)}"

    def alt_text(self) -> str:
        summary = f"{self._headline}: {counted(len(self.options), 'option')}, each among its neighbours."
        options = self._described(lambda tile: f"{text.compass(self.board, tile.exits)},")
        return text.alt(summary, *(f"{number}: {option}." for number, option in options))

    def text(self) -> list[str]:
        options = self._described(lambda tile: f"{text.tile_contents(self.board, tile)} (tile {tile.name}):")
        return [f"{self._headline}:", *(f"{number}. {option}" for number, option in options)]
