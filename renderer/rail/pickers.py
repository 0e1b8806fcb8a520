"""The map with a choice on it: numbered hexes, numbered cities, or routes that are yet to be run."""

from dataclasses import dataclass

from games.rail.hexes import Hex, Place
from games.rail.map_state import city_name, city_part, stations_in
from games.rail.pictures import CityOption
from games.rail.state import RanRoute, State
from games.rail.title import Title
from games.text import listed
from renderer.compose import Scene
from renderer.rail import text
from renderer.rail.artwork import fitted
from renderer.rail.close_up import framing, seen_through
from renderer.rail.colours import CHOICE
from renderer.rail.drawing import Drawing
from renderer.rail.geometry import outwards, shape_of
from renderer.rail.page import MARGIN, PRINT, WIDTH, Caption, badge, effect, map_page, price, words
from renderer.rail.routes import route_lines, total
from renderer.rail.tile_layout import layout
from renderer.shapes import Piece, Point

BADGE = 34
NAME_ROOM, SMALLEST_NAME = 290, 36
"""A city whose name would be smaller than this is listed by its hex."""
MOST_OUTLINES = 24
"""More would be a net over the map that hides the track."""


def for_actor(state: State) -> str:
    return f" for {state.actor}" if state.actor else ""


def funds(state: State) -> str:
    company = state.companies.get(state.actor)
    return f"{company.symbol} has {state.title.money(company.cash)}" if company else text.round_and_phase(state)


def terms(title: Title, cost: int, gain: int | None) -> str:
    return price(title, cost) if gain is None else f"{price(title, cost)}, best run {gain:+}"


@dataclass(frozen=True)
class NumberedHexes(Drawing):
    """The map with a number on each hex where a tile can go."""

    hexes: tuple[Hex, ...]

    @property
    def _headline(self) -> str:
        return f"Where to lay track{for_actor(self.state)}"

    def scene(self) -> Scene:
        lens, size = framing(self.board, self.hexes)
        radius = 31 if lens.zoom == 1 else 26
        badges = {hex: badge(number, radius) for number, hex in enumerate(self.hexes, 1)}
        outlined = dict.fromkeys(self.hexes, CHOICE) if len(self.hexes) <= MOST_OUTLINES else {}
        window = seen_through(self.state, lens, size, outlined=outlined, badges=badges)
        return map_page(self.title, self._headline, funds(self.state), window)

    def alt_text(self) -> str:
        numbered = (f"{number} is {self.board.hex_name(hex)}" for number, hex in enumerate(self.hexes, 1))
        return text.alt(f"{self._headline}, on the map: {listed(numbered, most=30)}.")

    def text(self) -> list[str]:
        numbered = (f"{number}. {text.hex_line(self.state, hex)}" for number, hex in enumerate(self.hexes, 1))
        return [f"{self._headline}:", *numbered]


@dataclass(frozen=True)
class NumberedCities(Drawing):
    """The map with a number on each city where a station can go, and the cost of each."""

    options: tuple[CityOption, ...]

    @property
    def _headline(self) -> str:
        return f"Where to place a station{for_actor(self.state)}"

    def _spot(self, place: Place, radius: float) -> Point:
        """Return where a city's number goes: on the space that the station would take, and clear of the others."""
        tile = self.state.tile_at(place[0])
        laid_out = layout(shape_of(self.board), tile)
        spaces = laid_out.slots[place[1]]
        space = spaces[min(len(stations_in(self.state, place)), len(spaces) - 1)]
        return outwards(space, max(0, radius - laid_out.slot_radius) * (1.5 if len(tile.cities) > 1 else 1))

    def _entry(self, number: int, option: CityOption, left: int) -> list[tuple[Piece, float]]:
        name = city_name(self.state, option.place)
        if fitted(name, NAME_ROOM, PRINT, False) < SMALLEST_NAME:
            name = f"{option.place[0]} {city_part(self.state, option.place)}".strip()
        entry: list[tuple[Piece, float]] = [
            (badge(number, BADGE), left + BADGE),
            (words(name, fitted(name, NAME_ROOM, PRINT, False)), left + 84),
            (words(price(self.title, option.cost), bold=True, align="r"), left + 490),
        ]
        if option.gain is not None:
            change, colour = effect(option.gain)
            entry.append((words(change, colour=colour, bold=option.gain != 0), left + 520))
        return entry

    def scene(self) -> Scene:
        hexes = dict.fromkeys((option.place[0] for option in self.options), CHOICE)
        company = self.state.companies.get(self.state.actor)
        lens, size = framing(self.board, [*hexes, *(hex for hex, _ in (company.stations if company else ()))])
        numbered, radius = list(enumerate(self.options, 1)), round(BADGE / lens.zoom)
        numbers = [
            (badge(number, radius), *lens.at(option.place[0], self._spot(option.place, radius)))
            for number, option in numbered
        ]
        caption, rows = Caption(), (len(numbered) + 1) // 2
        for row in range(rows):
            columns = zip(numbered[row::rows], (MARGIN, WIDTH // 2 + MARGIN), strict=False)
            caption.row((part for entry, left in columns for part in self._entry(*entry, left)), 76)
        covered = {
            hex: tuple(self._spot(one.place, radius) for one in self.options if one.place[0] == hex) for hex in hexes
        }
        window = seen_through(self.state, lens, size, outlined=hexes, covered=covered)
        window.pieces.extend(numbers)
        return map_page(self.title, self._headline, funds(self.state), window, caption)

    def alt_text(self) -> str:
        return text.alt(f"{self._headline}, on the map:", *(f"{line}." for line in self.text()[1:]))

    def text(self) -> list[str]:
        numbered = (
            f"{number}. {city_name(self.state, place)} ({place[0]}): {terms(self.title, cost, gain)}"
            for number, (place, cost, gain) in enumerate(self.options, 1)
        )
        return [f"{self._headline}:", *numbered]


@dataclass(frozen=True)
class ProposedRun(Drawing):
    """The map with routes that the operating company could run."""

    routes: tuple[RanRoute, ...]

    @property
    def _headline(self) -> str:
        return f"{self.state.turn.operator or 'The company'} can run for {total(self.title, self.routes)}"

    def scene(self) -> Scene:
        lens, size = framing(self.board, {hex for route in self.routes for hex in route.hexes})
        caption = Caption()
        caption.routes(self.title, "Not run yet" if self.routes else "No train runs", self.routes)
        window = seen_through(self.state, lens, size, self.routes)
        return map_page(self.title, self._headline, text.round_and_phase(self.state), window, caption)

    def alt_text(self) -> str:
        return text.alt(
            f"{self._headline}, as the map shows.", *(f"{line}." for line in route_lines(self.title, self.routes))
        )

    def text(self) -> list[str]:
        return [f"{self._headline}{':' if self.routes else '.'}", *route_lines(self.title, self.routes)]
