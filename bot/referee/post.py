"""Emptying the outbox: in order for each destination, at least once, and with none holding up another."""

import asyncio
import logging
from contextlib import nullcontext, suppress

from bot.referee.digests import send_digest
from bot.referee.letters import Courier, TryLater, Undeliverable, Unreachable, letter_for, still_owed
from bot.referee.mishaps import report_gone, set_trouble
from bot.referee.referee import Referee
from bot.referee.sitting import Sitting
from storage import games, outbox
from storage.database import StorageError
from storage.outbox import PRIVATE, Notice, Owed, Post

logger = logging.getLogger(__name__)

FIRST_RETRY = 5
LONGEST_RETRY = 15 * 60
FIRST_ACCOUNT = 20  # log entries; an imported game's first message need not retell it all
AT_ONCE = 16  # after an outage, this many destinations are served together


class PostOffice:
    def __init__(self, referee: Referee, courier: Courier) -> None:
        self._referee = referee
        self._courier = courier
        self._rounds: dict[str, asyncio.Task[None]] = {}
        self._woken: set[str] = set()
        self._catching_up = asyncio.Semaphore(AT_ONCE)

    def wake(self, destination: str, backlog: bool = False) -> None:
        self._woken.add(destination)
        if destination not in self._rounds:
            self._rounds[destination] = asyncio.create_task(self._round(destination, backlog))

    async def wake_all_due(self) -> None:
        async with self._referee.database.reading() as session:
            due = await outbox.destinations_due(session, self._referee.now())
        for destination in due:
            self.wake(destination, backlog=True)

    async def try_again(self, destination: str) -> None:
        """Something has happened that may have put its channel back within reach."""
        async with self._referee.database.reading() as session:
            if not await outbox.why_parked(session, destination):
                return
        async with self._referee.database.transaction() as session:
            await outbox.unpark(session, destination)
        self.wake(destination)

    async def trouble_at(self, destination: str) -> str | None:
        """Let sending finish, and say why anything there is stuck."""
        if task := self._rounds.get(destination):
            await asyncio.wait([task])
        async with self._referee.database.reading() as session:
            return await outbox.why_parked(session, destination)

    async def finish(self, seconds: float | None = None) -> None:
        """Wait for what is being sent. Whatever is cut short stays in the outbox."""
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                while self._rounds:  # one round can start another
                    await asyncio.wait(list(self._rounds.values()))
        if tasks := list(self._rounds.values()):
            for task in tasks:
                task.cancel()
            await asyncio.wait(tasks)

    async def _round(self, destination: str, backlog: bool) -> None:
        try:
            # A round begun by a live move does not queue.
            async with self._catching_up if backlog else nullcontext():
                while destination in self._woken:
                    self._woken.remove(destination)
                    while await self._send_next(destination):
                        pass
        except StorageError as error:
            logger.error("Sending to %s will resume later. %s", destination, error)
        finally:
            del self._rounds[destination]

    async def _send_next(self, destination: str) -> bool:
        database, now = self._referee.database, self._referee.now()
        async with database.reading() as session:
            owed = next(iter(await outbox.waiting(session, destination, 1)), None)
        if not owed or owed.due_at > now:
            return False
        try:
            if destination.startswith(PRIVATE):
                await send_digest(self._referee, self._courier, destination.removeprefix(PRIVATE), now)
            else:
                await self._send(destination, owed, now)
        except StorageError:
            raise
        except TryLater as error:
            logger.warning("Will try game %d's %s notice again: %s", owed.game, owed.kind, error)
            async with database.transaction() as session:
                await outbox.try_later(
                    session, owed, now + min(FIRST_RETRY * 2 ** min(owed.attempts, 10), LONGEST_RETRY)
                )
            if owed.kind == Notice.TURN:  # nobody's time may run out on a turn that they never heard of
                await set_trouble(self._referee, destination, "Discord is not taking my messages.", park=False)
        except Unreachable as error:
            logger.warning("Parked game %d's notices: %s", owed.game, error)
            await set_trouble(self._referee, destination, str(error))
        except Exception as error:
            known = isinstance(error, Undeliverable)
            reason = str(error) if known else "I could not write the table's message. This is a bug, and is logged."
            logger.warning("Parked game %d's %s notice: %s", owed.game, owed.kind, reason, exc_info=not known)
            async with database.transaction() as session:
                await outbox.park(session, owed, reason)
            if owed.kind == Notice.TURN:
                await set_trouble(self._referee, destination, reason, park=False)
        return True

    async def _report_leavers(self, owed: Owed) -> None:
        """Discord does not tell us who leaves, so we ask when somebody is slow."""
        sitting = await self._referee.sitting(owed.game)
        server = sitting.row.table.server
        for account in {one for seat in still_owed(sitting, owed) for one in sitting.row.seats[seat].accounts}:
            if server and await self._courier.has_left(server, account):
                await report_gone(self._referee, owed.game, account)

    async def _send(self, destination: str, owed: Owed, now: int) -> None:
        database = self._referee.database
        slot = owed.kind if owed.kind in (Notice.LOBBY, Notice.NEWS) else Notice.TURN
        if owed.kind == Notice.REMINDER:
            await self._report_leavers(owed)
        async with database.reading() as session:
            row = await games.load(session, owed.game)
            assert row
            last = await outbox.post(session, owed.game, destination, slot)
            first_after = max(0, row.entries - FIRST_ACCOUNT)
            # A hand-off tells what has happened since the last one was posted. Anything else carries that account on.
            tells_after, posted_after = (last.tells_after, last.posted_after) if last else (first_after, row.entries)
            if last and owed.kind == Notice.TURN:
                tells_after, posted_after = last.posted_after, row.entries
            letter = await letter_for(session, destination, owed, Sitting(row), last, tells_after, now)
        message = await self._courier.deliver(letter) if letter.is_still_news else None
        async with database.transaction() as session:
            await outbox.sent(session, owed)
            if message and slot != Notice.NEWS:
                await outbox.save_post(session, owed.game, destination, slot, Post(message, tells_after, posted_after))
        if message and row.trouble and slot != Notice.NEWS:
            await set_trouble(self._referee, destination, None)
