"""Emptying the outbox: in order for each destination, at least once, and with none holding up another."""

import asyncio
import logging
from contextlib import nullcontext
from dataclasses import dataclass
from typing import Protocol

from bot.referee import history
from bot.referee.referee import Referee
from bot.referee.sitting import Sitting
from games.interface import Line
from storage import awaited, games, notes, outbox
from storage.awaited import Wait
from storage.database import Session, StorageError
from storage.games import Status
from storage.outbox import Notice, Owed, Post

logger = logging.getLogger(__name__)

FIRST_RETRY = 5
LONGEST_RETRY = 15 * 60
FIRST_ACCOUNT = 20  # log entries; an imported game's first message need not retell it all
AT_ONCE = 16  # after an outage, this many destinations are served together


class TryLater(Exception):
    """A passing fault, such as an outage."""


class Undeliverable(Exception):
    """Trying again will not help. Says what would."""


@dataclass(frozen=True)
class Letter:
    """A notice, filled in from the game as it is at the time of sending."""

    destination: str
    kind: Notice
    nonce: str
    """The same on every try."""
    sitting: Sitting
    calls: tuple[int, ...]
    """The seats to notify."""
    waits: dict[int, Wait]
    account: list[Line]
    edits: str | None
    """The message that this brings up to date, if there is one."""
    follows: str | None
    """Or the one that it takes over from, which should keep only the `earlier_account`."""
    earlier_account: list[Line]


class Courier(Protocol):
    async def deliver(self, letter: Letter) -> str:
        """Send or edit a message and return its id, or raise TryLater or Undeliverable."""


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

    async def trouble_at(self, destination: str) -> str | None:
        """Let sending finish, and say why anything there is stuck."""
        if task := self._rounds.get(destination):
            await asyncio.wait([task])
        async with self._referee.database.reading() as session:
            return await outbox.why_parked(session, destination)

    async def finish(self, seconds: float | None = None) -> None:
        """Wait for what is being sent. Whatever is cut short stays in the outbox."""
        if tasks := list(self._rounds.values()):
            await asyncio.wait(tasks, timeout=seconds)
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
            owed = await outbox.first(session, destination)
        if not owed or owed.due_at > now:
            return False
        try:
            await self._send(destination, owed)
        except StorageError:
            raise
        except TryLater as error:
            logger.warning("Will try game %d's %s notice again: %s", owed.game, owed.kind, error)
            async with database.transaction() as session:
                await outbox.try_later(
                    session, owed, now + min(FIRST_RETRY * 2 ** min(owed.attempts, 10), LONGEST_RETRY)
                )
        except Exception as error:
            known = isinstance(error, Undeliverable)
            reason = str(error) if known else "I could not write the table's message. This is a bug, and is logged."
            logger.warning("Parked game %d's %s notice: %s", owed.game, owed.kind, reason, exc_info=not known)
            async with database.transaction() as session:
                await outbox.park(session, owed, reason)
        return True

    async def _send(self, destination: str, owed: Owed) -> None:
        database = self._referee.database
        slot = Notice.LOBBY if owed.kind == Notice.LOBBY else Notice.TURN
        async with database.reading() as session:
            row = await games.load(session, owed.game)
            assert row
            last = await outbox.post(session, owed.game, destination, slot)
            first_after = max(0, row.entries - FIRST_ACCOUNT)
            # A hand-off tells what has happened since the last one was posted. Anything else carries that account on.
            tells_after, posted_after = (last.tells_after, last.posted_after) if last else (first_after, row.entries)
            if last and owed.kind == Notice.TURN:
                tells_after, posted_after = last.posted_after, row.entries
            letter = await _letter(session, destination, owed, Sitting(row), last, tells_after)
        message = await self._courier.deliver(letter) if _still_news(letter) else None
        async with database.transaction() as session:
            await outbox.sent(session, owed)
            if message:
                await outbox.save_post(session, owed.game, destination, slot, Post(message, tells_after, posted_after))


async def _letter(
    session: Session, destination: str, owed: Owed, sitting: Sitting, last: Post | None, tells_after: int
) -> Letter:
    waits = await awaited.in_game(session, owed.game)
    calls = tuple(seat for seat in owed.seats if seat in waits or sitting.status == Status.FINISHED)
    if owed.kind in (Notice.REMINDER, Notice.HALFWAY):
        calls = tuple(seat for seat in calls if seat in waits and waits[seat].since < owed.due_at)
    entries = await history.recent(session, sitting, last.tells_after if last else 0)
    edits = owed.kind in (Notice.LOBBY, Notice.UPDATE)
    return Letter(
        destination=destination,
        kind=owed.kind,
        nonce=f"{await notes.note(session, 'instance')}-{owed.id}",
        sitting=sitting,
        calls=calls,
        waits=waits,
        account=history.account(sitting, [entry for entry in entries if entry.number > tells_after]),
        edits=last.message if last and edits else None,
        follows=last.message if last and not edits else None,
        earlier_account=history.account(sitting, [entry for entry in entries if entry.number <= tells_after]),
    )


def _still_news(letter: Letter) -> bool:
    if letter.kind in (Notice.REMINDER, Notice.HALFWAY):
        return bool(letter.calls)
    if letter.kind in (Notice.TURN, Notice.UPDATE):
        return letter.sitting.status in (Status.PLAYING, Status.FINISHED)
    return True
