"""Storing all that a run did, in the caller's transaction: the log, the position, the waits and the notices."""

from collections.abc import Collection, Iterable
from dataclasses import replace

from bot.referee.core.match import Match
from bot.referee.core.update import MatchUpdate
from bot.referee.delivery.mail_queue import MailQueue
from bot.referee.timers.schedule import TurnSchedule
from storage import announcements, games, log, orders, outbox, seat_data, turn_clocks
from storage.database import Session
from storage.games import Status
from storage.log import EntryKind
from storage.mailboxes import MAIL
from storage.outbox import PRIVATE, Notice
from storage.seat_data import SeatData
from storage.turn_clocks import TurnClock


def _asked_afresh(update: MatchUpdate) -> set[int]:
    """The seats whose proposal somebody else has amended, and whose players must be pinged again."""
    before, now = update.before.decisions, update.match
    amenders = {
        now.who(e.seat).person
        for e in update.entries
        if e.seat is not None and e.kind in (EntryKind.MOVE, EntryKind.UNDO)
    }
    return {
        seat
        for seat, decision in now.decisions.items()
        if decision.consent and seat in before and before[seat].key != decision.key
        if now.who(seat).person not in amenders
    }


class MatchWriter:
    def __init__(self, session: Session, now: int, usual_reminder: int) -> None:
        self.session = session
        self.now = now
        self.mail_queue = MailQueue(session, now)
        self._usual_reminder = usual_reminder

    async def store(self, update: MatchUpdate) -> None:
        session, before, match = self.session, update.before, update.match
        update.seats_to_ping |= _asked_afresh(update)
        await log.append(session, match.id, update.entries, self.now)
        await games.save(session, match.row)
        if match.row.seats != before.row.seats:
            await games.save_seats(session, match.id, match.row.seats)
        for seat in update.reassigned_seats:
            await seat_data.clear_seat(session, match.id, seat)
        if update.orders != update.orders_before:
            await orders.replace(session, match.id, update.orders)
        for seat, text in update.notices:
            await self._notify_privately(match, seat, text)
        for item, calls in update.news:
            await self.announce(
                match,
                item,
                calls if isinstance(item.action, announcements.VoteCalled) else set(calls) - set(update.handed_to),
            )
        waits = await self.retime(match, self._waits_after(update, await turn_clocks.in_game(session, match.id)))
        if match.status != Status.PLAYING:
            await games.delete_working_data(session, match.id)
        handed_to = [] if match.row.paused else list(waits) if before.row.paused else update.handed_to
        await self.mail_queue.after(update, handed_to)
        if match.status == Status.FINISHED:
            await self.enqueue(match, Notice.TURN, range(len(match.names)))
        elif match.status != Status.PLAYING:
            await self.enqueue(match, Notice.CLOSED)
        elif handed_to:
            await self.enqueue(
                match, Notice.TURN, (s for s in handed_to if not waits[s].unpinged and s not in update.watching)
            )
        elif update.entries or update.news:  # an order that has not acted must not so much as touch the table's message
            await self.enqueue(match, Notice.UPDATE)

    def _waits_after(self, update: MatchUpdate, waits: dict[int, TurnClock]) -> Iterable[TurnClock]:
        match, now, fresh = update.match, self.now, update.handed_to
        present = {entry.seat for entry in update.entries if entry.kind in (EntryKind.MOVE, EntryKind.UNDO)}
        moved = present | {entry.seat for entry in update.entries if entry.kind == EntryKind.PLANNED}
        for seat, decision in match.decisions.items():
            wait, unpinged = (
                waits.get(seat),
                seat not in present and match.notification_settings(seat).reachable_at(now) > now,
            )
            was = update.before.decisions.get(seat)
            if not wait or not was or seat in fresh:
                yield TurnClock(match.id, seat, now, unpinged=unpinged)
            elif (was.turn, was.lapses_to) != (decision.turn, decision.lapses_to):
                yield TurnClock(match.id, seat, now, halfway=True)
            elif update.before.row.paused and not match.row.paused:
                yield replace(wait, reminded_at=now, halfway=False, unpinged=unpinged)
            elif seat in moved and decision.lapses_to:
                yield TurnClock(match.id, seat, now, halfway=True)
            elif seat in moved:  # the clock runs on, or moving and undoing would put a deadline off for ever
                kept = TurnClock(match.id, seat, now, halfway=True, used=wait.used, runs_from=wait.runs_from)
                yield replace(kept, alarms=wait.alarms, overdue=wait.overdue)
            elif decision.consent and decision.key != was.key:  # another seat of the player who amended it
                yield TurnClock(match.id, seat, now, halfway=True)
            elif decision.lapses_to and decision.key != was.key:
                yield replace(wait, used=0, runs_from=now)
            else:
                yield wait

    def timetable(self, match: Match, wait: TurnClock) -> TurnSchedule:
        return TurnSchedule(match, wait, self._usual_reminder, self.now)

    async def retime(self, match: Match, waits: Iterable[TurnClock] | None = None) -> dict[int, TurnClock]:
        """By default, the waits as they are stored."""
        if waits is None:
            waits = (await turn_clocks.in_game(self.session, match.id)).values()
        timed = {w.seat: self.timetable(match, w).retimed() for w in waits if w.seat in match.decisions}
        await turn_clocks.replace(self.session, match.id, timed.values())
        return timed

    async def enqueue(self, match: Match, notice: Notice, seats: Iterable[int] = ()) -> None:
        if not (destination := match.row.table.destination):
            return
        if notice == Notice.TURN:
            await outbox.withdraw(self.session, destination, match.id, Notice.UPDATE)
        await outbox.add(self.session, destination, match.id, notice, seats, self.now)

    async def enqueue_privately(self, match: Match, notice: Notice, seat: int) -> None:
        due = match.notification_settings(seat).reachable_at(self.now)
        for account in match.row.seats[seat].accounts:
            if not account.startswith(MAIL):
                await outbox.add(self.session, PRIVATE + account, match.id, notice, [seat], due)

    async def announce(self, match: Match, item: announcements.Announcement, calls: Collection[int] = ()) -> None:
        table = match.row.table
        number = await announcements.add(self.session, table.server, match.id, item, self.now)
        await self.mail_queue.announce(match, item, number, calls)
        if table.destination:
            await outbox.add(self.session, table.destination, match.id, Notice.NEWS, calls, self.now, number)

    async def _notify_privately(self, match: Match, seat: int, text: str) -> None:
        await seat_data.add(self.session, match.id, seat, SeatData.NOTICE, text)
        if match.notification_settings(seat).privately and match.notification_settings(seat).away_until <= self.now:
            await self.enqueue_privately(match, Notice.NOTICE, seat)
