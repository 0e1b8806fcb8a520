"""Doing what has fallen due. Due times are in the database, so a restart forgets nothing."""

import asyncio
import logging
from collections.abc import Callable

from bot.referee.core.referee import Referee
from bot.referee.delivery.dispatcher import OutboxDispatcher
from bot.referee.tables.lobby import Lobbies
from bot.referee.timers.clocks import Periodic
from bot.referee.timers.deadlines import process_due
from config.durations import DAY
from storage import games, turn_clocks
from storage.database import StorageError
from storage.games import Status
from storage.lost_time import Down

logger = logging.getLogger(__name__)

EVERY_SECONDS = 15
BATCH = 100  # games per sweep, so that coming back from an outage is no flood


class Sweeper:
    """Runs every few seconds to expire lobbies, process the games with something due, and retry the outbox."""

    def __init__(
        self, referee: Referee, dispatcher: OutboxDispatcher | None, every_seconds: float = EVERY_SECONDS
    ) -> None:
        self._referee = referee
        self._dispatcher = dispatcher
        self._periodic = Periodic(self.sweep, every_seconds)
        self._sweeping = asyncio.Lock()
        self.cut_off: Callable[[], object] = lambda: False
        """Whether Discord is out of reach, although the bot is running."""
        referee.outages.watch(every_seconds, self._what_is_down)

    def _what_is_down(self) -> Down:
        discord = Down.DISCORD if self.cut_off() else Down.NOTHING
        return discord | Down.MAIL if self._referee.mail_is_down() else discord

    def start(self) -> None:
        """Sweep at once, for whatever fell due while the bot was down, and then at intervals."""
        self._periodic.start()

    async def stop(self) -> None:
        """Stop sweeping, once any sweep in progress has finished."""
        await self._periodic.stop()

    async def sweep(self) -> None:
        async with self._sweeping:
            try:
                await self._do_what_is_due()
            except StorageError as error:
                logger.error("Reminders will resume later. %s", error)
                self._referee.outages.storage_failed()

    async def _do_what_is_due(self) -> None:
        now = self._referee.now()
        await self._referee.outages.check()
        async with self._referee.database.reading() as session:
            idle = await games.expired(session, now, BATCH)
            if Down.DISCORD in self._referee.outages.down:  # nobody else could be told anything
                slow = await turn_clocks.mail_games_due(session, now, BATCH)
            else:
                slow = await turn_clocks.games_due(session, now, BATCH)
        for game in idle:
            await self._expire(game)
        for game in slow:
            await self._process(game, now)
        if self._dispatcher:
            await self._dispatcher.wake_all_due()  # last, so that one person's reminders go out together

    async def _expire(self, game: int) -> None:
        async with self._referee.locked(game) as match, self._referee.transaction() as writer:
            if match.row.expires_at is not None and match.row.expires_at <= writer.now:
                await Lobbies(self._referee).close(writer, match, Status.EXPIRED)

    async def _process(self, game: int, now: int) -> None:
        try:
            await process_due(self._referee, game)
        except StorageError:
            raise
        except Exception as error:  # one game's fault must not hold up the rest
            logger.error("Game %d's timers failed with %s. I will try again in a day.", game, type(error).__name__)
            async with self._referee.database.transaction() as session:
                await turn_clocks.put_off(session, game, now + DAY)
