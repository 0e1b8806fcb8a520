"""Any part of the map at any scale, as pieces in the order that they cover each other."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from games.rail.board import SITES
from games.rail.hexes import Hex, neighbours, opposite
from games.rail.map_state import reservations_in, stations_in
from games.rail.state import RanRoute, State
from games.rail.tiles import EMPTY, Tile
from renderer.rail import artwork
from renderer.rail.colours import GROUNDS, KEPT
from renderer.rail.geometry import ORIGIN, centre, lines, slot_radius, slots
from renderer.rail.hex_labels import Notes, small_print
from renderer.rail.homes import at_home_in, required_exits
from renderer.rail.routes import coloured, paths_of
from renderer.shapes import Colour, Piece, Placed, Point


class Lens(NamedTuple):
    """Enlarges the map, and puts its origin at this point of a picture."""

    scale: float
    x: float
    y: float

    def at(self, hex: Hex, offset: Point = ORIGIN) -> Point:
        x, y = centre(hex)
        return self.x + (x + offset[0]) * self.scale, self.y + (y + offset[1]) * self.scale

    def put(self, piece: Piece, hex: Hex, offset: Point = ORIGIN) -> Placed:
        return piece if self.scale == 1 else artwork.enlarged(piece, self.scale), *self.at(hex, offset)


def ground_of(state: State, hex: Hex) -> Colour:
    colour = state.tile_at(hex).colour
    return KEPT if colour == EMPTY and at_home_in(state, hex) else GROUNDS[colour]


def grounds(lens: Lens, colours: Mapping[Hex, Colour]) -> Iterator[Placed]:
    """The hexes in these colours, and the borders around them."""
    yield from (lens.put(artwork.ground(colour), hex) for hex, colour in colours.items())
    for hex in colours:
        for draw, edges in ((artwork.border, SITES[hex].borders), (artwork.barrier, SITES[hex].impassable)):
            for edge in edges:
                if edge < opposite(edge) or neighbours(hex)[edge] not in colours:
                    yield lens.put(draw(edge), hex)


def features(
    state: State,
    lens: Lens,
    hexes: Iterable[Hex],
    routes: Sequence[RanRoute] = (),
    outlined: Mapping[Hex, Colour] | None = None,
    named: bool = True,
    badges: Mapping[Hex, Piece] | None = None,
) -> Iterator[Placed]:
    """Everything that lies on the ground."""
    tiles = {hex: state.tile_at(hex) for hex in hexes}
    yield from (lens.put(artwork.outline(colour), hex) for hex, colour in (outlined or {}).items() if hex in tiles)
    for route, colour in coloured(routes):
        for hex, path in paths_of(state, route):
            if hex in tiles:
                yield lens.put(artwork.band(lines(tiles[hex])[path], colour), hex)
    yield from (lens.put(artwork.track(tile), hex) for hex, tile in tiles.items() if tile.paths)
    for hex, tile in tiles.items():
        notes = Notes(hex, named=named, badge=(badges or {}).get(hex, ()))
        yield from (lens.put(piece, hex, (x, y)) for piece, x, y in _contents(state, tile, notes))


def _contents(state: State, tile: Tile, notes: Notes) -> Iterator[Placed]:
    hex = notes.hex
    if piece := artwork.stops(tile):
        yield piece, 0, 0
    homes = at_home_in(state, hex)
    exits = sorted({edge for private in homes for edge in required_exits(state, hex, private)})
    for city in tile.cities:
        spaces, stations = slots(tile, city), stations_in(state, (hex, city.number))
        for company, space in zip(stations, spaces, strict=False):
            yield artwork.station(company, slot_radius(tile)), *space
        vacant, reserved = spaces[len(stations) :], reservations_in(state, (hex, city.number))
        for at, space in enumerate(vacant):
            if sharing := tuple(reserved[at :: len(vacant)]):
                homes = [private for private in homes if private not in sharing]  # no need to name them twice
                yield artwork.reservation(sharing), *space
    for stop in tile.stops.values():
        if stop.ends_routes:
            yield artwork.value(stop.value_in(state.phase), 21), 0, -8
    yield from small_print(tile, notes._replace(homes=tuple(homes), exits=tuple(exits)), ground_of(state, hex))


def loose_tile(tile: Tile, scale: float, at: Point) -> list[Placed]:
    """A tile that is not on the map."""
    colour = GROUNDS[tile.colour]
    whole = ((piece, 0.0, 0.0) for piece in (artwork.ground(colour), artwork.track(tile), artwork.stops(tile)) if piece)
    return [
        (artwork.enlarged(piece, scale), at[0] + x * scale, at[1] + y * scale)
        for piece, x, y in (*whole, *small_print(tile, Notes(), colour))
    ]
