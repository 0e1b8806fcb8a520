"""`turnpost run` with 1,000 and with 10,000 live games, against a stand-in for Discord on loopback. Linux only.

Moves and keystrokes each come at 10 a second, at random moments and whether or not the bot is keeping up. Every one
goes to a game that the process has not yet seen, but for the soak's keystrokes, as there would be too few games.
docs/performance.md says what each figure includes.
"""

import asyncio
import json
import re
import sys
import time
from argparse import ArgumentParser
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator, Mapping, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass, field, replace
from itertools import cycle, islice
from pathlib import Path
from random import Random
from statistics import median, quantiles
from tempfile import TemporaryDirectory
from typing import Any, TypeVar

from benchmarks.load_generator import crowd, in_process, originals, watch
from benchmarks.load_generator.crowd import Copy
from benchmarks.load_generator.players import Players
from bot.referee.core.referee import Referee
from config.settings import Settings
from games.registry import GAMES
from harness.discord_server import until
from harness.service import Service

RATE = 10
AT_ONCE = 8
"""Moves kept in hand, to find the highest rate."""
WATCHED = "from benchmarks.load_generator import watch; watch.install()"
# On loopback a heartbeat can be answered before discord.py has noted that it was sent, which it takes for a delay.
HARMLESS = re.compile(r" INFO |Can't keep up")

Timing = TypeVar("Timing")


@dataclass(frozen=True)
class Plan:
    """The size of a run of the benchmark."""

    games: int = 10_000
    originals: Mapping[str, int] = field(default_factory=lambda: {"1858": 3, "iberia": 6, "pandemic": 6, "legacy": 8})
    warm_up: int = 100
    """Moves, as are the next three."""
    timed: int = 400
    soak: int = 600
    flat_out: int = 300
    starts: int = 3


def _say(progress: str) -> None:
    print(progress, file=sys.stderr, flush=True)


def ms(seconds: float) -> float:
    return round(seconds * 1000, 1)


def p95(seconds: Sequence[float]) -> float:
    return ms(quantiles(seconds, n=20, method="inclusive")[-1])


async def arriving(ask: Callable[[Copy], Awaitable[Timing]], games: Sequence[Copy], rate: int = RATE) -> list[Timing]:
    """Make a request in each game, at random moments that average this rate, and return the timings."""
    source, began = Random(games[0].channel), time.monotonic()
    moments, asked = sorted(source.uniform(0, len(games) / rate) for _ in games), []
    for moment, copy in zip(moments, games, strict=True):
        await asyncio.sleep(began + moment - time.monotonic())
        asked.append(asyncio.ensure_future(ask(copy)))
    return await asyncio.gather(*asked)


@dataclass
class Bot:
    """The running bot, with the games that have not yet been used to measure it."""

    players: Players
    service: Service
    unseen: Iterator[Copy]
    typed_in: list[Copy] = field(default_factory=list)

    async def reading(self) -> watch.Reading:
        """Wait for the bot's next reading of its time and memory."""
        printed = len(self.service.output)
        [*_, reading] = await until(lambda: watch.readings(self.service.output[printed:]))
        return watch.Reading(*reading)

    async def steady(self, count: int, soaking: bool = False) -> dict[str, Any]:
        """Send this many moves and keystrokes at the usual rate, and return the figures."""
        moving = list(islice(self.unseen, count))
        typing = list(islice(cycle(self.typed_in) if soaking else self.unseen, count))
        self.typed_in += typing
        before = await self.reading()
        moves, keystrokes = await asyncio.gather(
            arriving(self.players.move, moving), arriving(self.players.keystroke, typing)
        )
        after, tables = await self.reading(), [table for table, _ in moves]
        readings = [one for one in watch.readings(self.service.output) if one.at > before.at]
        kinds = {kind: [at for at, copy in zip(tables, moving, strict=True) if copy.kind == kind] for kind in GAMES}
        tenth = max(1, len(readings) // 10)
        return {
            "move_median_ms": ms(median(tables)),
            "move_p95_ms": p95(tables),
            "move_worst_ms": ms(max(tables)),
            "move_p95_ms_by_game": {kind: p95(found) for kind, found in kinds.items() if len(found) > 1},
            "panel_p95_ms": p95([panel for _, panel in moves]),
            "autocomplete_median_ms": ms(median(keystrokes)),
            "autocomplete_p95_ms": p95(keystrokes),
            "worst_stall_ms": ms(max(one.lag for one in readings)),
            "cpu_ms": ms((after.cpu - before.cpu) / count),
            "memory_mb_by_tenth": [
                round(median(one.megabytes for one in readings[at : at + tenth]))
                for at in range(0, len(readings), tenth)[:10]
            ],
        }

    async def flat_out(self, count: int) -> dict[str, float]:
        """Send moves as fast as they are answered, with no keystrokes."""
        moving = islice(self.unseen, count)

        async def one_after_another() -> list[float]:
            return [(await self.players.move(copy))[0] for copy in moving]

        before = await self.reading()
        tables = [one for each in await asyncio.gather(*(one_after_another() for _ in range(AT_ONCE))) for one in each]
        seconds, _ = time.monotonic() - before.at, await self.reading()
        stall = max(one.lag for one in watch.readings(self.service.output) if one.at > before.at)
        return {"moves_a_second": round(count / seconds, 1), "move_p95_ms": p95(tables), "worst_stall_ms": ms(stall)}


@asynccontextmanager
async def running(
    database: Path, games: Sequence[Copy], server: type[Players] = Players, default_limits: bool = False
) -> AsyncIterator[Bot]:
    """Run the bot against a stand-in for Discord, and fail if it logs a fault."""
    async with server.serving() as players:
        service = Service(players, database.parent)
        if default_limits:
            del service.settings["TURNPOST_REQUESTS_PER_MINUTE"]
        try:
            await service.start(WATCHED)
            await players.announce_servers(games)
            yield Bot(players, service, iter(games))
        finally:
            await service.kill()
            if faults := [line for line in service.log.splitlines() if not HARMLESS.search(line)]:
                raise RuntimeError("The bot went wrong:\n" + "\n".join(faults[:40]))


async def _seconds_to_start(database: Path) -> float:
    began = time.monotonic()
    async with running(database, []):
        return time.monotonic() - began


async def play_originals(database: Path, plan: Plan) -> list[originals.Original]:
    referee = Referee(Settings(database=database))
    await referee.database.open()
    try:
        wanted = [(GAMES[kind], number) for kind, count in plan.originals.items() for number in range(count)]
        return [await originals.play(referee, game, number) for game, number in wanted]
    finally:
        await referee.database.close()


async def measure(folder: Path, plan: Plan) -> dict[str, Any]:
    _say("Playing the games to be copied.")
    played = await play_originals(folder / "originals.db", plan)
    many = crowd.copies(played, plan.games)
    few, small, large = many[: plan.games // 10], folder / "small/turnpost.db", folder / "large/turnpost.db"
    for database, games in ((small, few), (large, many)):
        _say(f"Storing {len(games):,} games.")
        database.parent.mkdir()
        await crowd.build(database, folder / "originals.db", games)
    longest = max(one.bytes_on_disk for one in played if one.kind == "1858")
    on_disk = {"database_mb": round(large.stat().st_size / 1e6), "finished_1858_mb": round(longest / 1e6, 2)}
    return await under_load(small, large, many, plan) | on_disk


async def under_load(small: Path, large: Path, many: Sequence[Copy], plan: Plan) -> dict[str, Any]:
    """Time two bots on the same moves. The small database holds the first tenth of the games."""
    _say("Starting up, and sweeping.")
    starts = [[await _seconds_to_start(one) for one in (small, large)] for _ in range(plan.starts)]
    small_start, start = map(median, zip(*starts, strict=True))
    small_sweep, sweep = await in_process.idle_sweeps([small, large])
    _say("Moving in the small database.")
    async with running(small, many[: len(many) // 10]) as bot:
        await bot.steady(plan.warm_up)
        among_few = await bot.steady(plan.timed)
    _say("Moving in the large one.")
    async with running(large, many) as bot:
        warm_up, among_many = await bot.steady(plan.warm_up), await bot.steady(plan.timed)
        _say("Soaking.")
        soak, flat_out = await bot.steady(plan.soak, soaking=True), await bot.flat_out(plan.flat_out)
        peak = (await bot.reading()).peak_megabytes
    return among_many | {
        "memory_mb": round(peak),
        "growth": round(among_many["cpu_ms"] / among_few["cpu_ms"], 2),
        "start_up_ms": ms(start),
        "start_up_growth": round(start / small_start, 2),
        "idle_sweep_ms": round(sweep, 2),
        "idle_sweep_growth": round(sweep / small_sweep, 2),
        "load_and_store_at_entry": await in_process.by_age(large, list(bot.unseen), (100, 1000)),
        "at_a_tenth": among_few | {"start_up_ms": ms(small_start), "idle_sweep_ms": round(small_sweep, 2)},
        "warm_up": warm_up,
        "soak": soak,
        "flat_out": flat_out,
    }


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--soak", type=int, choices=range(1, 13), default=1, metavar="MINUTES", help="1 to 12")
    plan = replace(Plan(), soak=parser.parse_args().soak * 60 * RATE)
    with TemporaryDirectory(prefix="turnpost-load-") as folder:
        print(json.dumps(asyncio.run(measure(Path(folder), plan))))


if __name__ == "__main__":
    main()
