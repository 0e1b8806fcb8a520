"""Runs inside the measured bot, and prints its event loop's lag. Linux only.

Processor time and memory are those of the bot and its drawing process together.
"""

import asyncio
import json
import os
import re
import time
from pathlib import Path
from typing import NamedTuple

import bot.ops.serve
from config.settings import Settings

OURSELVES = Path("/proc/self")
TICK = 0.01
TICKS_A_READING = 25


class Reading(NamedTuple):
    """The bot's processor time, memory and event-loop lag at one moment."""

    at: float
    cpu: float
    megabytes: float
    peak_megabytes: float
    lag: float
    """The worst since the last reading."""


def _render_processes() -> list[Path]:
    children = (child for thread in OURSELVES.glob("task/*/children") for child in _read(thread).split())
    return [Path("/proc", child) for child in children]


def _read(path: Path) -> str:
    try:
        return path.read_text(encoding="utf-8")
    except (FileNotFoundError, ProcessLookupError):  # a thread that has just ended
        return ""


def _reading(at: float, lag: float) -> Reading:
    children = _render_processes()
    ticks = sum(int(spent) for child in children for spent in _read(child / "stat").split()[13:15])
    statuses = "".join(_read(process / "status") for process in (OURSELVES, *children))
    now, peak = (sum(map(int, re.findall(rf"{name}:\s*(\d+)", statuses))) * 1024 / 1e6 for name in ("VmRSS", "VmHWM"))
    return Reading(at, time.process_time() + ticks / os.sysconf("SC_CLK_TCK"), now, peak, lag)


async def _watch() -> None:
    last = time.monotonic()
    while True:
        lag = 0.0
        for _ in range(TICKS_A_READING):
            await asyncio.sleep(TICK)
            lag, last = max(lag, time.monotonic() - last - TICK), time.monotonic()
        print(json.dumps(_reading(last, lag)), flush=True)


def install() -> None:
    """Make `turnpost run` print readings as it works."""
    serve = bot.ops.serve.serve

    async def watched(settings: Settings) -> None:
        watching = asyncio.create_task(_watch())
        await serve(settings)
        watching.cancel()

    bot.ops.serve.serve = watched


def readings(output: str) -> list[Reading]:
    return [Reading(*json.loads(line)) for line in output.splitlines() if line.startswith("[") and line.endswith("]")]
