"""Doing what has fallen due. Due times are in the database, so a restart forgets nothing."""

import asyncio
import logging
from collections.abc import Callable
from datetime import UTC, datetime

from apscheduler.schedulers.asyncio import AsyncIOScheduler

from bot.referee.lobby import Lobbies
from bot.referee.overdue import attend_to
from bot.referee.pace import DAY
from bot.referee.post import PostOffice
from bot.referee.referee import Referee
from storage import awaited, games, notes, outbox
from storage.database import StorageError
from storage.games import Status

logger = logging.getLogger(__name__)

EVERY_SECONDS = 15
NOTE_EVERY = 5 * 60
BATCH = 100  # games per sweep, so that coming back from an outage is no flood


class Sweeper:
    def __init__(self, referee: Referee, post: PostOffice | None, every_seconds: float = EVERY_SECONDS) -> None:
        self._every = every_seconds
        self._referee = referee
        self._post = post
        self._scheduler = AsyncIOScheduler(timezone=UTC)
        self._sweeping = asyncio.Lock()
        self._noted_at: int | None = None
        self._swept_at: int | None = None
        self.cut_off: Callable[[], object] = lambda: False
        """Whether players cannot reach the bot, although it is running."""

    def start(self) -> None:
        """The first sweep is at once, for whatever fell due while the bot was down."""
        if self._scheduler.running:
            return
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
            await self._note_time(now)
            await self._allow_for_mail(now)
            if not self.cut_off():
                async with self._referee.database.reading() as session:
                    idle, slow = await games.expired(session, now, BATCH), await awaited.games_due(session, now, BATCH)
                for game in idle:
                    await self._expire(game, now)
                for game in slow:
                    await self._attend(game, now)
            if self._post:
                await self._post.wake_all_due()  # last, so that one person's reminders go out together
        except StorageError as error:
            logger.error("Reminders will resume later. %s", error)
            self._noted_at = None  # no move can be stored either, so this is an outage

    async def _note_time(self, now: int) -> None:
        """Nobody could move during an outage, so that time counts against no deadline and no lobby."""
        if self._noted_at is not None and now < self._noted_at + NOTE_EVERY:
            return
        async with self._referee.writing() as clerk:
            session = clerk.session
            last = int(await notes.note(session, "swept at") or now)
            if self.cut_off() or (self._noted_at is None and now > last + 2 * NOTE_EVERY):
                await awaited.allow_for_outage(session, last, now)
                await Lobbies(self._referee).allow_for_outage(clerk, now - last)
            await outbox.unpark_old(session, last, now)
            await notes.set_note(session, "swept at", str(now))
        self._noted_at = now

    async def _allow_for_mail(self, now: int) -> None:
        """While mail is down, the clocks of those who play by it stand still."""
        last, self._swept_at = self._swept_at or now, now
        if self._referee.mail_is_down():
            async with self._referee.database.transaction() as session:
                await awaited.allow_for_mail_outage(session, last, now)

    async def _expire(self, game: int, now: int) -> None:
        async with self._referee.holding(game) as sitting, self._referee.writing() as clerk:
            if sitting.row.expires_at is not None and sitting.row.expires_at <= now:
                await Lobbies(self._referee).close(clerk, sitting, Status.EXPIRED)

    async def _attend(self, game: int, now: int) -> None:
        try:
            await attend_to(self._referee, game)
        except StorageError:
            raise
        except Exception as error:  # one game's fault must not hold up the rest
            logger.error("Could not attend to game %d: %s. I will try again in a day.", game, type(error).__name__)
            async with self._referee.database.transaction() as session:
                await awaited.put_off(session, game, now + DAY)
