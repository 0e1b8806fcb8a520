"""A close look at one hex, one public company or one private."""

from collections import defaultdict
from dataclasses import dataclass

from games.interface import Names
from games.rail.building import fitting, in_box, tiles_left
from games.rail.hexes import EDGES, Hex, clockwise_from_north
from games.rail.map_state import city_name
from games.rail.specs import Private
from games.rail.state import RanRoute
from games.text import listed
from renderer.compose import Scene
from renderer.rail import text
from renderer.rail.claims import hexes_of
from renderer.rail.close_up import centred_on, framing, seen_through
from renderer.rail.colours import CHOICE
from renderer.rail.drawing import Drawing
from renderer.rail.off_boards import off_boards, value_line
from renderer.rail.page import WIDTH, Caption, drawable, map_page
from renderer.rail.routes import route_lines, total
from renderer.rail.tables.fleets import train_names
from renderer.rail.tables.wording import stations_left

HEX_SCALE, HEX_ZOOM = 1.5, 2
HEX_WINDOW = WIDTH // HEX_ZOOM, 525


def _sentence(words: str) -> str:
    return f"{text.capitalised(words)}." if words else ""


def _caption(facts: list[str]) -> Caption:
    caption = Caption()
    caption.write(facts)
    return caption


@dataclass(frozen=True)
class HexZoom(Drawing):
    """One hex among its neighbours, with its facts below."""

    hex: Hex

    @property
    def _headline(self) -> str:
        return text.capitalised(self.board.hex_name(self.hex))

    def _next_tiles(self) -> str:
        left, tiles = (
            tiles_left(self.state),
            fitting(self.state, self.hex),
        )
        if not tiles:
            return "No tile can replace it."
        names = dict.fromkeys(tile.name for tile in tiles if in_box(self.state, tile.name) and left.get(tile.name, 1))
        return f"{tiles[0].colour.capitalize()} tiles that fit: {listed(names, most=14) or 'none left'}."

    def _facts(self) -> list[str]:
        state, hex, site = self.state, self.hex, self.board.hexes[self.hex]
        beyond = defaultdict(list)
        for edge in sorted(site.borders, key=clockwise_from_north):
            beyond[self.board.hexes[self.board.grid.neighbours(hex)[edge]].province].append(edge)
        borders = listed(f"{province} ({text.compass(self.board, edges)})" for province, edges in beyond.items())
        bordering, cost = f", bordering {borders}" if borders else "", text.terrain(state, hex)
        facts = (
            *map(_sentence, (text.tile_name(state, hex), *text.contents(state, hex))),
            _sentence(f"{cost} {self.style.terrain_note()}" if cost else ""),
            _sentence(text.claims(state, hex)),
            *(value_line(area, state.phase) for area in off_boards(self.title) if area.name == site.name),
            f"In {site.province}{bordering}." if site.province else "",
            f"Impassable: {text.compass(self.board, site.impassable)}." if site.impassable else "",
            f"Its brown tile is marked {site.brown_label}." if site.brown_label else "",
            self._next_tiles(),
        )
        return list(filter(None, facts))

    def scene(self) -> Scene:
        lens = centred_on(self.board, self.hex, HEX_SCALE, HEX_WINDOW)._replace(zoom=HEX_ZOOM)
        window = seen_through(self.state, lens, HEX_WINDOW, outlined={self.hex: CHOICE})
        caption = _caption(self._facts())
        return map_page(self.title, self._headline, text.round_and_phase(self.state), window, caption)

    def alt_text(self) -> str:
        return text.alt(f"{self._headline} among its neighbours.", *self._facts())

    def text(self) -> list[str]:
        edges, board = sorted(EDGES, key=clockwise_from_north), self.board
        around = ((board.grid.compass[edge], board.beyond[self.hex][edge]) for edge in edges)
        beside = (f"To the {way}, {text.hex_line(self.state, hex)}" for way, hex in around if hex)
        return [self._headline, *self._facts(), *beside]


@dataclass(frozen=True)
class CompanyZoom(Drawing):
    """One company's stations and last run, with its facts below."""

    symbol: str

    @property
    def _headline(self) -> str:
        return f"{self.title.companies[self.symbol].name} ({self.symbol})"

    @property
    def _routes(self) -> tuple[RanRoute, ...]:
        return self.state.last_runs.get(self.symbol, ())

    def _facts(self, names: Names) -> list[str]:
        state, company = self.state, self.state.companies.get(self.symbol)
        spec, title = self.title.companies[self.symbol], self.title
        home = f"Home: {self.board.hex_name(spec.home)}." if spec.home and not (company and company.stations) else ""
        if not company:
            return list(filter(None, (f"Not started. {self.style.how_to_start(state)}", home)))
        shares = company.shares
        holders = sorted(range(state.players), key=lambda seat: (seat != company.director, -shares.held[seat]))
        director = f" ({title.words.director})"
        piles = [(names[seat] + (director if seat == company.director else ""), shares.held[seat]) for seat in holders]
        piles += [(title.words.unsold, shares.treasury), ("pool", shares.pool), ("removed", shares.removed)]
        par = f" Par {title.money(company.par)}." if company.par else ""
        costs = listed(title.money(cost) for cost in spec.station_costs[len(company.stations) :]) if spec.home else ""
        stations = listed(city_name(state, place) for place in company.stations)
        privates = listed(state.privates_of(self.symbol))
        facts = (
            "" if company.floated else "It has not floated.",
            f"Cash {title.money(company.cash)}. Share price {title.money(state.price(self.symbol))}.{par}",
            f"Trains: {listed(train_names(state, company)) or 'none'}; limit {state.train_limit(company)}.",
            f"{shares.size} shares: {', '.join(f'{who} {held}' for who, held in piles if held)}.",
            f"Stations: {stations or 'none'}; {stations_left(state, company)} left{costs and f', at {costs}'}.",
            home,
            f"Privates: {privates}." if privates else "",
        )
        return list(filter(None, facts))

    def scene(self) -> Scene:
        company, window = self.state.companies.get(self.symbol), None
        placed = [hex for hex, _ in company.stations] if company else []
        if stations := dict.fromkeys(filter(None, placed or [self.title.companies[self.symbol].home]), CHOICE):
            lens, size = framing(self.board, {*stations, *(hex for route in self._routes for hex in route.hexes)})
            window = seen_through(self.state, lens, size, self._routes, stations)
        caption = _caption(self._facts(drawable(self.names)))
        if self._routes:
            caption.routes(self.title, f"Last run: {total(self.title, self._routes)}", self._routes)
        return map_page(self.title, self._headline, text.round_and_phase(self.state), window, caption)

    def alt_text(self) -> str:
        run = f"Last run: {total(self.title, self._routes)}." if self._routes else ""
        return text.alt(f"{self._headline}.", *self._facts(self.names), run)

    def text(self) -> list[str]:
        run = (
            [f"Last run: {total(self.title, self._routes)}", *route_lines(self.title, self._routes)]
            if self._routes
            else []
        )
        return [self._headline, *self._facts(self.names), *run]


@dataclass(frozen=True)
class PrivateZoom(Drawing):
    """The hexes that one private has a claim on, with its facts below."""

    private: Private

    @property
    def _headline(self) -> str:
        return f"{self.private.name} ({self.private.symbol})"

    @property
    def _hexes(self) -> list[Hex]:
        return hexes_of(self.private) if self.private.symbol in self.title.privates else []

    def _facts(self, names: Names) -> list[str]:
        if self.private.symbol not in self.title.privates:
            return ["It is not in this game."]
        if self.private.symbol in self.state.closed:
            return ["Closed.", f"Its value was {self.title.money(self.private.face_value)}."]
        return self.style.private_facts(self.state, names, self.private)

    def scene(self) -> Scene:
        homes = dict.fromkeys(self._hexes, CHOICE)
        window = seen_through(self.state, *framing(self.board, homes), outlined=homes) if homes else None
        caption = _caption(self._facts(drawable(self.names)))
        return map_page(self.title, self._headline, text.round_and_phase(self.state), window, caption)

    def alt_text(self) -> str:
        return text.alt(f"{self._headline}.", *self._facts(self.names))

    def text(self) -> list[str]:
        homes = (text.hex_line(self.state, hex) for hex in self._hexes)
        return [self._headline, *self._facts(self.names), *homes]
