"""What the rules can ask the renderer to show. A picture can also be of one hex or company, by its name."""

from typing import NamedTuple

from games.rail.board import Board
from games.rail.hexes import Hex, Place
from games.rail.state import RanRoute
from games.rail.tiles import Tile, rotations

MAP, MARKET, HOLDINGS, TRAINS, TILES, WEALTH = "map", "market", "companies", "trains", "tiles", "wealth"
PRIVATES, EARNINGS = "privates", "earnings"
REACH = "reach"
"""The part of the map that the operating company can reach."""


class HexPicker(NamedTuple):
    """The map, with these hexes numbered from 1."""

    hexes: tuple[Hex, ...]


class TileOption(NamedTuple):
    """A tile that could be laid, with its cost."""

    name: str
    rotation: int
    cost: int
    gain: int | None
    """What it adds to the company's best run, where that is known."""

    def tile_in(self, board: Board) -> Tile:
        return rotations(board.tile_set.tiles[self.name])[self.rotation]


class TileSheet(NamedTuple):
    """A picture of each of these tiles among the hex's neighbours, numbered from 1."""

    hex: Hex
    options: tuple[TileOption, ...]


class CityOption(NamedTuple):
    """A city that could take a station, with its cost and what it would add to the best run."""

    place: Place
    cost: int
    gain: int | None


class CityPicker(NamedTuple):
    """The map, with these cities numbered from 1."""

    options: tuple[CityOption, ...]


class RunPreview(NamedTuple):
    """The map, with routes that the operating company has not run yet."""

    routes: tuple[RanRoute, ...]
