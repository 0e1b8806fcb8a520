"""A position to and from JSON.

A field that was added after format 1 was released is stored only when it differs from its default. So a game that
does not use it is stored exactly as before.
"""

from collections.abc import Mapping
from typing import Any

from cattrs.gen import make_dict_structure_fn, make_dict_unstructure_fn, override

from games import serialization
from games.rail.actions import BuyPrivate, BuyTrain, Deal, Exchange
from games.rail.market import Cell, Market, MarketGrid
from games.rail.rounds import Decider
from games.rail.shares import Shares
from games.rail.state import Company, State, Turn
from games.rail.tiles import rotations
from games.rail.title import Title

FORMAT = 1
ADDED_FIELDS: dict[type, tuple[str, ...]] = {
    Shares: ("certificate", "removed"),
    Company: ("par", "floated", "earned", "payout"),
    Turn: ("bought", "stationed", "powers_declined", "tile_offer", "par_for", "countered"),
    State: (
        "options",
        "used_powers",
        "bids",
        "discount",
        "early_shares",
        "set_length",
        "bankrupt",
        "warns",
        "built_when",
        "moved_when",
    ),
}
NOT_STORED = ("title", "news", "transfers", "viewer")
STORED_BY_NAME = ("market", "tiles")


def _deal(stored: Mapping[str, Any] | None, _: object) -> Deal | None:
    if stored is None:
        return None
    if "train" in stored:
        return converter.structure(stored, BuyTrain)
    return Exchange(**stored) if "company" in stored else BuyPrivate(**stored)


converter = serialization.converter.copy()
converter.register_structure_hook(int | str, lambda owner, _: owner)
converter.register_structure_hook(Deal | None, _deal)
converter.register_structure_hook(Decider, lambda pair, _: Decider(*pair))
converter.register_structure_hook(Title, lambda title, _: title)
for _kind, _added in ADDED_FIELDS.items():
    _left_out: dict[str, Any] = dict.fromkeys(
        NOT_STORED + STORED_BY_NAME if _kind is State else (), override(omit=True)
    )
    _left_out |= dict.fromkeys(_added, override(omit_if_default=True))
    converter.register_unstructure_hook(_kind, make_dict_unstructure_fn(_kind, converter, **_left_out))
_omit: dict[str, Any] = dict.fromkeys({*NOT_STORED, *STORED_BY_NAME} - {"title"}, override(omit=True))
_structure = make_dict_structure_fn(State, converter, **_omit)


def _marker(grid: MarketGrid, company: str, cell: Cell) -> list[str | int]:
    return [company, cell.price] if grid.rows == 1 else [company, cell.price, cell.row, cell.column]


def _cell(grid: MarketGrid, price: int, *place: int) -> Cell:
    return grid.cells[place[0], place[1]] if place else grid.cell_priced(price)


def to_json(state: State) -> dict[str, Any]:
    return {
        **serialization.plain(converter.unstructure(state)),
        "market": [_marker(state.title.market, *place) for place in state.market.places],
        "tiles": {hex: f"{tile.name} {tile.rotation}" for hex, tile in state.tiles.items()},
        "format": FORMAT,
    }


def from_json(title: Title, stored: Mapping[str, Any]) -> State:
    serialization.require_known_format(stored, FORMAT)
    title = title.for_game(len(stored["cash"]), dict(stored.get("options", ())), stored["seed"])
    fields = {key: value for key, value in stored.items() if key not in ("format", *STORED_BY_NAME)}
    state = _structure(fields | {"title": title}, State)
    state.companies = dict(sorted(state.companies.items()))
    state.market = Market(tuple((company, _cell(title.market, *cell)) for company, *cell in stored["market"]))
    box = title.board.tile_set.tiles
    state.tiles = {hex: rotations(box[words[:-2]])[int(words[-1])] for hex, words in stored["tiles"].items()}
    return state
