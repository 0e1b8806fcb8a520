"""`turnpost run` with 1,000 and with 10,000 live games, against a stand-in for Discord on loopback. Linux only.

Ten moves come each second, at random moments and whether or not the bot is keeping up. Half are typed and half tapped.
Each brings one other request: a keystroke, or a tap on Take turn. Outside the soak, every request goes to a game that
the process has not yet seen. docs/performance.md says what each figure includes.
"""

import asyncio
import json
import shutil
import sys
import time
from argparse import ArgumentParser
from collections.abc import Iterator, Mapping, Sequence
from contextlib import AsyncExitStack
from dataclasses import dataclass, field, replace
from itertools import cycle, islice, product
from pathlib import Path
from statistics import harmonic_mean, linear_regression, mean, median
from subprocess import PIPE
from tempfile import TemporaryDirectory
from typing import Any

from benchmarks.load_generator import crowd, in_process, originals
from benchmarks.load_generator.crowd import Copy
from benchmarks.load_generator.served import RATE, Bot, ms, running
from benchmarks.load_generator.turns import Turn, ready

ORIGINALS = {"1858": 3, "1830": 2, "1889": 2, "18chesapeake": 2, "iberia": 6, "pandemic": 6, "legacy": 8}
LISTINGS = {"games": "Game ", "stats": "The server's table"}
"""The commands that read many games, each with words that its answer must hold."""
RELEASE_CROWD = Path(__file__).parent / "load_generator/release_crowd.py"
ROUNDS = 10
COMPARED = ("cpu_ms", "painter_cpu_ms", "move_median_ms", "move_p95_ms")
"""Each is the mean of the rounds' figures."""

Figures = dict[str, Any]


@dataclass(frozen=True)
class Plan:
    """The size of a run of the benchmark."""

    games: int = 10_000
    originals: Mapping[str, int] = field(default_factory=lambda: ORIGINALS)
    warm_up: int = 100
    """Moves, as are the next three."""
    timed: int = 400
    flat_out: int = 400
    soak_sample: int = 60 * RATE
    listings: int = 200
    starts: int = 3

    @property
    def games_used(self) -> int:
        """How many games one bot's requests go to."""
        return 2 * (self.warm_up + self.timed) + self.flat_out


def _say(progress: str) -> None:
    print(progress, file=sys.stderr, flush=True)


def _ratio(one: float, other: float) -> float:
    return round(one / other, 2)


async def _stored(folder: Path, kept: Path, copies: Sequence[Copy]) -> Path:
    """Build a database of these games in a new folder, and return its path."""
    _say(f"Storing {len(copies):,} games.")
    (database := folder / "turnpost.db").parent.mkdir()
    await crowd.build(database, kept / originals.DATABASE, copies)
    return database


async def _serve(database: Path, games: Sequence[Turn], plan: Plan) -> Figures:
    """Start a bot and put the plan's loads on it."""
    _say(f"Moving among {len(games):,} games.")
    turns = iter(await ready(database, games, plan.games_used))
    async with running(database, games) as bot:
        first = await bot.steady(list(islice(turns, 2 * plan.warm_up)))
        figures = await bot.steady(list(islice(turns, 2 * plan.timed)))
        figures["first_moves"] = {key: first[key] for key in ("cpu_ms", "move_p95_ms", "move_worst_ms")}
        if plan.flat_out:
            figures["flat_out"] = await bot.flat_out(list(islice(turns, plan.flat_out)))
        club = list(islice(cycle(turn for turn in games if turn.server == crowd.CLUB), plan.listings))
        for name, expected in LISTINGS.items():
            figures[f"{name}_cpu_ms"] = await bot.command_cpu_ms(name, club, expected)
        figures["peak_memory_mb"] = round((await bot.usage())["both"].peak_megabytes)
    return figures


async def _seconds_to_start(database: Path) -> float:
    began = time.monotonic()
    async with running(database, []):
        return time.monotonic() - began


async def measure(folder: Path, kept: Path, plan: Plan) -> Figures:
    """Time two bots on the same requests. The small one's database holds the first tenth of the large one's games."""
    played = await originals.kept_in(kept, plan.originals)
    many = crowd.copies(played, plan.games)
    few = many[: plan.games // 10]
    small, large = await _stored(folder / "small", kept, few), await _stored(folder / "large", kept, many)
    _say("Starting up, and sweeping.")
    starts = [[await _seconds_to_start(one) for one in (small, large)] for _ in range(plan.starts)]
    small_start, start = map(median, zip(*starts, strict=True))
    small_sweep, sweep = await in_process.idle_sweeps([small, large])
    among_few = await _serve(small, [copy.turn for copy in few], replace(plan, flat_out=0))
    among_few |= {"start_up_ms": ms(small_start), "idle_sweep_ms": round(small_sweep, 3)}
    among_many = await _serve(large, [copy.turn for copy in many], plan)
    among_many |= {"start_up_ms": ms(start), "idle_sweep_ms": round(sweep, 3)}
    costs = ("cpu_ms", "games_cpu_ms", "stats_cpu_ms", "start_up_ms", "idle_sweep_ms")
    return among_many | {
        "growth": {cost: _ratio(among_many[cost], among_few[cost]) for cost in costs},
        "at_a_tenth": among_few,
        "load_and_store_at_entry": await in_process.by_age(large, many[plan.games_used :], (100, 1000)),
        "distinct_positions": _ratio(len({id(copy.moment) for copy in many[: plan.games_used]}), plan.games_used),
        "database_mb": round(large.stat().st_size / 1e6),
        "finished_1858_mb": round(max(one.bytes_on_disk for one in played if one.kind == "1858") / 1e6, 2),
    }


async def _stored_by_release(folder: Path, kept: Path, count: int, release: Path) -> list[Turn]:
    """Have the release build a database of its own games in a new folder, and return their turns, ready to play."""
    _say("Having the release store its games.")
    (database := folder / "turnpost.db").parent.mkdir()
    builder = await asyncio.create_subprocess_exec(
        *(sys.executable, "-P", RELEASE_CROWD, kept, database, str(count)),
        env={"PYTHONPATH": str(release)},
        stdout=PIPE,
    )
    return [Turn(**one) for one in json.loads((await builder.communicate())[0])]


async def _in_turn(bots: Mapping[str, tuple[Bot, Iterator[Turn]]], plan: Plan) -> Figures:
    """Put the plan's loads on several bots, a part at a time for each, so that a slow spell hits all alike."""
    found: Figures = {name: {"rounds": [], "flat_out": []} for name in bots}
    for name, (bot, turns) in bots.items():
        found[name]["first"] = await bot.steady(list(islice(turns, 2 * plan.warm_up)))
    for _, (name, (bot, turns)) in product(range(ROUNDS), bots.items()):
        found[name]["rounds"].append(await bot.steady(list(islice(turns, 2 * plan.timed // ROUNDS))))
    for _, (name, (bot, turns)) in product(range(ROUNDS), bots.items()):
        found[name]["flat_out"].append(await bot.flat_out(list(islice(turns, plan.flat_out // ROUNDS))))
    return {
        name: {
            **{key: round(mean(one[key] for one in its["rounds"]), 1) for key in COMPARED},
            "ceiling": round(harmonic_mean([one["moves_a_second"] for one in its["flat_out"]]), 1),
            "worst_first_move_ms": its["first"]["move_worst_ms"],
            "peak_memory_mb": round((await bots[name][0].usage())["both"].peak_megabytes),
        }
        for name, its in found.items()
    }


async def compare(folder: Path, kept: Path, plan: Plan, release: Path) -> Figures:
    """Time the release on games of its own making, and this version on its seven and on a copy of the release's."""
    copies = crowd.copies(await originals.kept_in(kept, plan.originals), plan.games_used)
    theirs = await _stored_by_release(folder / "release", kept, plan.games_used, release)
    runs = {
        "release": (folder / "release/turnpost.db", theirs, release),
        "seven_games": (await _stored(folder / "seven", kept, copies), [copy.turn for copy in copies], None),
        "same_games": (shutil.copytree(folder / "release", folder / "upgraded") / "turnpost.db", theirs, None),
    }
    async with AsyncExitStack() as started:
        bots = {}
        for name, (database, games, checkout) in runs.items():
            turns = games if checkout else await ready(database, games, plan.games_used)
            bots[name] = await started.enter_async_context(running(database, games, release=checkout)), iter(turns)
        _say("Moving in each bot by turns.")
        figures = await _in_turn(bots, plan)
    ratios = {
        name: {key: _ratio(figures[name][key], figures["release"][key]) for key in ("cpu_ms", "ceiling")}
        for name in ("seven_games", "same_games")
    }
    return figures | {"ratios_to_release": ratios}


async def soak(folder: Path, kept: Path, plan: Plan, samples: int) -> Figures:
    """Keep up the usual load, going round the games and playing on in each, and note the memory at intervals."""
    copies = crowd.copies(await originals.kept_in(kept, plan.originals), plan.games)
    database, games = await _stored(folder / "soak", kept, copies), [copy.turn for copy in copies]
    next_games, found = cycle(games), []
    async with running(database, games, backs_up=True) as bot:
        for sample in range(1, samples + 1):
            turns = await ready(database, islice(next_games, len(games)), 2 * plan.soak_sample)
            found.append(await bot.steady(turns))
            _say(f"{sample} of {samples}: {found[-1]['memory_mb']}")
        peak = (await bot.usage())["both"].peak_megabytes
    memory = {name: [one["memory_mb"][name] for one in found] for name in found[0]["memory_mb"]}
    late = memory["both"][(samples - 1) // 2 :]
    return {
        "memory_mb": memory,
        "peak_memory_mb": round(peak),
        "second_half_mb_a_minute": round(linear_regression(range(len(late)), late).slope, 2),
        **{f"median_{key}": median(one[key] for one in found) for key in ("cpu_ms", "move_p95_ms")},
        "worst_stall_ms": max(one["worst_stall_ms"] for one in found),
    }


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--keep", type=Path, metavar="FOLDER", help="where to keep the played games for the next run")
    parser.add_argument("--release", type=Path, metavar="CHECKOUT", help="only compare with this checkout of 0.1.0")
    parser.add_argument("--soak", type=int, choices=range(2, 181), metavar="MINUTES", help="only soak: 2 to 180")
    given = parser.parse_args()
    if given.release and (given.soak or not (given.release / "benchmarks/loading").is_dir()):
        parser.error("--release needs a checkout of 0.1.0, and does not go with --soak.")
    plan = Plan()
    with TemporaryDirectory(prefix="turnpost-load-") as temporary:
        folder = Path(temporary)
        (kept := (given.keep or folder).resolve()).mkdir(parents=True, exist_ok=True)
        _say("Playing the games to be copied, unless they have been kept.")
        if given.soak:
            figures = asyncio.run(soak(folder, kept, plan, given.soak))
        elif given.release:
            figures = asyncio.run(compare(folder, kept, plan, given.release.resolve()))
        else:
            figures = asyncio.run(measure(folder, kept, plan))
        print(json.dumps(figures))


if __name__ == "__main__":
    main()
