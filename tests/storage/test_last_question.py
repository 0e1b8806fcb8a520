"""Questions that were open when release 0.1.0 was stopped."""

import gzip
import sqlite3
from contextlib import closing
from pathlib import Path

from storage import menus
from storage.database import Database
from storage.menus import Purpose, ShownQuestion

RELEASE = Path(__file__).parents[1] / "records/0.1.0/turnpost.db.gz"


async def test_they_are_kept_and_an_order_comes_before_a_move(tmp_path):
    path = tmp_path / "turnpost.db"
    path.write_bytes(gzip.decompress(RELEASE.read_bytes()))
    with closing(sqlite3.connect(path)) as old, old:
        old.executemany("INSERT OR REPLACE INTO shown VALUES (1, ?, '0.7', 'lay', 1)", [(1,), (2,)])
        old.execute("INSERT INTO papers (game, seat, kind, text) VALUES (1, 2, 'begun', 'bid M&A')")
    await (database := Database(path)).open()
    try:
        async with database.reading() as session:
            assert await menus.shown(session, 1, [1]) == ShownQuestion("0.7", "lay", True, 1)
            assert await menus.shown(session, 1, [1, 2]) == ShownQuestion("", "bid M&A", False, 2, Purpose.ORDER)
    finally:
        await database.close()
