"""Tiles, stations and runs for a made-to-order `Position`."""

from games.rail.actions import Lay, PrivateLay, Run
from games.rail.building import Builder
from games.rail.map_state import network_of
from games.rail.route_finding import Finder
from games.rail.tiles import rotations


def lay(game, hex, tile, rotation, private=""):
    turned = rotations(game.state.title.board.tile_set.tiles[tile])[rotation]
    return PrivateLay(hex, turned, private) if private else Lay(hex, turned)


def lays_in(game, hex):
    return {(one.tile.name, one.tile.rotation) for one in Builder(game.state).lays_in(hex)}


def with_stations(game, company, *hexes):
    """Give a company stations, each a hex or a (hex, stop)."""
    game[company].stations = tuple((hex, 0) if isinstance(hex, str) else hex for hex in hexes)
    return game


def run(game, hexes):
    """The operating company's first train, on the route through these hexes."""
    state = game.state
    train, finder = state.operating.trains[0], Finder(network_of(state, state.turn.operator))
    (route,) = finder.routes([(state.runner(train), [[hex] for hex in hexes.split()])])
    return Run(((train, route),))
