"""The reference games of 1830, 1889 and 18Chesapeake in ../shared, and their traces."""

import gzip
import json

import pytest

from games.rail.titles.registry import TITLES

REAL_GAMES = {"1830": 2, "1889": 3, "18chesapeake": 4}
UNCHECKABLE = "1889/real/real-1"
"""Its routes are in a form that cannot be checked."""

REAL = [f"{title}/real/real-{number + 1}" for title, count in REAL_GAMES.items() for number in range(count)]
GENERATED = [f"{title}/generated/gen-{number + 1:02}" for title in REAL_GAMES for number in range(12)]
RECORDS = [*REAL, *GENERATED]
SAMPLE = [*REAL, *GENERATED[::6]]


def sampled(names):
    """Test parameters, of which only those in the sample run without --full."""
    return [name if name in SAMPLE else pytest.param(name, marks=pytest.mark.full_only) for name in names]


def title_of(name):
    return TITLES[name.partition("/")[0]]


def record_file(shared, name):
    path = shared / "records" / name
    if name in REAL:
        return json.loads(path.with_suffix(".json").read_bytes())
    return json.loads(gzip.decompress(path.with_suffix(".json.gz").read_bytes()))


def trace(shared, name):
    with gzip.open(shared / "records" / f"{name}.trace.jsonl.gz") as lines:
        return [json.loads(line) for line in lines]
