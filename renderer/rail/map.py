"""The whole map."""

from dataclasses import dataclass

from games.rail.state import Asked, RanRoute
from games.text import counted, listed
from renderer.compose import Scene
from renderer.rail import text
from renderer.rail.colours import CHANGE, GROUNDS
from renderer.rail.drawing import Drawing
from renderer.rail.map_layers import features, ground_of, grounds
from renderer.rail.off_boards import off_boards, value_line, values
from renderer.rail.page import Caption, drawable, heading, shrunk
from renderer.rail.routes import route_lines, total
from renderer.rail.whole_map_layout import whole_map_layout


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
        ran = f"{self.state.last_runner} ran for {total(self.title, self._routes)}"
        return ran if self.state.actor else f"Last run: {ran}"

    def scene(self) -> Scene:
        state, title, board = self.state, self.title, self.board
        lens, backdrop, spots = whole_map_layout(title)
        caption = Caption(round(backdrop.size[1] * lens.zoom) - 16)
        if self._routes:
            caption.routes(title, self._run, self._routes)
        colours = {hex: ground_of(state, hex) for hex in board.hexes}
        changed = {hex: colour for hex, colour in colours.items() if colour != GROUNDS[board.printed[hex].colour]}
        printed = [
            *heading(text.round_and_phase(state), text.who_acts(state, drawable(self.names))),
            *((values(title, area, state.phase), *at) for area, at in zip(off_boards(title), spots, strict=True)),
            *caption.pieces,
        ]
        pieces = [
            *grounds(board, lens, changed),
            *features(state, lens, board.hexes, self._routes, dict.fromkeys(text.newly_built(state), CHANGE)),
            *shrunk(printed, lens.zoom),
        ]
        return Scene(backdrop, max(backdrop.size[1], round(caption.bottom / lens.zoom)), pieces)

    def _situation(self) -> str:
        return f"{text.round_and_phase(self.state)}. {text.who_acts(self.state, self.names)}."

    @property
    def _what(self) -> str:
        return f"The map of {self.title.name}, with {counted(len(self.state.tiles), 'tile')} laid."

    def alt_text(self) -> str:
        stations = (
            f"{symbol} is in {listed(self.board.names[hex] for hex, _ in company.stations)}."
            for symbol, company in self.state.companies.items()
            if company.stations
        )
        run = f"{self._run}." if self._routes else ""
        return text.alt(self._what, self._situation(), text.last_built(self.state, self.names, 12), run, *stations)

    def text(self) -> list[str]:
        state = self.state
        paying = (value_line(area, state.phase) for area in off_boards(self.title))
        lines = [
            self._situation(),
            " ".join((f"Tiles up to {state.this_phase.newest_colour}.", *paying)),
            text.last_built(state, self.names),
            *([f"{self._run}:", *route_lines(self.title, self._routes)] if self._routes else []),
            text.bearings(self.board),
            *text.hex_lines(state),
            *text.province_lines(self.board),
        ]
        return list(filter(None, lines))
