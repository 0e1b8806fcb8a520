"""Deciding who is owed a mail, in the transaction that gives cause for it."""

from collections.abc import Collection, Iterable, Iterator
from typing import Any

from bot.referee.core.match import Match
from bot.referee.core.update import MatchUpdate
from storage import mail_out, mailboxes
from storage.announcements import Announcement
from storage.database import Session
from storage.games import Status
from storage.log import EntryKind
from storage.mail_out import MailKind, person_as_payer

GATHER_FOR = 5 * 60
"""News that asks nothing of its reader waits this long for more, so that chat is not a mail a line."""


def _readers(match: Match, seats: Iterable[int]) -> Iterator[tuple[int, int]]:
    """Each mailbox once, with one of its seats."""
    return iter({box: seat for seat in seats if (box := match.row.seats[seat].mailbox)}.items())


class MailQueue:
    def __init__(self, session: Session, now: int) -> None:
        self._session = session
        self._now = now
        self.owed = False

    async def add(
        self,
        mailbox: int,
        game: int,
        why: MailKind,
        content: dict[str, Any] | None = None,
        due_at: int = 0,
        payer: str | None = None,
    ) -> None:
        """It counts against the quota of `payer`, who gave cause for it, or else against its reader's."""
        await mail_out.add(self._session, mailbox, game, why, due_at or self._now, content, payer)
        self.owed = True

    async def _tell(
        self, match: Match, seats: Iterable[int], why: MailKind, wait: int = 0, by: int | None = None, **content: Any
    ) -> None:
        """`by` is the person who gave cause for it, if anybody did."""
        for mailbox, seat in _readers(match, seats):
            due_at = match.notification_settings(seat).reachable_at(self._now + wait)
            await self.add(mailbox, match.id, why, content, due_at, person_as_payer(by))

    async def after(self, update: MatchUpdate, handed_to: Collection[int]) -> None:
        match = update.match
        for seat in update.reassigned_seats:
            was = update.before.row.seats[seat].mailbox
            if was and all(one.mailbox != was for one in match.row.seats):
                await mailboxes.revoke(self._session, was, match.id)
                if match.row.seats[seat].person:
                    what = f"Somebody else has taken over your seat in {match.game.title}, game {match.id}."
                    await self.add(was, 0, MailKind.NEWS, {"what": what})
        everyone = [seat for seat in range(len(match.names)) if match.takes_mail(seat)]
        movers = (match.row.seats[entry.seat].person for entry in update.entries if entry.seat is not None)
        mover = next(movers, None)
        if match.status != Status.PLAYING:
            await self._tell(match, everyone, MailKind.TURN, by=mover)
            return
        moved = {entry.seat for entry in update.entries if entry.kind in (EntryKind.MOVE, EntryKind.UNDO)}
        changed = (seat for seat in everyone if update.before.decision_id(seat) != match.decision_id(seat))
        # A reply to their last mail would now be refused.
        outdated = (seat for seat in changed if seat in match.decisions and seat not in {*moved, *handed_to})
        await self._tell(match, outdated, MailKind.TURN, GATHER_FOR, by=mover)
        if handed_to:
            watching = {seat for seat in moved if seat is not None and not match.row.seats[seat].mail_only}
            called = (seat for seat in handed_to if seat in {*everyone} - watching)
            await self._tell(match, called, MailKind.TURN, by=mover)
            following = (
                seat for seat in everyone if match.notification_settings(seat).mail == "all" or seat == match.up_next
            )
            await self._tell(
                match, everyone if update.before.row.position is None else following, MailKind.UPDATE, by=mover
            )

    async def lobby_changed(self, match: Match) -> None:
        """Its host must know who has come, and everybody if it closes."""
        held = enumerate(match.row.seats)
        if match.status == Status.LOBBY:
            await self._tell(
                match, (at for at, s in held if s.mail_only and s.person == match.row.host), MailKind.UPDATE
            )
        else:
            await self._tell(match, (at for at, seat in held if seat.mail_only), MailKind.UPDATE)

    async def remind(self, match: Match, seat: int) -> None:
        await self._tell(match, [seat], MailKind.REMINDER)

    async def announce(self, match: Match, item: Announcement, number: int, calls: Collection[int]) -> None:
        """Somebody who also reads the channel gets only what calls on them."""
        row, speaker = match.row, item.people[0].person if item.people else None
        called, others = [], []
        for at, seat in enumerate(row.seats):
            moderates = item.for_moderators and not row.table.destination and seat.person == row.host
            if (at in calls or moderates) and match.takes_mail(at):
                called.append(at)
            elif (seat.mail_only or not row.table.destination) and seat.person != speaker:
                others.append(at)
        await self._tell(match, called, MailKind.NEWS, by=speaker, news=number)
        await self._tell(match, others, MailKind.NEWS, GATHER_FOR, by=speaker, news=number)
