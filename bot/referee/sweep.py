"""Doing what has fallen due. Due times are in the database, so a restart forgets nothing."""

import asyncio
import logging
from datetime import UTC, datetime

from apscheduler.schedulers.asyncio import AsyncIOScheduler

from bot.referee.lobby import Lobbies
from bot.referee.post import PostOffice
from bot.referee.referee import Referee
from bot.referee.waits import reminded
from storage import awaited, games
from storage.database import StorageError
from storage.games import Status
from storage.outbox import Notice

logger = logging.getLogger(__name__)

EVERY_SECONDS = 15
BATCH = 100  # games per sweep, so that coming back from an outage is no flood


class Sweeper:
    def __init__(self, referee: Referee, post: PostOffice, every_seconds: float = EVERY_SECONDS) -> None:
        self._every = every_seconds
        self._referee = referee
        self._post = post
        self._scheduler = AsyncIOScheduler(timezone=UTC)
        self._sweeping = asyncio.Lock()

    def start(self) -> None:
        """The first sweep is at once, for whatever fell due while the bot was down."""
        self._scheduler.add_job(
            self.sweep, "interval", seconds=self._every, next_run_time=datetime.now(UTC), misfire_grace_time=None
        )
        self._scheduler.start()

    async def stop(self) -> None:
        """Let a sweep in progress finish, since shutting the scheduler down would cancel it."""
        if self._scheduler.running:
            self._scheduler.pause()
            await asyncio.sleep(0)  # one may be queued and not yet begun
            async with self._sweeping:
                self._scheduler.shutdown()

    async def sweep(self) -> None:
        async with self._sweeping:
            await self._do_what_is_due(self._referee.now())

    async def _do_what_is_due(self, now: int) -> None:
        try:
            await self._post.wake_all_due()
            async with self._referee.database.reading() as session:
                idle, slow = await games.expired(session, now, BATCH), await awaited.games_due(session, now, BATCH)
            for game in idle:
                await self._expire(game, now)
            for game in slow:
                await self._remind(game, now)
        except StorageError as error:
            logger.error("Reminders will resume later. %s", error)

    async def _expire(self, game: int, now: int) -> None:
        async with self._referee.holding(game) as sitting, self._referee.database.transaction() as session:
            if sitting.row.expires_at is not None and sitting.row.expires_at <= now:
                await Lobbies(self._referee).close(session, sitting, Status.EXPIRED)

    async def _remind(self, game: int, now: int) -> None:
        referee = self._referee
        async with referee.holding(game) as sitting, referee.database.transaction() as session:
            waits = await awaited.in_game(session, game)
            calls: dict[Notice, list[int]] = {}
            for seat, wait in waits.items():
                if wait.remind_at is not None and wait.remind_at <= now:
                    waits[seat] = reminded(wait, now, referee.remind_after)
                    calls.setdefault(Notice.REMINDER if waits[seat].reminders else Notice.HALFWAY, []).append(seat)
            await awaited.replace(session, game, waits.values())
            for notice, seats in calls.items():
                await referee.owe(session, sitting, notice, seats)
