"""Whole games that the project recorded, one for each way that Iberia ends, and some of 1858."""

import gzip
import json
from pathlib import Path

from games import game_file

FOLDER = Path(__file__).parents[1] / "tests/records"


def recorded(name):
    return game_file.from_json(json.loads((FOLDER / f"iberia-{name}.json").read_text()))


OWN_1858 = ("four-auction", "two-auction", "six-quick")


def own_1858(name):
    """As an 18xx.games file."""
    return json.loads(gzip.decompress((FOLDER / f"1858-{name}.json.gz").read_bytes()))


class FixedShuffles:
    """Stands in for a source of randomness, and makes the given shuffles come out."""

    def __init__(self, shuffles):
        self.keys = iter([order.index(item) for order in shuffles for item in range(len(order))])

    def random(self):
        return next(self.keys)


def dealing(whole):
    """The referee's randomness for a game whose log will match the record, entry for entry."""
    return lambda entry: FixedShuffles(whole.steps[entry - 1].shuffles)
