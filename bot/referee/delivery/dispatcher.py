"""Emptying the outbox: in order for each destination, at least once, and with none holding up another."""

import asyncio
import logging
from contextlib import suppress
from functools import partial
from itertools import islice

from bot.referee.core.referee import Referee
from bot.referee.core.request import outside_request
from bot.referee.delivery.digest import send_digest
from bot.referee.delivery.notification import (
    Commit,
    Transport,
    TryLater,
    Undeliverable,
    Unreachable,
    build_notification,
    still_pending,
)
from bot.referee.delivery.reachability import mark_unreachable, set_delivery_error
from storage import games, outbox
from storage.database import StorageError
from storage.outbox import PRIVATE, Notice, OutboxRow, Post

logger = logging.getLogger(__name__)

FIRST_RETRY = 5
LONGEST_RETRY = 15 * 60
FIRST_NARRATED = 20  # log entries; an imported game's first message need not retell it all
AT_ONCE = 16  # of a backlog's destinations, each second; Discord takes 50 requests in one
SLOW_AFTER = 5  # seconds that a backlog waits for slow destinations before it goes on beside them
STALLED_AFTER = 30  # seconds; discord.py sits out a 429 in silence, however long it is
MOST_WAITING = 100
NOT_GETTING_THROUGH = "Discord is not taking my messages to the table just now. I will keep trying."
BUG = "I could not write the table's message. This is a bug, and is logged."


async def _stalls(task: asyncio.Task[object]) -> bool:
    """Wait for a task, and return whether it is still running after `STALLED_AFTER`."""
    await asyncio.wait([task], timeout=STALLED_AFTER)
    return not task.done()


class OutboxDispatcher:
    """Sends what is in the outbox through a transport, with one task for each destination.

    A passing fault is retried after a growing delay. Any other parks the message until `try_again`.
    """

    def __init__(self, referee: Referee, transport: Transport) -> None:
        self._referee = referee
        self._transport = transport
        self._senders: dict[str, asyncio.Task[None]] = {}
        self._woken: set[str] = set()
        self._backlog: dict[str, None] = {}
        self._catching_up: asyncio.Task[None] | None = None
        # An attempt that the database could not note. Without this, a full disk would have it repeated at every sweep.
        self._unrecorded: dict[str, Commit] = {}
        self._stalled: set[str] = set()  # whose clocks were stopped while a message was on its way

    def wake(self, destination: str) -> None:
        """Start sending to a destination, unless that is under way."""
        self._woken.add(destination)
        if destination not in self._senders:
            self._senders[destination] = asyncio.create_task(self._drain(destination), context=outside_request())

    async def wake_all_due(self) -> None:
        """Start sending to every destination with something due, a batch at a time."""
        async with self._referee.database.reading() as session:
            due = await outbox.destinations_due(session, self._referee.now())
        self._backlog |= dict.fromkeys([*due, *self._unrecorded])
        if self._backlog and not self._catching_up:
            self._catching_up = asyncio.create_task(self._catch_up())

    async def _catch_up(self) -> None:
        """Work through the backlog in batches. A live move does not queue behind it."""
        try:
            while batch := list(islice(self._backlog, AT_ONCE)):
                idle = [destination for destination in batch if destination not in self._senders]
                for destination in batch:
                    del self._backlog[destination]
                    self.wake(destination)
                if self._backlog and idle:
                    senders = [self._senders[destination] for destination in idle]
                    await asyncio.gather(asyncio.sleep(1), asyncio.wait(senders, timeout=SLOW_AFTER))
        finally:
            self._catching_up = None

    async def try_again(self, destination: str) -> None:
        """Retry a destination's parked messages, since its channel may be within reach again."""
        async with self._referee.database.reading() as session:
            if not await outbox.why_parked(session, destination):
                return
        async with self._referee.database.transaction() as session:
            await outbox.unpark(session, destination)
        self.wake(destination)

    async def delivery_error_at(self, destination: str) -> str | None:
        """Let sending finish, and say why anything there is stuck."""
        if (task := self._senders.get(destination)) and await _stalls(task):
            return NOT_GETTING_THROUGH
        async with self._referee.database.reading() as session:
            retrying = any(queued.attempts for queued in await outbox.waiting(session, destination, 1))
            return await outbox.why_parked(session, destination) or (NOT_GETTING_THROUGH if retrying else None)

    def _tasks(self) -> list[asyncio.Task[None]]:
        return [*self._senders.values(), *filter(None, [self._catching_up])]

    async def finish(self, seconds: float | None = None) -> None:
        """Wait for what is being sent. Whatever is cut short stays in the outbox."""
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                while tasks := self._tasks():  # one sender can start another
                    await asyncio.wait(tasks)
        if tasks := self._tasks():
            for task in tasks:
                task.cancel()
            await asyncio.wait(tasks)

    async def _drain(self, destination: str) -> None:
        try:
            while destination in self._woken:
                self._woken.remove(destination)
                while await self._send_next(destination):
                    pass
        except StorageError as error:
            logger.error("Sending to %s will resume later. %s", destination, error)
        finally:
            del self._senders[destination]

    async def _send_next(self, destination: str) -> bool:
        """Send a destination's next message and record the outcome. Return False if none was due."""
        if destination not in self._unrecorded:
            now = self._referee.now()
            async with self._referee.database.reading() as session:
                queued = next(iter(await outbox.waiting(session, destination, 1)), None)
            if not queued or queued.due_at > now:
                return False
            self._unrecorded[destination] = await self._attempt_watched(destination, queued, now)
        await self._unrecorded[destination]()
        del self._unrecorded[destination]
        return True

    async def _attempt_watched(self, destination: str, queued: OutboxRow, now: int) -> Commit:
        """Attempt a message, and stop the table's clocks if that takes long."""
        attempt = asyncio.create_task(self._attempt(destination, queued, now))
        try:
            while await _stalls(attempt):
                self._stalled.add(destination)
                with suppress(StorageError):  # that stops every clock anyway
                    await self._stop_clocks(destination)
        finally:
            if attempt.cancel():
                await asyncio.wait([attempt])
        return attempt.result()

    async def _attempt(self, destination: str, queued: OutboxRow, now: int) -> Commit:
        try:
            if destination.startswith(PRIVATE):
                return await send_digest(self._referee, self._transport, destination.removeprefix(PRIVATE), now)
            return await self._send(destination, queued, now)
        except StorageError:
            raise
        except TryLater as error:
            logger.warning("Will try game %d's %s notice again: %s", queued.game, queued.kind, error)
            return partial(self._put_off, destination, queued)
        except Unreachable as error:
            logger.warning("Parked game %d's notices: %s", queued.game, error)
            return partial(set_delivery_error, self._referee, destination, str(error))
        except Exception as error:
            known = isinstance(error, Undeliverable)
            reason = str(error) if known else BUG
            logger.warning("Parked game %d's %s notice: %s", queued.game, queued.kind, reason, exc_info=not known)
            return partial(self._park, destination, queued, reason)

    async def _put_off(self, destination: str, queued: OutboxRow) -> None:
        delay = min(FIRST_RETRY * 2 ** min(queued.attempts, 10), LONGEST_RETRY)
        async with self._referee.database.transaction() as session:
            await outbox.try_later(session, queued, self._referee.now() + delay)
        await self._stop_clocks(destination)

    async def _stop_clocks(self, destination: str) -> None:
        """Stop a table's clocks if a held-up message asks something of it, so that nobody runs out of time unawares."""
        async with self._referee.database.reading() as session:
            held_up = await outbox.waiting(session, destination, MOST_WAITING)
        if any(one.seats or one.kind in (Notice.TURN, Notice.LOBBY) for one in held_up):
            await set_delivery_error(self._referee, destination, NOT_GETTING_THROUGH, park=False)

    async def _park(self, destination: str, queued: OutboxRow, reason: str) -> None:
        async with self._referee.database.transaction() as session:
            await outbox.park(session, queued, reason)
        if queued.kind == Notice.TURN:
            await set_delivery_error(self._referee, destination, reason, park=False)

    async def _report_leavers(self, queued: OutboxRow) -> None:
        """Check whether the players being reminded have left the server, since Discord does not tell us."""
        match = await self._referee.match(queued.game)
        server = match.table.server
        for account in {one for seat in still_pending(match, queued) for one in match.seats[seat].accounts}:
            if server and await self._transport.has_left(server, account):
                await mark_unreachable(self._referee, queued.game, account)

    async def _send(self, destination: str, queued: OutboxRow, now: int) -> Commit:
        database = self._referee.database
        slot = queued.kind if queued.kind in (Notice.LOBBY, Notice.NEWS) else Notice.TURN
        if queued.kind == Notice.REMINDER:
            await self._report_leavers(queued)
        async with database.reading() as session:
            row = await games.load(session, queued.game)
            assert row
            last = await outbox.post(session, queued.game, destination, slot)
            first_after = max(0, row.entries - FIRST_NARRATED)
            # A hand-off tells what has happened since the last one was posted. Anything else carries that story on.
            tells_after, posted_after = (last.tells_after, last.posted_after) if last else (first_after, row.entries)
            if last and queued.kind == Notice.TURN:
                tells_after, posted_after = last.posted_after, row.entries
            match = self._referee.match_of(row)
            notification = await build_notification(session, destination, queued, match, last, tells_after, now)
        message = await self._transport.deliver(notification) if notification.is_still_news else None

        async def record() -> None:
            async with database.transaction() as session:
                await outbox.delete(session, queued)
                if message and slot != Notice.NEWS:
                    posted = Post(message, tells_after, posted_after)
                    await outbox.save_post(session, queued.game, destination, slot, posted)
                held_up = row.delivery_error == NOT_GETTING_THROUGH or destination in self._stalled
                caught_up = held_up and not await outbox.anything_pending(session, destination)
            if caught_up or (message and (row.delivery_error or held_up) and slot != Notice.NEWS):
                await set_delivery_error(self._referee, destination, None)
                self._stalled.discard(destination)

        return record
