"""The whole map."""

from dataclasses import dataclass
from functools import cache
from string import ascii_uppercase

from games.rail.board import PLACE_NAMES, PRINTED, SITES
from games.rail.hexes import column_and_row
from games.rail.state import Asked, RanRoute
from games.rail.titles.g1858.data import FRANCE, PHASES
from games.text import counted, listed
from renderer.compose import Backdrop, Scene
from renderer.rail import text
from renderer.rail.colours import CHANGE, GROUNDS, NIGHT, PALETTE, SEA
from renderer.rail.drawing import Drawing
from renderer.rail.geometry import COLUMN, RADIUS, ROW
from renderer.rail.legend import KEY_WIDTH, france, key
from renderer.rail.map_layers import Lens, features, ground_of, grounds
from renderer.rail.page import HEADING, HEADING_BAR, WIDTH, Caption, drawable, heading, words
from renderer.rail.routes import route_lines, total
from renderer.shapes import Placed

COLUMNS, ROWS = (max(along) for along in zip(*map(column_and_row, SITES), strict=True))
RULER = 44
LENS = Lens(1, RULER + 4 + RADIUS, HEADING + RULER)
HEIGHT = HEADING + RULER + (ROWS + 1) * ROW + 12


@cache
def backdrop() -> Backdrop:
    pieces: list[Placed] = [((HEADING_BAR,), 0, 0)]
    for column, letter in enumerate(ascii_uppercase[: COLUMNS + 1]):
        pieces.append((words(letter, 38, NIGHT, True, "m"), LENS.x + column * COLUMN, HEADING + RULER / 2 + 2))
    pieces += ((words(str(row), 34, NIGHT, True, "m"), RULER / 2 + 2, LENS.y + row * ROW) for row in range(1, ROWS + 1))
    pieces += grounds(LENS, {hex: GROUNDS[tile.colour] for hex, tile in PRINTED.items()})
    pieces += key(WIDTH - KEY_WIDTH - 20, HEIGHT - 480)
    return Backdrop((WIDTH, HEIGHT), (), SEA, PALETTE, tuple(pieces))


@dataclass(frozen=True)
class Map(Drawing):
    """The picture of the whole map, with the latest building and run marked."""

    @property
    def _routes(self) -> tuple[RanRoute, ...]:
        """The latest run, unless it could be taken for that of a company which is acting and has yet to run."""
        state = self.state
        has_run = state.actor == state.last_runner and state.turn.step not in (Asked.TRACK, Asked.STATION, Asked.RUN)
        return state.last_runs.get(state.last_runner, ()) if has_run or not state.actor else ()

    @property
    def _run(self) -> str:
        ran = f"{self.state.last_runner} ran for {total(self._routes)}"
        return ran if self.state.actor else f"Last run: {ran}"

    def scene(self) -> Scene:
        state, caption = self.state, Caption(HEIGHT - 16)
        if self._routes:
            caption.routes(self._run, self._routes)
        colours = {hex: ground_of(state, hex) for hex in SITES}
        pieces = [
            *heading(text.round_and_phase(state), text.who_acts(state, drawable(self.names))),
            *grounds(LENS, {hex: colour for hex, colour in colours.items() if colour != GROUNDS[PRINTED[hex].colour]}),
            *features(state, LENS, SITES, self._routes, dict.fromkeys(state.built, CHANGE)),
            (france(state.phase), WIDTH - 20, LENS.y + 44),
            *caption.pieces,
        ]
        return Scene(backdrop(), max(HEIGHT, caption.bottom), pieces)

    def _situation(self) -> str:
        return f"{text.round_and_phase(self.state)}. {text.who_acts(self.state, self.names)}."

    def alt_text(self) -> str:
        stations = (
            f"{symbol} is in {listed(PLACE_NAMES[hex] for hex, _ in company.stations)}."
            for symbol, company in self.state.companies.items()
            if company.stations
        )
        title = f"The map of 1858, with {counted(len(self.state.tiles), 'tile')} laid."
        run = f"{self._run}." if self._routes else ""
        return text.alt(title, self._situation(), text.last_built(self.state), run, *stations)

    def text(self) -> list[str]:
        state, phase = self.state, PHASES[self.state.phase]
        later = dict.fromkeys(str(one) for one in FRANCE.values() if one > FRANCE[phase.newest_colour])
        rises = f", later {listed(later)}" if later else ""
        lines = [
            self._situation(),
            f"Tiles up to {phase.newest_colour}. France pays {FRANCE[phase.newest_colour]}{rises}.",
            text.last_built(state),
            *([f"{self._run}:", *route_lines(self._routes)] if self._routes else []),
            "Letters run east and numbers south: around G8 are G6 (n), H7 (ne), H9 (se), G10 (s), F9 (sw), F7 (nw).",
            *text.hex_lines(state),
            *text.province_lines(),
        ]
        return list(filter(None, lines))
