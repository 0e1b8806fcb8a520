"""What a front end's transport is given to deliver, and how delivery can fail."""

import logging
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import Protocol

from bot.referee.core import history
from bot.referee.core.match import Match
from games.interface import Line
from storage import announcements, meta, servers
from storage.announcements import Announcement
from storage.database import Session
from storage.games import Status
from storage.log import Entry
from storage.outbox import Notice, OutboxRow, Post

logger = logging.getLogger(__name__)

REMINDERS = (Notice.REMINDER, Notice.HALFWAY, Notice.CALL)

Commit = Callable[[], Awaitable[None]]
"""Stores the outcome of an attempt to send. It is called again if the database fails it."""


class TryLater(Exception):
    """A passing fault, such as an outage."""


class Undeliverable(Exception):
    """Trying this message again will not help. Its text says what would."""


class Unreachable(Undeliverable):
    """No message at all can get to this destination."""


@dataclass(frozen=True)
class Notification:
    """A notice, filled in from the game as it is at the time of sending."""

    destination: str
    kind: Notice
    nonce: str
    """The same on every attempt, so that a repeat is not posted twice."""
    match: Match
    now: int
    calls: tuple[int, ...]
    """The seats to notify."""
    concerns: tuple[int, ...]
    """The seats to name, including any that are not to be pinged."""
    narration: list[Line]
    edits: str | None
    """The message that this brings up to date, if there is one."""
    follows: str | None
    """The message that a new one takes over from, which should keep only the `earlier_narration`."""
    earlier_narration: list[Line]
    news: Announcement | None
    moderators: str | None
    """The moderators' role, if the server has named one."""

    @property
    def is_still_news(self) -> bool:
        """Whether it is still worth sending, as the game may have moved on since it was queued."""
        if self.kind in REMINDERS:
            return bool(self.calls) and not self.match.paused
        if self.kind in (Notice.TURN, Notice.UPDATE):
            return self.match.status in (Status.PLAYING, Status.FINISHED)
        return self.kind != Notice.CLOSED or self.match.status != Status.PLAYING


@dataclass(frozen=True)
class Digest:
    """One direct message, with a person's turns and notices from all their games."""

    account: str
    nonce: str
    turns: list[Match]
    notices: list[tuple[Match, str]]


class Transport(Protocol):
    """What a chat service must do for the dispatcher."""

    async def deliver(self, notification: Notification) -> str:
        """Send or edit a message and return its id, or raise TryLater or Undeliverable."""

    async def deliver_privately(self, digest: Digest) -> None:
        """Send a direct message, or raise as `deliver` does."""

    async def has_left(self, server: str, account: str) -> bool:
        """Return whether an account is known to have left a server."""


async def nonce_of(session: Session, queued: OutboxRow) -> str:
    """Return an id for a queued message that no other database shares."""
    return f"{await meta.get_value(session, 'instance')}-{queued.id}"


def still_pending(match: Match, queued: OutboxRow) -> list[int]:
    """Return the seats that a reminder or a private turn notice is for, without those that have moved since."""
    waits, present = match.clocks, [seat for seat in match.people if not match.seats[seat].gone]
    awaited = [seat for seat in queued.seats if seat in waits and seat in present]
    return [seat for seat in awaited if queued.kind == Notice.TURN or waits[seat].since < queued.due_at]


def _narrate(match: Match, entries: list[Entry]) -> list[Line]:
    try:
        return history.narrate(match, entries)
    except Exception:  # whose turn it is matters more
        logger.exception("Could not word what happened in game %d", match.id)
        return [Line("I could not put the last moves into words.")]


async def build_notification(
    session: Session, destination: str, queued: OutboxRow, match: Match, last: Post | None, tells_after: int, now: int
) -> Notification:
    """Fill in a queued notice from the game as it is now, narrating the log entries after `tells_after`."""
    if queued.kind in REMINDERS:
        calls = still_pending(match, queued)
    elif queued.kind == Notice.NEWS or match.status == Status.FINISHED:
        calls = [seat for seat in queued.seats if not match.is_resting(seat, now)]
    else:
        calls = [seat for seat in queued.seats if seat in match.clocks and seat in match.people]
    entries = [] if queued.announcement else await history.recent(session, match, last.tells_after if last else 0)
    edits = queued.kind in (Notice.LOBBY, Notice.UPDATE)
    return Notification(
        destination=destination,
        kind=queued.kind,
        nonce=await nonce_of(session, queued),
        match=match,
        now=now,
        calls=tuple(calls),
        concerns=queued.seats,
        narration=_narrate(match, [entry for entry in entries if entry.number > tells_after]),
        edits=last.message if last and edits else None,
        follows=last.message if last and not edits else None,
        earlier_narration=_narrate(match, [entry for entry in entries if entry.number <= tells_after]),
        news=await announcements.load(session, queued.announcement) if queued.announcement else None,
        moderators=(await servers.settings(session, match.table.server)).moderators if queued.announcement else None,
    )
