"""A running bot, and the figures for each kind of load that is put on it."""

import asyncio
import re
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass
from pathlib import Path
from random import Random
from statistics import median, quantiles
from typing import Any, TypeVar

from benchmarks.load_generator import watch
from benchmarks.load_generator.players import Players, taps
from benchmarks.load_generator.turns import Turn
from benchmarks.load_generator.usage import Usage, usage
from harness.discord_server import until
from harness.service import Service

RATE = 10
AT_ONCE = 8
"""Moves kept in hand, to find the highest rate."""
WATCHED = f"import runpy; runpy.run_path({watch.__file__!r})['install']()"
RELEASE_PROGRAM = "tests.support.served"
# On loopback a heartbeat can be answered before discord.py has noted that it was sent, which it takes for a delay.
HARMLESS = re.compile(r" INFO |Can't keep up")

Timing = TypeVar("Timing")


def ms(seconds: float) -> float:
    return round(seconds * 1000, 1)


def p95(seconds: Sequence[float]) -> float:
    return ms(quantiles(seconds, n=20, method="inclusive")[-1])


def _p95_of_each(groups: Sequence[str], seconds: Sequence[float]) -> dict[str, float]:
    found: dict[str, list[float]] = {}
    for group, one in zip(groups, seconds, strict=True):
        found.setdefault(group, []).append(one)
    return {group: p95(each) for group, each in sorted(found.items()) if len(each) > 1}


async def arriving(ask: Callable[[Turn], Awaitable[Timing]], turns: Sequence[Turn], rate: int = RATE) -> list[Timing]:
    """Make a request in each game, at random moments that average this rate, and return the timings."""
    source, began = Random(turns[0].channel), time.monotonic()
    moments, asked = sorted(source.uniform(0, len(turns) / rate) for _ in turns), []
    for moment, turn in zip(moments, turns, strict=True):
        await asyncio.sleep(began + moment - time.monotonic())
        asked.append(asyncio.ensure_future(ask(turn)))
    return await asyncio.gather(*asked)


@dataclass
class Bot:
    """The running bot, with the stand-in that serves it."""

    players: Players
    service: Service

    async def usage(self) -> dict[str, Usage]:
        """Wait for the bot's next line about its lag, which lets work in hand end, and return what it has used."""
        printed = len(self.service.output)
        await until(lambda: watch.MARK in self.service.output[printed:])
        assert self.service.process
        return usage(self.service.process.pid)

    async def steady(self, turns: Sequence[Turn]) -> dict[str, Any]:
        """Move in half of these games and look at the others, each at the usual rate, and return the figures."""
        moving, looking = turns[: len(turns) // 2], turns[len(turns) // 2 :]
        assert self.service.process
        before, printed = usage(self.service.process.pid), len(self.service.output)
        moves, looks = await asyncio.gather(arriving(self.players.move, moving), arriving(self.players.look, looking))
        after, tables = await self.usage(), [table for table, _ in moves]
        cpu = {name: ms((after[name].cpu_seconds - before[name].cpu_seconds) / len(moving)) for name in after}
        return {
            "cpu_ms": cpu["both"],
            "painter_cpu_ms": cpu["painter"],
            "move_median_ms": ms(median(tables)),
            "move_p95_ms": p95(tables),
            "move_worst_ms": ms(max(tables)),
            "move_p95_ms_by_game": _p95_of_each([turn.kind for turn in moving], tables),
            "panel_p95_ms": p95([panel for _, panel in moves]),
            **_p95_of_each(["take_turn_p95_ms" if taps(turn) else "autocomplete_p95_ms" for turn in looking], looks),
            "worst_stall_ms": ms(watch.worst_lag(self.service.output[printed:])),
            "memory_mb": {name: round(one.megabytes) for name, one in after.items()},
        }

    async def flat_out(self, turns: Sequence[Turn]) -> dict[str, float]:
        """Send moves as fast as they are answered, and nothing else."""
        moving, began = iter(turns), time.monotonic()

        async def one_after_another() -> list[float]:
            return [(await self.players.move(turn))[0] for turn in moving]

        tables = [one for each in await asyncio.gather(*(one_after_another() for _ in range(AT_ONCE))) for one in each]
        return {"moves_a_second": round(len(turns) / (time.monotonic() - began), 1), "move_p95_ms": p95(tables)}

    async def command_cpu_ms(self, name: str, turns: Sequence[Turn], expected: str) -> float:
        """Return the cost of a slash command, sent in each of these channels. Every answer must hold `expected`."""
        before = await self.usage()
        for turn in turns:
            if expected not in (answer := await self.players.command(turn, name)):
                raise RuntimeError(f"/{name} answered: {answer}")
        return ms(((await self.usage())["both"].cpu_seconds - before["both"].cpu_seconds) / len(turns))


@asynccontextmanager
async def running(
    database: Path,
    games: Sequence[Turn],
    server: type[Players] = Players,
    default_limits: bool = False,
    release: Path | None = None,
    backs_up: bool = False,
) -> AsyncIterator[Bot]:
    """Run the bot, or the one in a checkout of the `release`, against a stand-in. Fail if it logs a fault.

    The daily backup begins a minute after a start, and would be charged to whatever was being timed then.
    """
    async with server.serving() as players:
        service = Service(players, database.parent)
        if release:
            service.root, service.program = release, RELEASE_PROGRAM
        if not backs_up:
            service.settings["TURNPOST_BACKUP_EVERY"] = "off"
        if default_limits:
            del service.settings["TURNPOST_REQUESTS_PER_MINUTE"]
        try:
            await service.start(WATCHED)
            await players.announce_servers(games)
            yield Bot(players, service)
        finally:
            await service.kill()
            if faults := [line for line in service.log.splitlines() if not HARMLESS.search(line)]:
                raise RuntimeError("The bot went wrong:\n" + "\n".join(faults[:40]))
