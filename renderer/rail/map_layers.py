"""Any part of the map at any scale, as pieces in the order that they cover each other."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from games.rail.board import Board
from games.rail.hexes import Hex, opposite
from games.rail.map_state import reservations_in, stations_in
from games.rail.state import RanRoute, State
from games.rail.tiles import Tile
from renderer.rail import artwork
from renderer.rail.claims import is_kept, live_claims
from renderer.rail.colours import FAINT, GROUNDS, KEPT, PRIVATE, company_colour
from renderer.rail.geometry import ORIGIN, HexShape, Line, shape_of
from renderer.rail.hex_labels import Notes, hex_labels
from renderer.rail.routes import coloured, paths_of
from renderer.rail.tile_layout import layout
from renderer.shapes import Colour, Piece, Placed, Point

CLOSE_UP = 1.5
"""The apparent scale from which tiles show their numbers."""
LEGIBLE = 40
"""The size of print that can still be read when a phone shows the picture 400 pixels wide."""


class Lens(NamedTuple):
    """Enlarges the map, and puts its origin at this point of a picture."""

    shape: HexShape
    scale: float
    x: float
    y: float
    zoom: float = 1
    """How many times narrower than a full page the picture is. A screen enlarges it by as much."""

    @property
    def apparent_scale(self) -> float:
        return self.scale * self.zoom

    def at(self, hex: Hex, offset: Point = ORIGIN) -> Point:
        x, y = self.shape.centre(hex)
        return self.x + (x + offset[0]) * self.scale, self.y + (y + offset[1]) * self.scale

    def put(self, piece: Piece, hex: Hex, offset: Point = ORIGIN) -> Placed:
        return piece if self.scale == 1 else artwork.enlarged(piece, self.scale), *self.at(hex, offset)


def ground_of(state: State, hex: Hex) -> Colour:
    return KEPT if is_kept(state, hex) else GROUNDS[state.tile_at(hex).colour]


def grounds(board: Board, lens: Lens, colours: Mapping[Hex, Colour]) -> Iterator[Placed]:
    """Yield the hexes in these colours, and the borders around them."""
    yield from (lens.put(artwork.ground(lens.shape, colour), hex) for hex, colour in colours.items())
    for hex in colours:
        site = board.hexes[hex]
        for draw, edges in ((artwork.border, site.borders), (artwork.barrier, site.impassable)):
            for edge in edges:
                if edge < opposite(edge) or board.beyond[hex][edge] not in colours:
                    yield lens.put(draw(lens.shape, edge), hex)


def track_on(board: Board, tile: Tile) -> Piece:
    return artwork.track(shape_of(board), tile, artwork.TRACK if board.has_gauges else artwork.THIN_TRACK)


def features(
    state: State,
    lens: Lens,
    hexes: Iterable[Hex],
    routes: Sequence[RanRoute] = (),
    outlined: Mapping[Hex, Colour] | None = None,
    named: bool = True,
    badges: Mapping[Hex, Piece] | None = None,
    large_print: bool = False,
    covered: Mapping[Hex, Line] | None = None,
) -> Iterator[Placed]:
    """Yield everything that lies on the ground. `covered` has the spots where the caller will put badges of its own."""
    board, shape = state.title.board, lens.shape
    tiles = {hex: state.tile_at(hex) for hex in hexes}
    for hex, colour in (outlined or {}).items():
        if hex in tiles:
            yield lens.put(artwork.outline(shape, colour), hex)
    for route, colour in coloured(routes):
        for hex, path in paths_of(state, route):
            if hex in tiles:
                line = layout(shape, tiles[hex]).lines[path]
                yield lens.put(artwork.band(shape, line, colour, GROUNDS[tiles[hex].colour]), hex)
    yield from (lens.put(track_on(board, tile), hex) for hex, tile in tiles.items() if tile.paths)
    for hex in tiles:
        notes = Notes(
            board.hexes[hex],
            named=named,
            badge=(badges or {}).get(hex, ()),
            number=tiles[hex].name if named and lens.apparent_scale >= CLOSE_UP and hex in state.tiles else "",
            value_size=round(LEGIBLE / lens.apparent_scale) if large_print else 0,
            covered=(covered or {}).get(hex, ()),
        )
        yield from (lens.put(piece, hex, (x, y)) for piece, x, y in _contents(state, shape, hex, notes))


def _contents(state: State, shape: HexShape, hex: Hex, notes: Notes) -> Iterator[Placed]:
    """Yield a hex's stops, stations, reservations and labels, around its own middle."""
    tile, title = state.tile_at(hex), state.title
    if piece := artwork.stops(shape, tile):
        yield piece, 0, 0
    laid_out, claims = layout(shape, tile), live_claims(state, hex)
    privates, exits = [claim.private for claim in claims], sorted({edge for claim in claims for edge in claim.exits})
    for number, spaces in laid_out.slots.items():
        stations = stations_in(state, (hex, number))
        for company, space in zip(stations, spaces, strict=False):
            yield artwork.station(company, company_colour(title, company), laid_out.slot_radius), *space
        vacant, reserved = spaces[len(stations) :], reservations_in(state, (hex, number))
        for at, space in enumerate(vacant):
            if sharing := tuple(reserved[at :: len(vacant)]):
                for_company = sharing[0] in title.companies
                if not for_company:  # no need to name a private twice
                    privates = [private for private in privates if private not in sharing]
                yield artwork.reservation(sharing, FAINT if for_company else PRIVATE), *space
    value = next((stop.value_in(state.phase) for stop in tile.stops.values() if stop.by_phase), 0)
    notes = notes._replace(value=value, privates=tuple(privates), exits=tuple(exits))
    yield from hex_labels(shape, tile, notes, ground_of(state, hex))


def loose_tile(board: Board, tile: Tile, at: Point) -> list[Placed]:
    """Draw a tile that is not on the map."""
    shape, colour = shape_of(board), GROUNDS[tile.colour]
    whole = filter(None, (artwork.ground(shape, colour), track_on(board, tile), artwork.stops(shape, tile)))
    labels = hex_labels(shape, tile, Notes(), colour)
    return [*((piece, *at) for piece in whole), *((piece, at[0] + x, at[1] + y) for piece, x, y in labels)]
