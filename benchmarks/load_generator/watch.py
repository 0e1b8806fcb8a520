"""Runs inside the measured bot, of this version or the release, and prints its event loop's lag."""

import asyncio
import time
from typing import Any

import discord

TICK = 0.01
TICKS_A_LINE = 20
MARK = "lag "


async def _watch() -> None:
    last = time.monotonic()
    while True:
        lag = 0.0
        for _ in range(TICKS_A_LINE):
            await asyncio.sleep(TICK)
            lag, last = max(lag, time.monotonic() - last - TICK), time.monotonic()
        print(f"{MARK}{lag:.4f}", flush=True)


def install() -> None:
    """Start watching when the bot logs in."""
    login, watching = discord.Client.login, []

    async def watched(client: Any, token: str) -> None:
        watching.append(asyncio.create_task(_watch()))
        await login(client, token)

    discord.Client.login = watched  # type: ignore[method-assign, assignment]


def worst_lag(output: str) -> float:
    """Return the longest stall that some of the bot's output reports, in seconds."""
    return max(float(line.removeprefix(MARK)) for line in output.splitlines() if line.startswith(MARK))
