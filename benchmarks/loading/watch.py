"""Runs inside the measured bot, and prints its processor time, its memory and its event loop's lag. Linux only."""

import asyncio
import json
import re
import time
from pathlib import Path
from typing import NamedTuple

import bot.serve
from config.settings import Settings

TICK = 0.01
TICKS_A_READING = 25


class Reading(NamedTuple):
    at: float
    cpu: float
    megabytes: float
    peak_megabytes: float
    lag: float
    """The worst since the last reading."""


def _megabytes(name: str) -> float:
    [kibibytes] = re.findall(rf"{name}:\s*(\d+)", Path("/proc/self/status").read_text(encoding="utf-8"))
    return int(kibibytes) * 1024 / 1e6


async def _watch() -> None:
    last = time.monotonic()
    while True:
        lag = 0.0
        for _ in range(TICKS_A_READING):
            await asyncio.sleep(TICK)
            lag, last = max(lag, time.monotonic() - last - TICK), time.monotonic()
        print(json.dumps(Reading(last, time.process_time(), _megabytes("VmRSS"), _megabytes("VmHWM"), lag)), flush=True)


def install() -> None:
    serve = bot.serve.serve

    async def watched(settings: Settings) -> None:
        watching = asyncio.create_task(_watch())
        await serve(settings)
        watching.cancel()

    bot.serve.serve = watched


def readings(output: str) -> list[Reading]:
    return [Reading(*json.loads(line)) for line in output.splitlines() if line.startswith("[") and line.endswith("]")]
