"""Deciding who gets a mail about a change, in the transaction that makes the change."""

from collections.abc import Collection, Iterable
from typing import Any

from bot.referee.core.match import Match
from bot.referee.core.pings import seats_that_acted
from bot.referee.core.update import MatchUpdate
from storage import mail_out, mailboxes
from storage.announcements import Announcement
from storage.database import Session
from storage.games import Status
from storage.mail_out import MailKind, person_as_payer

GATHER_FOR = 5 * 60
"""News that asks nothing of its reader waits this long for more, so that chat is not a mail a line."""


class MailQueue:
    """Adds mails to the outgoing queue. `bot.mail` writes and sends them later."""

    def __init__(self, session: Session, now: int) -> None:
        self._session = session
        self._now = now
        self.added = False

    async def add(
        self,
        mailbox: int,
        game: int,
        why: MailKind,
        content: dict[str, Any] | None = None,
        due_at: int = 0,
        payer: str | None = None,
    ) -> None:
        """Queue a mail. It counts against the quota of `payer`, who caused it, or else against its reader's."""
        await mail_out.add(self._session, mailbox, game, why, due_at or self._now, content, payer)
        self.added = True

    async def _add_for_seats(
        self, match: Match, seats: Iterable[int], why: MailKind, wait: int = 0, by: int | None = None, **content: Any
    ) -> None:
        """Queue one mail for each of these seats' mailboxes. `by` is the person who caused it, if anybody did."""
        for mailbox, seat in {box: seat for seat in seats if (box := match.seats[seat].mailbox)}.items():
            due_at = match.notification_settings(seat).reachable_at(self._now + wait)
            await self.add(mailbox, match.id, why, content, due_at, person_as_payer(by))

    async def after(self, update: MatchUpdate, handed_to: Collection[int]) -> None:
        """Queue the mails that follow an update, given the seats whose turn it now is."""
        match = update.match
        for seat in update.reassigned_seats:
            was = update.before.seats[seat].mailbox
            if was and all(one.mailbox != was for one in match.seats):
                await mailboxes.revoke(self._session, was, match.id)
                if match.seats[seat].person:
                    what = f"Somebody else has taken over your seat in {match.game.title}, game {match.id}."
                    await self.add(was, 0, MailKind.NEWS, {"what": what})
                elif {*update.before.seats[seat].accounts} & {*update.excluded}:
                    await self.removed(update.before, seat)
        everyone = [seat for seat in range(len(match.names)) if match.takes_mail(seat)]
        movers = (match.seats[entry.seat].person for entry in update.entries if entry.seat is not None)
        mover = next(movers, None)
        if match.status != Status.PLAYING:
            await self._add_for_seats(match, everyone, MailKind.TURN, by=mover)
            return
        moved = seats_that_acted(update.entries)
        changed = (seat for seat in everyone if update.before.decision_id(seat) != match.decision_id(seat))
        # A reply to their last mail would now be refused.
        outdated = (seat for seat in changed if seat in match.decisions and seat not in {*moved, *handed_to})
        await self._add_for_seats(match, outdated, MailKind.TURN, GATHER_FOR, by=mover)
        if handed_to:
            watching = {seat for seat in moved if not match.seats[seat].mail_only}
            called = (seat for seat in handed_to if seat in {*everyone} - watching)
            await self._add_for_seats(match, called, MailKind.TURN, by=mover)
            following = (
                seat for seat in everyone if match.notification_settings(seat).mail == "all" or seat == match.up_next
            )
            just_started = update.before.row.position is None
            await self._add_for_seats(match, everyone if just_started else following, MailKind.UPDATE, by=mover)

    async def lobby_changed(self, match: Match) -> None:
        """Mail a lobby's host about a change in it, or all its players by mail if it has closed."""
        seats = [at for at, seat in enumerate(match.seats) if seat.mail_only]
        if match.status == Status.LOBBY:
            seats = [at for at in seats if match.seats[at].person == match.row.host]
        await self._add_for_seats(match, seats, MailKind.UPDATE)

    async def removed(self, match: Match, seat: int) -> None:
        """Tell a player by mail that they were removed from this seat, and make the game's mails useless to them."""
        if mailbox := match.seats[seat].mailbox:
            await mailboxes.revoke(self._session, mailbox, match.id)
            what = f"You have been removed from {match.game.title}, game {match.id}."
            await self.add(mailbox, 0, MailKind.NEWS, {"what": what})

    async def remind(self, match: Match, seat: int) -> None:
        await self._add_for_seats(match, [seat], MailKind.REMINDER)

    async def announce(self, match: Match, item: Announcement, number: int, calls: Collection[int]) -> None:
        """Queue an announcement. Somebody who also reads the channel gets only those that call on them."""
        row, speaker = match.row, item.people[0].person if item.people else None
        called, others = [], []
        for at, seat in enumerate(row.seats):
            moderates = item.for_moderators and not row.table.destination and seat.person == row.host
            if (at in calls or moderates) and match.takes_mail(at):
                called.append(at)
            elif match.has_only_mail(at) and seat.person != speaker:
                others.append(at)
        await self._add_for_seats(match, called, MailKind.NEWS, by=speaker, news=number)
        await self._add_for_seats(match, others, MailKind.NEWS, GATHER_FOR, by=speaker, news=number)
