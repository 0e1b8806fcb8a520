"""The system's two clocks, and running a job at intervals whatever happens to the date."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Protocol

logger = logging.getLogger(__name__)


class Clock(Protocol):
    """The source of time, which tests replace."""

    def __call__(self) -> float:
        """Unix time, which can jump either way."""

    def monotonic(self) -> float:
        """Seconds that never go back, for rate limits and retries. They mean nothing after a restart."""


class SystemClock:
    """The computer's own time."""

    def __call__(self) -> float:
        return time.time()

    def monotonic(self) -> float:
        return time.monotonic()


SYSTEM_CLOCK = SystemClock()


class Periodic:
    """Runs a job at once and then at intervals. It waits by the monotonic clock, which no change of date moves."""

    def __init__(self, job: Callable[[], Awaitable[None]], seconds: float) -> None:
        self._job = job
        self._seconds = seconds
        self._stopping = asyncio.Event()
        self._task: asyncio.Task[None] | None = None

    def start(self) -> None:
        self._task = self._task or asyncio.create_task(self._repeat())

    async def stop(self) -> None:
        """Let a run in progress finish, and start no other."""
        if self._task:
            self._stopping.set()
            await self._task

    async def _repeat(self) -> None:
        while not self._stopping.is_set():
            try:
                await self._job()
            except Exception:
                logger.exception("A periodic job failed, and will be run again")
            with suppress(TimeoutError):
                async with asyncio.timeout(self._seconds):
                    await self._stopping.wait()
