"""A position to and from JSON."""

from collections.abc import Mapping
from typing import Any

from cattrs.gen import make_dict_unstructure_fn, override

from games import serialization
from games.rail.board import TILES
from games.rail.market import Market
from games.rail.state import State
from games.rail.tiles import Tile, rotations
from games.rail.titles.g1858.data import PRICES

FORMAT = 1

converter = serialization.converter.copy()
converter.register_unstructure_hook(Tile, lambda tile: f"{tile.name} {tile.rotation}")
converter.register_structure_hook(Tile, lambda words, _: rotations(TILES[words[:-2]])[int(words[-1])])
converter.register_unstructure_hook(Market, lambda market: market.markers)
converter.register_structure_hook(Market, lambda markers, _: Market(PRICES, tuple(map(tuple, markers))))
converter.register_structure_hook(int | str, lambda owner, _: owner)
_unstructure = make_dict_unstructure_fn(State, converter, news=override(omit=True), viewer=override(omit=True))


def to_json(state: State) -> dict[str, Any]:
    return {**serialization.plain(_unstructure(state)), "format": FORMAT}


def from_json(stored: Mapping[str, Any]) -> State:
    serialization.require_known_format(stored, FORMAT)
    state = converter.structure({key: value for key, value in stored.items() if key != "format"}, State)
    state.companies = dict(sorted(state.companies.items()))
    return state
