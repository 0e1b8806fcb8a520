"""Whole games that the project recorded, one for each way that Iberia ends, and some of each 18xx title."""

import gzip
import json
from collections.abc import Callable, Sequence
from pathlib import Path
from random import Random
from typing import Any

from games import game_file
from games.record import Record

FOLDER = Path(__file__).parents[1] / "tests/records"


def recorded(name: str) -> Record:
    """Return the recorded game of Iberia that ends in this way."""
    return game_file.from_json(json.loads((FOLDER / f"iberia-{name}.json").read_text()))


OWN_1858 = ("four-auction", "two-auction", "six-quick")


def own_1858(name: str) -> Any:
    """Return a recorded game of 1858, as the JSON of an 18xx.games file."""
    return own_rail_game(f"1858-{name}")


OWN_RAIL_GAMES = ("1830-bank", "1830-bankrupt", "1889-bank", "1889-beginner", "18chesapeake-bank", "18chesapeake-two")


def own_rail_game(name: str) -> Any:
    """Return a game that `turnpost simulate` played, as the JSON of an 18xx.games file."""
    return json.loads(gzip.decompress((FOLDER / f"{name}.json.gz").read_bytes()))


def unfinished(whole: Any, actions: int) -> Any:
    """Return an 18xx.games file with only its first actions or, for a negative number, without its last."""
    return whole | {"result": {}, "status": "active", "actions": whole["actions"][:actions]}


class FixedShuffles(Random):
    """A source of randomness that makes the given shuffles come out."""

    def __init__(self, shuffles: Sequence[Sequence[int]]) -> None:
        super().__init__()
        self.keys = iter([order.index(item) for order in shuffles for item in range(len(order))])

    def random(self) -> float:
        return next(self.keys)


def dealing(whole: Record) -> Callable[[int], Random]:
    """Return the referee's randomness for a game whose log will match the record, entry for entry."""
    return lambda entry: FixedShuffles(whole.steps[entry - 1].shuffles)
