"""Moves of 1858 that were queued under release 0.1.0, before the use of a player's own cash had to be confirmed."""

import gzip
import json
import sqlite3
from contextlib import closing

from harness.records import FOLDER
from storage.database import Database

GAME = 4
MOVES = [
    {"words": "lay E6 7 sw nw", "named": {"the tile in E6": "none", "the cost of building in E6": "P40"}},
    {"words": "run best", "named": {"the phase": "2"}},
    {"words": "buy 4H", "named": {"the cost of the 4H": "P200, with P30 of your own"}},
    {"words": "buy 4H confirm", "named": {"the cost of the 4H": "P200, with P30 of your own"}},
]


async def test_those_that_rely_on_their_cost_are_confirmed_and_all_else_is_kept(tmp_path):
    path = tmp_path / "turnpost.db"
    path.write_bytes(gzip.decompress((FOLDER / "0.1.0/turnpost.db.gz").read_bytes()))
    with closing(sqlite3.connect(path)) as old, old:
        terms = json.dumps({"format": 1, "moves": MOVES})
        old.execute("INSERT INTO orders VALUES (?, 0, 'queue a turn', '', ?, NULL, 0)", (GAME, terms))
    await (database := Database(path)).open()
    try:
        async with database.reading() as session:
            [(terms,)] = await session.rows("SELECT terms FROM orders WHERE slot = 'queue a turn'")
    finally:
        await database.close()
    words = ["lay E6 7 sw nw confirm", "run best", "buy 4H confirm", "buy 4H confirm"]
    moves = [move | {"words": one} for move, one in zip(MOVES, words, strict=True)]
    assert json.loads(terms) == {"format": 1, "moves": moves}
