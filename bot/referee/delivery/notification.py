"""What a front end's courier is given to deliver, and how it can fail."""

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
"""Stores what came of a try at sending. It is called again if the database fails it."""


class TryLater(Exception):
    """A passing fault, such as an outage."""


class Undeliverable(Exception):
    """Trying this message again will not help. Says what would."""


class Unreachable(Undeliverable):
    """Nor would any other message get there."""


@dataclass(frozen=True)
class Notification:
    """A notice, filled in from the game as it is at the time of sending."""

    destination: str
    kind: Notice
    nonce: str
    """The same on every try."""
    match: Match
    now: int
    calls: tuple[int, ...]
    """The seats to notify."""
    concerns: tuple[int, ...]
    """Those too, with any that are not to be disturbed."""
    narration: list[Line]
    edits: str | None
    """The message that this brings up to date, if there is one."""
    follows: str | None
    """Or the one that it takes over from, which should keep only the `earlier_narration`."""
    earlier_narration: list[Line]
    news: Announcement | None
    moderators: str | None
    """Their role, if the server has named one."""

    @property
    def is_still_news(self) -> bool:
        if self.kind in REMINDERS:
            return bool(self.calls) and not self.match.row.paused
        if self.kind in (Notice.TURN, Notice.UPDATE):
            return self.match.status in (Status.PLAYING, Status.FINISHED)
        return self.kind != Notice.CLOSED or self.match.status != Status.PLAYING


@dataclass(frozen=True)
class Digest:
    """All that one person is owed privately, across their games."""

    account: str
    nonce: str
    turns: list[Match]
    notices: list[tuple[Match, str]]


class Transport(Protocol):
    async def deliver(self, notification: Notification) -> str:
        """Send or edit a message and return its id, or raise TryLater or Undeliverable."""

    async def deliver_privately(self, digest: Digest) -> None: ...

    async def has_left(self, server: str, account: str) -> bool:
        """False when it cannot tell."""


async def nonce_of(session: Session, owed: OutboxRow) -> str:
    return f"{await meta.get_value(session, 'instance')}-{owed.id}"


def still_pending(match: Match, owed: OutboxRow) -> list[int]:
    """The seats that a reminder is for, without those that have moved since."""
    waits, present = match.row.waits, [seat for seat in match.people if not match.row.seats[seat].gone]
    return [seat for seat in owed.seats if seat in waits and waits[seat].since < owed.due_at and seat in present]


def _narrate(match: Match, entries: list[Entry]) -> list[Line]:
    try:
        return history.narrate(match, entries)
    except Exception:  # whose turn it is matters more
        logger.exception("Could not word what happened in game %d", match.id)
        return [Line("I could not put the last moves into words.")]


async def build_notification(
    session: Session, destination: str, owed: OutboxRow, match: Match, last: Post | None, tells_after: int, now: int
) -> Notification:
    if owed.kind in REMINDERS:
        calls = still_pending(match, owed)
    elif owed.kind == Notice.NEWS or match.status == Status.FINISHED:
        calls = [seat for seat in owed.seats if match.notification_settings(seat).reachable_at(now) == now]
    else:
        calls = [seat for seat in owed.seats if seat in match.row.waits and seat in match.people]
    entries = [] if owed.news else await history.recent(session, match, last.tells_after if last else 0)
    edits = owed.kind in (Notice.LOBBY, Notice.UPDATE)
    return Notification(
        destination=destination,
        kind=owed.kind,
        nonce=await nonce_of(session, owed),
        match=match,
        now=now,
        calls=tuple(calls),
        concerns=owed.seats,
        narration=_narrate(match, [entry for entry in entries if entry.number > tells_after]),
        edits=last.message if last and edits else None,
        follows=last.message if last and not edits else None,
        earlier_narration=_narrate(match, [entry for entry in entries if entry.number <= tells_after]),
        news=await announcements.load(session, owed.news) if owed.news else None,
        moderators=(await servers.settings(session, match.row.table.server)).moderators if owed.news else None,
    )
