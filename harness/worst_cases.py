"""Inputs for the 18xx games that are legal and as costly as can be made."""

from collections import Counter
from collections.abc import Iterable, Mapping
from functools import cache, partial
from random import Random

from bot.referee.tables import game_files
from games.campaigns import set_up
from games.chance import Shuffler
from games.options import with_defaults
from games.rail.board import Board
from games.rail.hexes import Hex, opposite
from games.rail.network import Network
from games.rail.tiles import Tile
from games.rail.titles.g1858.board import BOARD
from games.rail.titles.g1858.data import LAST_PHASE
from games.record import Record, Step, numbered, scores
from games.registry import GAMES

SWEEPS = 12
STATIONS_1858 = ("H11", "E20", "C2")
"""In Madrid, and near the points at F21 and D1."""


def upgrades(board: Board, hex: Hex) -> list[Tile]:
    """Return every tile that can ever lie on a hex."""
    tiles = [board.printed[hex]]
    for tile in tiles:
        tiles += [newer for newer in board.tile_set.fitting(board.hexes[hex], tile) if newer not in tiles]
    return tiles


def densest_network(
    gauge: int, board: Board = BOARD, stations: Iterable[Hex] = STATIONS_1858, counts: Mapping[str, int] | None = None
) -> Network:
    """Return a map whose tiles join as much track of this gauge as the box allows. No city is blocked."""
    tiles, random = dict(board.printed), Random(1858)
    counts = board.tile_set.counts if counts is None else counts
    choices = {hex: upgrades(board, hex) for hex in tiles}

    @cache
    def exits(tile: Tile) -> list[int]:
        return [edge for edge in tile.exits if any(laid & gauge for _, laid in tile.links[edge])]

    def density(hex: Hex, tile: Tile) -> float:
        around = board.beyond[hex]
        joined = sum(opposite(edge) in exits(tiles[beyond]) for edge in exits(tile) if (beyond := around[edge]))
        return joined + len(exits(tile)) / 2 + random.random() / 4

    for _ in range(SWEEPS):
        for hex in random.sample(list(tiles), len(tiles)):
            laid = Counter(tile.name for other, tile in tiles.items() if other != hex)
            spare = (tile for tile in choices[hex] if laid[tile.name] < counts.get(tile.name, len(tiles)))
            tiles[hex] = max(spare, key=partial(density, hex))
    return Network(board, tiles, frozenset((hex, 0) for hex in stations), frozenset(), LAST_PHASE, {})


def game_of_passes() -> bytes:
    """Return a finished game of over 3,000 legal moves: one private is bought, and all pass until the bank breaks."""
    game, chance, names = GAMES["1858"], Shuffler(Random(1)), list("ABCDEF")
    options, steps = with_defaults(game.options, {}), []
    position = set_up(game, None, len(names), options, chance).position
    steps.append(Step(None, "", chance.shuffles))
    while decisions := game.decisions(position, names):
        seat = decisions[0].seat
        move = game.safe_move(game.view(position, seat)) if steps[1:] else "bid H&G 30"
        outcome = game.play(position, seat, move, names, chance)
        position = outcome.position
        steps.append(Step(seat, outcome.move, []))
    return game_files.export_record(
        Record(game, options, numbered(names), steps, scores(game, position, numbered(names)))
    )
