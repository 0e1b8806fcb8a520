"""What a running bot does for itself: backing up when that is due, and reporting its health."""

import asyncio
import logging
import threading
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from functools import partial

from bot.ops import health
from bot.referee.core.referee import Referee
from bot.referee.timers.outages import NOTE_EVERY
from config.durations import HOUR
from renderer.memory import release_free_memory
from storage import meta
from storage.backups import BackupFolder
from storage.database import StorageError

logger = logging.getLogger(__name__)

LOOK_SECONDS = 60
RELEASE_SECONDS = 15
NOT_SWEEPING = "Reminders have stopped, probably because the database cannot be written to. See the log."

HealthCheck = Callable[[], str]
"""Returns what is wrong with a front end, or "" if nothing is."""


class Maintenance:
    """The background tasks that report health, make backups, empty the write-ahead file and release memory."""

    def __init__(self, referee: Referee, health_checks: Sequence[HealthCheck] = ()) -> None:
        self._referee = referee
        self._health_checks = health_checks
        self._folder = BackupFolder(referee.settings.database, referee.settings.backups)
        self._started_at = self._emptied_at = referee.now()
        self._failed_at, self._failure = 0, ""
        self._stopping = asyncio.Event()
        self._give_up = threading.Event()
        self._tasks: list[asyncio.Task[None]] = []

    async def start(self) -> None:
        await self.beat()
        health.tell_systemd("READY=1")
        release = partial(asyncio.to_thread, release_free_memory)
        rounds = ((self.beat, health.BEAT_SECONDS), (self.run_tasks, LOOK_SECONDS), (release, RELEASE_SECONDS))
        self._tasks = [asyncio.create_task(self._repeat(*one)) for one in rounds]

    async def stop(self) -> None:
        """Stop the tasks. A backup in progress is dropped, and made after the next start."""
        health.tell_systemd("STOPPING=1")
        self._stopping.set()
        self._give_up.set()
        await asyncio.gather(*self._tasks)
        health.withdraw(self._folder.database)

    async def _repeat(self, job: Callable[[], Awaitable[None]], seconds: float) -> None:
        """Repeat a job by the monotonic clock, so that a change of the time cannot alarm a watchdog."""
        while True:
            with suppress(TimeoutError):
                async with asyncio.timeout(seconds):
                    await self._stopping.wait()
                return
            try:
                await job()
            except StorageError as error:
                logger.error("%s", error)
            except Exception:
                logger.exception("A maintenance task failed, and will be tried again")

    async def beat(self) -> None:
        """Report health. It needs the database and a thread, so it falls silent if either is stuck."""
        problems, now = [self._failure, *(check() for check in self._health_checks)], self._referee.now()
        try:
            async with self._referee.database.reading() as session:
                swept_at = int(await meta.get_value(session, "swept at") or 0)
            if now > max(swept_at, self._started_at) + 2 * NOTE_EVERY:
                problems.append(NOT_SWEEPING)
        except StorageError as error:
            problems.append(str(error))
        await asyncio.to_thread(health.report, self._folder.database, now, list(filter(None, problems)))
        health.tell_systemd("WATCHDOG=1")  # whatever the problems, as restarting would mend none of them

    async def run_tasks(self) -> None:
        """Back up and empty the write-ahead file, if either is due."""
        now = self._referee.now()
        if not 0 <= now - self._failed_at < HOUR:
            await asyncio.to_thread(self._back_up_if_due, now)
        if not 0 <= now - self._emptied_at < HOUR:
            self._emptied_at = now
            await self._referee.database.empty_journal()

    def _back_up_if_due(self, now: int) -> None:
        settings = self._referee.settings
        if not settings.backup_every:
            return
        try:
            if not any(0 <= now - made < settings.backup_every.total_seconds() for made, _ in self._folder.backups()):
                logger.info("Backed up to %s.", self._folder.add(now, settings.backups_kept, self._give_up.is_set))
            self._failure = ""
        except StorageError as error:
            if not self._give_up.is_set():
                self._failed_at, self._failure = now, f"The last backup failed. {error}"
                logger.error("%s I will try again in an hour.", self._failure)
