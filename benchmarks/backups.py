"""What a scheduled backup costs the players, and whether a larger database takes longer to open.

A move is made and undone, about 10 steps a second, first with nothing else going on and then during a backup. The
database is made up to size with copies of that game's log. Steps are timed through the referee, without pictures.
"""

import asyncio
import json
import time
from argparse import ArgumentParser
from functools import partial
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory
from typing import Any

from bot.ops.maintenance import Maintenance
from bot.referee.core.caller import Caller
from bot.referee.core.match import Match
from bot.referee.core.referee import Referee, seeded
from bot.referee.tables.lobby import Lobbies
from config.settings import Settings
from games.registry import GAMES
from storage import games, log
from storage.games import Table

PAUSE, TICK = 0.1, 0.005
ANA = Caller("backups:ana", "Ana")


async def start_game(referee: Referee) -> Match:
    """Play a game of Iberia as far as its first turn, with Ana in both seats."""
    lobbies = Lobbies(referee)
    game = (await lobbies.open(ANA, Table("here", destination="here"), GAMES["iberia"], {"order": "listed"})).id
    await lobbies.join(ANA, game, "Ben")
    match = await lobbies.start(ANA, game)
    while not match.position.state.turn:
        seat, advice = match.hint(match.decisions)
        match = (await referee.move(ANA, game, f"{match.names[seat]}: {advice.move}")).match
    return match


async def grow(referee: Referee, megabytes: int) -> None:
    """Copy the first game's log until the database has this size."""
    columns = f"format, at, {log.COLUMNS}"
    sql = f"INSERT INTO log (game, {columns}) SELECT ?, {columns} FROM log WHERE game = 1"
    while referee.database.path.stat().st_size < megabytes * 10**6:
        async with referee.database.transaction() as session:
            for _ in range(100):
                copy = await games.add(session, Table(str(time.monotonic_ns())), "iberia", 1, 0)
                await session.run(sql, copy)


async def opening_ms(referee: Referee) -> float:
    times = []
    for _ in range(15):
        await referee.database.close()
        started = time.perf_counter()
        await referee.database.open()
        times.append(time.perf_counter() - started)
    return round(median(times) * 1000, 1)


async def playing_during(referee: Referee, match: Match, other_work: asyncio.Task[None]) -> dict[str, Any]:
    """Time a move and its undo, over and over, until the other work is done."""

    async def worst_lag() -> float:
        worst = 0.0
        while not other_work.done():
            asleep = time.perf_counter()
            await asyncio.sleep(TICK)
            worst = max(worst, time.perf_counter() - asleep - TICK)
        return worst

    game, (_, advice) = match.id, match.hint(match.decisions)
    lag, times, began = asyncio.create_task(worst_lag()), list[float](), time.perf_counter()
    while not other_work.done():
        for step in (partial(referee.move, ANA, game, advice.move), partial(referee.undo, ANA, game)):
            started = time.perf_counter()
            await step()
            times.append((time.perf_counter() - started) * 1000)
            await asyncio.sleep(PAUSE)
    return {
        "seconds": round(time.perf_counter() - began, 1),
        "moves": len(times),
        "move_p95_ms": round(quantiles(times, n=20, method="inclusive")[-1], 1),
        "slowest_move_ms": round(max(times), 1),
        "longest_stall_ms": round(await lag * 1000, 1),
    }


async def measure(folder: Path, megabytes: int) -> dict[str, Any]:
    referee = Referee(Settings(database=folder / "turnpost.db"), randomness=seeded(1))
    await referee.database.open()
    try:
        game = await start_game(referee)
        idle = await playing_during(referee, game, asyncio.create_task(asyncio.sleep(15)))
        opening = {}
        for size in (megabytes // 100, megabytes // 10, megabytes):
            await grow(referee, size)
            opening[round(referee.database.path.stat().st_size / 1e6)] = await opening_ms(referee)
        backing_up = await playing_during(referee, game, asyncio.create_task(Maintenance(referee).run_tasks()))
    finally:
        await referee.database.close()
    [backup] = referee.settings.backups.iterdir()
    return {
        "megabytes": round(backup.stat().st_size / 1e6),
        "open_ms_by_megabytes": opening,
        "idle": idle,
        "backing_up": backing_up,
    }


if __name__ == "__main__":
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--megabytes", type=int, default=1000)
    with TemporaryDirectory() as scratch:
        print(json.dumps(asyncio.run(measure(Path(scratch), parser.parse_args().megabytes))))
