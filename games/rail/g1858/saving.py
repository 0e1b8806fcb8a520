"""A position to and from JSON."""

from collections.abc import Mapping
from dataclasses import asdict, fields, replace
from typing import Any

from games.rail.g1858.actions import BuyTrain, Exchange
from games.rail.g1858.board import TILES
from games.rail.g1858.economy import PRICES, Train
from games.rail.g1858.state import Auction, Company, RanRoute, Stage, State, StationOffer, Turn
from games.rail.market import Market
from games.rail.shares import Shares
from games.rail.tiles import rotations
from games.serialization import plain, require_known_format

FORMAT = 1


def _frozen(value: Any) -> Any:
    if isinstance(value, list):
        return tuple(_frozen(item) for item in value)
    return {key: _frozen(item) for key, item in value.items()} if isinstance(value, dict) else value


def to_json(state: State) -> dict[str, Any]:
    stored = {field.name: getattr(state, field.name) for field in fields(state) if field.compare}
    request = state.turn.request
    stored |= {
        "format": FORMAT,
        "companies": {symbol: vars(one) | {"shares": vars(one.shares)} for symbol, one in state.companies.items()},
        "market": state.market.markers,
        "tiles": {hex: f"{tile.name} {tile.rotation}" for hex, tile in state.tiles.items()},
        "turn": vars(state.turn) | {"request": request and asdict(request)},
    }
    return dict(plain(stored))


def from_json(stored: Mapping[str, Any]) -> State:
    require_known_format(stored, FORMAT)
    state = _frozen({key: value for key, value in stored.items() if key != "format"})
    state |= {
        "cash": list(state["cash"]),
        "stage": Stage(state["stage"]),
        "companies": {symbol: _company(company) for symbol, company in sorted(state["companies"].items())},
        "market": Market(PRICES, state["market"]),
        "tiles": {hex: rotations(TILES[tile[:-2]])[int(tile[-1])] for hex, tile in state["tiles"].items()},
        "pool_trains": _trains(state["pool_trains"]),
        "turn": _turn(state["turn"]),
        "last_runs": {symbol: tuple(RanRoute(*ran) for ran in run) for symbol, run in state["last_runs"].items()},
    }
    return State(**state)


def _trains(stored: Any) -> tuple[Train, ...]:
    return tuple(Train(*train) for train in stored)


def _company(stored: dict[str, Any]) -> Company:
    return replace(Company(**stored), shares=Shares(**stored["shares"]), trains=_trains(stored["trains"]))


def _turn(stored: dict[str, Any]) -> Turn:
    turn = Turn(**stored)
    turn.auction = stored["auction"] and Auction(*stored["auction"])
    turn.offer = stored["offer"] and StationOffer(*stored["offer"])
    if request := stored["request"]:
        turn.request = (
            BuyTrain(**request | {"train": Train(*request["train"])}) if "train" in request else Exchange(**request)
        )
    return turn
