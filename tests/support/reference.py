"""The reference games of 1858 in ../shared, and their traces."""

import gzip
import json
from functools import cache

import pytest

from games.rail.eighteenxx.importing import Import
from games.rail.titles.g1858.title import TITLE

REAL = ["real/real-1", "real/real-2"]
RECORDS = [*REAL, *(f"generated/gen-{number:02}" for number in range(1, 25))]
SAMPLED_RECORDS = [
    name if name in REAL or at % 4 == 0 else pytest.param(name, marks=pytest.mark.full_only)
    for at, name in enumerate(RECORDS)
]


def record_path(shared, name):
    return shared / "records/1858" / f"{name}.json{'' if name in REAL else '.gz'}"


def record_file(shared, name):
    raw = record_path(shared, name).read_bytes()
    return json.loads(raw if name in REAL else gzip.decompress(raw))


def trace(shared, name):
    with gzip.open(shared / "records/1858" / f"{name}.trace.jsonl.gz") as lines:
        return [json.loads(line) for line in lines]


@cache
def _positions(shared, name):
    game = Import(TITLE, record_file(shared, name))
    return {action: game.state.copy() for action in game.play()}


def position_after(shared, game, action):
    """As rulings.md names them: 1@170 is real-1 after action 170."""
    positions = _positions(shared, REAL[game - 1])
    return positions[max(number for number in positions if number <= action)].copy()
