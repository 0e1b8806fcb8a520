"""The system's two clocks, and running a job at intervals whatever happens to the date."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from datetime import UTC, datetime
from typing import Protocol

from apscheduler.job import Job
from apscheduler.schedulers.asyncio import AsyncIOScheduler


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
    """Runs a job at once and then at intervals, even if the date is set back."""

    def __init__(self, job: Callable[[], Awaitable[None]], seconds: float) -> None:
        self._job = job
        self._seconds = seconds
        self._scheduler = AsyncIOScheduler(timezone=UTC)
        self._running = asyncio.Lock()
        self._next_look: asyncio.TimerHandle | None = None

    def start(self) -> None:
        if self._scheduler.running:
            return
        scheduled = self._scheduler.add_job(
            self._run, "interval", seconds=self._seconds, next_run_time=datetime.now(UTC), misfire_grace_time=None
        )
        self._scheduler.start()
        self._keep_on_time(scheduled)

    async def stop(self) -> None:
        """Let a run in progress finish, since shutting the scheduler down would cancel it."""
        if next_look := self._next_look:
            self._next_look = None
            next_look.cancel()
            self._scheduler.pause()
            await asyncio.sleep(0)  # one may be queued and not yet begun
            async with self._running:
                self._scheduler.shutdown()

    async def _run(self) -> None:
        async with self._running:
            await self._job()

    def _keep_on_time(self, scheduled: Job) -> None:
        """APScheduler goes by the date, so it would wait for one that was set back to come round again."""
        now = datetime.now(UTC)
        if (scheduled.next_run_time - now).total_seconds() > self._seconds:
            scheduled.modify(next_run_time=now)
        self._next_look = asyncio.get_running_loop().call_later(self._seconds, self._keep_on_time, scheduled)
