"""What a front end's courier is given to deliver, and how it can fail."""

import logging
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import Protocol

from bot.referee import history
from bot.referee.sitting import Sitting
from games.interface import Line
from storage import news, notes, servers
from storage.database import Session
from storage.games import Status
from storage.log import Entry
from storage.news import News
from storage.outbox import Notice, Owed, Post

logger = logging.getLogger(__name__)

REMINDERS = (Notice.REMINDER, Notice.HALFWAY, Notice.CALL)

Record = Callable[[], Awaitable[None]]
"""Stores what came of a try at sending. It is called again if the database fails it."""


class TryLater(Exception):
    """A passing fault, such as an outage."""


class Undeliverable(Exception):
    """Trying this message again will not help. Says what would."""


class Unreachable(Undeliverable):
    """Nor would any other message get there."""


@dataclass(frozen=True)
class Letter:
    """A notice, filled in from the game as it is at the time of sending."""

    destination: str
    kind: Notice
    nonce: str
    """The same on every try."""
    sitting: Sitting
    now: int
    calls: tuple[int, ...]
    """The seats to notify."""
    concerns: tuple[int, ...]
    """Those too, with any that are not to be disturbed."""
    account: list[Line]
    edits: str | None
    """The message that this brings up to date, if there is one."""
    follows: str | None
    """Or the one that it takes over from, which should keep only the `earlier_account`."""
    earlier_account: list[Line]
    news: News | None
    moderators: str | None
    """Their role, if the server has named one."""

    @property
    def is_still_news(self) -> bool:
        if self.kind in REMINDERS:
            return bool(self.calls) and not self.sitting.row.paused
        if self.kind in (Notice.TURN, Notice.UPDATE):
            return self.sitting.status in (Status.PLAYING, Status.FINISHED)
        return self.kind != Notice.CLOSED or self.sitting.status != Status.PLAYING


@dataclass(frozen=True)
class Digest:
    """All that one person is owed privately, across their games."""

    account: str
    nonce: str
    turns: list[Sitting]
    tidings: list[tuple[Sitting, str]]


class Courier(Protocol):
    async def deliver(self, letter: Letter) -> str:
        """Send or edit a message and return its id, or raise TryLater or Undeliverable."""

    async def deliver_privately(self, digest: Digest) -> None: ...

    async def has_left(self, server: str, account: str) -> bool:
        """False when it cannot tell."""


async def nonce_of(session: Session, owed: Owed) -> str:
    return f"{await notes.note(session, 'instance')}-{owed.id}"


def still_owed(sitting: Sitting, owed: Owed) -> list[int]:
    """The seats that a reminder is for, without those that have moved since."""
    waits, present = sitting.row.waits, [seat for seat in sitting.people if not sitting.row.seats[seat].gone]
    return [seat for seat in owed.seats if seat in waits and waits[seat].since < owed.due_at and seat in present]


def _account(sitting: Sitting, entries: list[Entry]) -> list[Line]:
    try:
        return history.account(sitting, entries)
    except Exception:  # whose turn it is matters more
        logger.exception("Could not word what happened in game %d", sitting.id)
        return [Line("I could not put the last moves into words.")]


async def letter_for(
    session: Session, destination: str, owed: Owed, sitting: Sitting, last: Post | None, tells_after: int, now: int
) -> Letter:
    if owed.kind in REMINDERS:
        calls = still_owed(sitting, owed)
    elif owed.kind == Notice.NEWS or sitting.status == Status.FINISHED:
        calls = [seat for seat in owed.seats if sitting.habits(seat).reachable_at(now) == now]
    else:
        calls = [seat for seat in owed.seats if seat in sitting.row.waits and seat in sitting.people]
    entries = [] if owed.news else await history.recent(session, sitting, last.tells_after if last else 0)
    edits = owed.kind in (Notice.LOBBY, Notice.UPDATE)
    return Letter(
        destination=destination,
        kind=owed.kind,
        nonce=await nonce_of(session, owed),
        sitting=sitting,
        now=now,
        calls=tuple(calls),
        concerns=owed.seats,
        account=_account(sitting, [entry for entry in entries if entry.number > tells_after]),
        edits=last.message if last and edits else None,
        follows=last.message if last and not edits else None,
        earlier_account=_account(sitting, [entry for entry in entries if entry.number <= tells_after]),
        news=await news.load(session, owed.news) if owed.news else None,
        moderators=(await servers.settings(session, sitting.row.table.server)).moderators if owed.news else None,
    )
