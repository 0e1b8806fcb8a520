"""A script that runs inside a checkout of 0.1.0, and has that release's own benchmark build a database of live games.

Its arguments are the folder that keeps the originals, the database to make and the number of games. It prints each
game's next turn, with the fields of `turns.Turn`. All the names that it uses are the release's.
"""

import asyncio
import json
import pickle
import sqlite3
import sys
from contextlib import closing
from importlib import import_module
from pathlib import Path
from typing import Any

load: Any = import_module("benchmarks.load")


def _turn(copy: Any, game: int) -> dict[str, Any]:
    moment, match = copy.moment, load.crowd.Sitting(copy.moment.row)
    is_whole = match.menu(moment.seat, moment.move) is None
    return {
        **{"channel": copy.channel, "server": copy.server, "kind": copy.kind, "game": game, "stage": match.stage},
        **{"seat": moment.seat, "move": moment.move, "post": moment.post.message, "entries": match.row.entries},
        "decision": match.decision_id(moment.seat) if is_whole else None,
    }


async def main(folder: Path, database: Path, count: int) -> None:
    played, kept = folder / "release-originals.db", folder / "release-originals.pickle"
    if not kept.exists():
        played.unlink(missing_ok=True)
        kept.write_bytes(pickle.dumps(await load._play_originals(played, load.Plan())))
    copies = load.crowd.copies(pickle.loads(kept.read_bytes()), count)
    await load.crowd.build(database, played, copies)
    with closing(sqlite3.connect(database)) as connection:
        games = dict(connection.execute("SELECT place, games.id FROM games JOIN tables ON tables.id = table_id"))
    print(json.dumps([_turn(copy, games[f"discord:{copy.channel}"]) for copy in copies]))


if __name__ == "__main__":
    asyncio.run(main(Path(sys.argv[1]), Path(sys.argv[2]), int(sys.argv[3])))
