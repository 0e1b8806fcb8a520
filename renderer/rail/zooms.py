"""A close look at one hex, one public company or one private."""

from collections import defaultdict
from dataclasses import dataclass

from games.interface import Names
from games.rail.board import SITES, hex_name
from games.rail.companies import COMPANIES, PRIVATES, STATIONS
from games.rail.hexes import COMPASS, EDGES, Hex, clockwise_from_north, neighbours
from games.rail.map_state import city_name, reserved_cities
from games.rail.state import RanRoute
from games.rail.steps.track import fitting, tiles_left
from games.rail.titles.g1858.data import PUBLIC_PHASE, money
from games.text import listed
from renderer.compose import Scene, Window
from renderer.rail import text
from renderer.rail.close_up import centred_on, framing, seen_through
from renderer.rail.colours import CHOICE
from renderer.rail.drawing import Drawing
from renderer.rail.page import HEADING, WIDTH, Caption, drawable, page
from renderer.rail.routes import route_lines, total
from renderer.rail.tables.fleets import train_names

HEX_SCALE, HEX_WINDOW = 3, (WIDTH, 1050)


def _sentence(words: str) -> str:
    return f"{text.capitalised(words)}." if words else ""


def _caption(windows: list[Window], facts: list[str]) -> Caption:
    caption = Caption(HEADING + sum(window.size[1] for window in windows))
    caption.write(facts)
    return caption


@dataclass(frozen=True)
class HexZoom(Drawing):
    """One hex among its neighbours, with its facts below."""

    hex: Hex

    @property
    def _title(self) -> str:
        return text.capitalised(hex_name(self.hex))

    def _next_tiles(self) -> str:
        left, tiles = tiles_left(self.state), fitting(self.hex, self.state.tile_at(self.hex))
        if not tiles:
            return "No tile can replace it."
        names = dict.fromkeys(tile.name for tile in tiles if left.get(tile.name, 1))
        return f"{tiles[0].colour.capitalize()} tiles that fit: {listed(names, most=14) or 'none left'}."

    def _facts(self) -> list[str]:
        state, hex, site = self.state, self.hex, SITES[self.hex]
        beyond = defaultdict(list)
        for edge in sorted(site.borders, key=clockwise_from_north):
            beyond[SITES[neighbours(hex)[edge]].province].append(edge)
        borders = listed(f"{province} ({text.compass(edges)})" for province, edges in beyond.items())
        bordering, cost = f", bordering {borders}" if borders else "", text.terrain(state, hex)
        facts = (
            *map(_sentence, (text.tile_name(state, hex), *text.contents(state, hex))),
            _sentence(f"{cost} for the first tile, or half for metre gauge" if cost else ""),
            _sentence(text.homes(state, hex)),
            f"In {site.province}{bordering}." if site.province else "",
            f"Impassable: {text.compass(site.impassable)}." if site.impassable else "",
            f"Its brown tile is marked {site.brown_label}." if site.brown_label else "",
            self._next_tiles(),
        )
        return list(filter(None, facts))

    def scene(self) -> Scene:
        lens = centred_on(self.hex, HEX_SCALE, HEX_WINDOW)
        windows = [seen_through(self.state, lens, HEX_WINDOW, outlined={self.hex: CHOICE})]
        caption = _caption(windows, self._facts())
        return page(self._title, text.round_and_phase(self.state), caption.bottom, caption.pieces, windows)

    def alt_text(self) -> str:
        return text.alt(f"{self._title} among its neighbours.", *self._facts())

    def text(self) -> list[str]:
        around = ((edge, neighbours(self.hex)[edge]) for edge in sorted(EDGES, key=clockwise_from_north))
        beside = (f"To the {COMPASS[edge]}, {text.hex_line(self.state, hex)}" for edge, hex in around if hex in SITES)
        return [self._title, *self._facts(), *beside]


@dataclass(frozen=True)
class CompanyZoom(Drawing):
    """One company's stations and last run, with its facts below."""

    symbol: str

    @property
    def _title(self) -> str:
        return f"{COMPANIES[self.symbol]} ({self.symbol})"

    @property
    def _routes(self) -> tuple[RanRoute, ...]:
        return self.state.last_runs.get(self.symbol, ())

    def _facts(self, names: Names) -> list[str]:
        state, company = self.state, self.state.companies.get(self.symbol)
        if not company:
            return [f"Not started. It starts {'for cash' if state.phase >= PUBLIC_PHASE else 'with a private'}."]
        shares = company.shares
        holders = sorted(range(state.players), key=lambda seat: (seat != company.director, -shares.held[seat]))
        piles = [
            (names[seat] + (" (director)" if seat == company.director else ""), shares.held[seat]) for seat in holders
        ]
        piles += [("treasury", shares.treasury), ("pool", shares.pool)]
        stations = listed(city_name(state, place) for place in company.stations)
        privates = listed(state.privates_of(self.symbol))
        facts = (
            f"Cash {money(company.cash)}. Share price {money(state.price(self.symbol))}.",
            f"Trains: {listed(train_names(state, company)) or 'none'}; limit {state.train_limit(company)}.",
            f"{shares.size} shares: {', '.join(f'{who} {shares.percent(held)}%' for who, held in piles if held)}.",
            f"Stations: {stations or 'none'}; {STATIONS - len(company.stations)} left.",
            f"Privates: {privates}." if privates else "",
        )
        return list(filter(None, facts))

    def scene(self) -> Scene:
        company, windows = self.state.companies.get(self.symbol), []
        if company and company.stations:
            stations = dict.fromkeys((hex for hex, _ in company.stations), CHOICE)
            lens, size = framing({*stations, *(hex for route in self._routes for hex in route.hexes)})
            windows.append(seen_through(self.state, lens, size, self._routes, stations))
        caption = _caption(windows, self._facts(drawable(self.names)))
        if self._routes:
            caption.routes(f"Last run: {total(self._routes)}", self._routes)
        return page(self._title, text.round_and_phase(self.state), caption.bottom, caption.pieces, windows)

    def alt_text(self) -> str:
        run = f"Last run: {total(self._routes)}." if self._routes else ""
        return text.alt(f"{self._title}.", *self._facts(self.names), run)

    def text(self) -> list[str]:
        run = [f"Last run: {total(self._routes)}", *route_lines(self._routes)] if self._routes else []
        return [self._title, *self._facts(self.names), *run]


@dataclass(frozen=True)
class PrivateZoom(Drawing):
    """One private's home hexes, with its facts below."""

    symbol: str

    @property
    def _title(self) -> str:
        return f"{PRIVATES[self.symbol].name} ({self.symbol})"

    def _ownership(self, names: Names) -> str:
        state, private = self.state, PRIVATES[self.symbol]
        if self.symbol in state.closed:
            return "Closed."
        if (owner := state.owners.get(self.symbol)) is not None:
            return f"Owned by {names[owner] if isinstance(owner, int) else owner}."
        if self.symbol in state.withheld:
            return "Never on sale in this game, though it keeps its hexes."
        when = f" from phase {private.from_phase}" if private.from_phase > state.phase else ""
        return f"For auction{when}, at {money(private.minimum_bid)} or more."

    def _facts(self, names: Names) -> list[str]:
        state, private = self.state, PRIVATES[self.symbol]
        now, later = private.income(max(state.phase, private.from_phase)), private.incomes[-1]
        reserved = listed(city_name(state, place) for place in reserved_cities(state, self.symbol))
        rise = f", then {money(later)} from phase 3" if later != now else ""
        start = private.start_price
        starts = f"It can start a company at {money(start)}." if start else "It cannot start a company."
        facts = (
            self._ownership(names),
            f"Value {money(private.face_value)}. Income {money(now)}{rise}.",
            starts if self.symbol not in state.closed and state.phase < PUBLIC_PHASE else "",
            f"Home: {listed(map(hex_name, private.homes))}."
            if private.homes
            else "It has no home on the map, and lays no track.",
            f"It reserves a space in {reserved}." if reserved else "",
        )
        return list(filter(None, facts))

    def scene(self) -> Scene:
        homes = dict.fromkeys(PRIVATES[self.symbol].homes, CHOICE)
        windows = [seen_through(self.state, *framing(homes), outlined=homes)] if homes else []
        caption = _caption(windows, self._facts(drawable(self.names)))
        return page(self._title, text.round_and_phase(self.state), caption.bottom, caption.pieces, windows)

    def alt_text(self) -> str:
        return text.alt(f"{self._title}.", *self._facts(self.names))

    def text(self) -> list[str]:
        homes = (text.hex_line(self.state, hex) for hex in PRIVATES[self.symbol].homes)
        return [self._title, *self._facts(self.names), *homes]
