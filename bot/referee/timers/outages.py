"""Noticing the time in which players could not reach their tables, and giving it back to them."""

import asyncio
import logging
from collections.abc import Callable

from bot.referee.timers.clocks import Clock
from storage import lost_time, mail_out, meta, outbox
from storage.database import Database, Session
from storage.lost_time import Down
from storage.outbox import Notice

logger = logging.getLogger(__name__)

NOTE_EVERY = 5 * 60
"""How often the time is stored, so that the next start knows when the bot was last running."""
SLACK = 60
"""How far off its time a check may be, in seconds, before that counts as sleep or a jump of the clock."""


class Outages:
    """Notices outages, and moves every timer on by their length.

    Time counts only if the bot saw it pass, with its database working and the table's front ends up.
    The sweeper checks at a known interval. Any longer gap is lost, whether to downtime, sleep or a jump of the clock.
    """

    def __init__(self, database: Database, clock: Clock) -> None:
        self._database = database
        self._clock = clock
        self._checking = asyncio.Lock()
        self._every: float | None = None
        self._what_is_down: Callable[[], Down] = lambda: Down.NOTHING
        self._checked_at: int | None = None
        self._noted_at = 0
        self.down = Down.NOTHING
        """As of the last check."""

    def watch(self, every: float, what_is_down: Callable[[], Down]) -> None:
        """Expect `check` to be called this often, in seconds. Until then, as in the terminal, no time is lost."""
        self._every, self._what_is_down, self._checked_at = every, what_is_down, None

    def storage_failed(self) -> None:
        """Note that the database failed, so that the next check counts the gap as downtime."""
        self._checked_at = None

    async def catch_up(self) -> None:
        """Check now if there has been a gap, since a player may move before the sweeper's next check."""
        if self._every is not None and not self._has_watched_until(int(self._clock())):
            await self.check()

    def _has_watched_until(self, now: int) -> bool:
        return self._checked_at is not None and -SLACK <= now - self._checked_at <= (self._every or 0) + SLACK

    async def check(self) -> None:
        """Give back whatever was lost since the last check. In ordinary running this touches no game."""
        async with self._checking:
            async with self._database.reading() as session:
                refused = Down.SOME_MAIL if await mail_out.games_held_up(session) else Down.NOTHING
            now, down = int(self._clock()), self._what_is_down() | refused
            watched = self._has_watched_until(now)
            if not watched or down or self.down or now >= self._noted_at + NOTE_EVERY:
                async with self._database.transaction() as session:
                    await self._record(session, now, down, watched)
                self._noted_at = now
            self._checked_at, self.down = now, down

    async def _record(self, session: Session, now: int, down: Down, watched: bool) -> None:
        noted = int(await meta.get_value(session, "swept at") or now)
        last, outdated = self._checked_at or noted, self.down & ~down
        if not watched and abs(now - last) > 2 * NOTE_EVERY:
            minutes = (now - last) // 60
            logger.info("No timer counts a gap of %+d minutes (downtime, sleep or a clock change).", minutes)
            outdated = Down.EVERYTHING
        if now > last:
            await lost_time.give_back(session, down if watched else Down.EVERYTHING, last, now)
        elif now < last and not watched:
            await lost_time.follow_clock_back(session, last, now, NOTE_EVERY)
        for game, destination in await lost_time.lobbies(session, outdated):  # each says when it closes
            await outbox.add(session, destination, game, Notice.LOBBY, (), now)
        await outbox.unpark_old(session, noted, now)
        await meta.set_value(session, "swept at", str(now))
