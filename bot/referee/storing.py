"""Storing all that a run did, in the caller's transaction: the log, the position, the waits and the notices."""

from collections.abc import Collection, Iterable
from dataclasses import replace

from bot.referee.mailing import Mailing
from bot.referee.run import Run
from bot.referee.sitting import Sitting
from bot.referee.timetable import Timetable
from storage import awaited, games, log, news, notes, orders, outbox, papers
from storage.awaited import Wait
from storage.database import Session
from storage.games import Status
from storage.log import Kind
from storage.mailboxes import MAIL
from storage.outbox import PRIVATE, Notice
from storage.papers import Paper


def _asked_afresh(run: Run) -> set[int]:
    """The seats whose proposal somebody else has amended, and whose players must be pinged again."""
    before, now = run.before.decisions, run.now
    amenders = {now.who(e.seat).person for e in run.entries if e.seat is not None and e.kind in (Kind.MOVE, Kind.UNDO)}
    return {
        seat
        for seat, decision in now.decisions.items()
        if decision.consent and seat in before and before[seat].key != decision.key
        if now.who(seat).person not in amenders
    }


class Clerk:
    def __init__(self, session: Session, now: int, usual_reminder: int) -> None:
        self.session = session
        self.now = now
        self.mailing = Mailing(session, now)
        self._usual_reminder = usual_reminder

    async def store(self, run: Run) -> None:
        session, before, sitting = self.session, run.before, run.now
        run.to_call |= _asked_afresh(run)
        await log.append(session, sitting.id, run.entries, self.now)
        await games.save(session, sitting.row)
        if sitting.row.seats != before.row.seats:
            await games.save_seats(session, sitting.id, sitting.row.seats)
        for seat in run.new_hands:
            await papers.clear_seat(session, sitting.id, seat)
        if run.orders != run.orders_before:
            await orders.replace(session, sitting.id, run.orders)
        for seat, text in run.tidings:
            await self._whisper(sitting, seat, text)
        for item, calls in run.news:
            await self.announce(
                sitting, item, calls if item.offer[:1] == ("vote",) else set(calls) - set(run.handed_to)
            )
        waits = await self.retime(sitting, self._waits_after(run, await awaited.in_game(session, sitting.id)))
        if sitting.status != Status.PLAYING:
            await notes.forget(session, sitting.id)
        handed_to = [] if sitting.row.paused else list(waits) if before.row.paused else run.handed_to
        await self.mailing.after(run, handed_to)
        if sitting.status == Status.FINISHED:
            await self.owe(sitting, Notice.TURN, range(len(sitting.names)))
        elif sitting.status != Status.PLAYING:
            await self.owe(sitting, Notice.CLOSED)
        elif handed_to:
            await self.owe(
                sitting, Notice.TURN, (s for s in handed_to if not waits[s].unpinged and s not in run.watching)
            )
        elif run.entries or run.news:  # an order that has not acted must not so much as touch the table's message
            await self.owe(sitting, Notice.UPDATE)

    def _waits_after(self, run: Run, waits: dict[int, Wait]) -> Iterable[Wait]:
        sitting, now, fresh = run.now, self.now, run.handed_to
        present = {entry.seat for entry in run.entries if entry.kind in (Kind.MOVE, Kind.UNDO)}
        moved = present | {entry.seat for entry in run.entries if entry.kind == Kind.PLANNED}
        for seat, decision in sitting.decisions.items():
            wait, unpinged = waits.get(seat), seat not in present and sitting.habits(seat).reachable_at(now) > now
            was = run.before.decisions.get(seat)
            if not wait or not was or seat in fresh:
                yield Wait(sitting.id, seat, now, unpinged=unpinged)
            elif (was.turn, was.lapses_to) != (decision.turn, decision.lapses_to):
                yield Wait(sitting.id, seat, now, halfway=True)
            elif run.before.row.paused and not sitting.row.paused:
                yield replace(wait, reminded_at=now, halfway=False, unpinged=unpinged)
            elif seat in moved and decision.lapses_to:
                yield Wait(sitting.id, seat, now, halfway=True)
            elif seat in moved:  # the clock runs on, or moving and undoing would put a deadline off for ever
                kept = Wait(sitting.id, seat, now, halfway=True, used=wait.used, runs_from=wait.runs_from)
                yield replace(kept, alarms=wait.alarms, overdue=wait.overdue)
            elif decision.consent and decision.key != was.key:  # another seat of the player who amended it
                yield Wait(sitting.id, seat, now, halfway=True)
            elif decision.lapses_to and decision.key != was.key:
                yield replace(wait, used=0, runs_from=now)
            else:
                yield wait

    def timetable(self, sitting: Sitting, wait: Wait) -> Timetable:
        return Timetable(sitting, wait, self._usual_reminder, self.now)

    async def retime(self, sitting: Sitting, waits: Iterable[Wait] | None = None) -> dict[int, Wait]:
        """By default, the waits as they are stored."""
        if waits is None:
            waits = (await awaited.in_game(self.session, sitting.id)).values()
        timed = {w.seat: self.timetable(sitting, w).retimed() for w in waits if w.seat in sitting.decisions}
        await awaited.replace(self.session, sitting.id, timed.values())
        return timed

    async def owe(self, sitting: Sitting, notice: Notice, seats: Iterable[int] = ()) -> None:
        if not (destination := sitting.row.table.destination):
            return
        if notice == Notice.TURN:
            await outbox.withdraw(self.session, destination, sitting.id, Notice.UPDATE)
        await outbox.add(self.session, destination, sitting.id, notice, seats, self.now)

    async def owe_privately(self, sitting: Sitting, notice: Notice, seat: int) -> None:
        due = sitting.habits(seat).reachable_at(self.now)
        for account in sitting.row.seats[seat].accounts:
            if not account.startswith(MAIL):
                await outbox.add(self.session, PRIVATE + account, sitting.id, notice, [seat], due)

    async def announce(self, sitting: Sitting, item: news.News, calls: Collection[int] = ()) -> None:
        table = sitting.row.table
        number = await news.add(self.session, table.server, sitting.id, item, self.now)
        await self.mailing.announce(sitting, item, number, calls)
        if table.destination:
            await outbox.add(self.session, table.destination, sitting.id, Notice.NEWS, calls, self.now, number)

    async def _whisper(self, sitting: Sitting, seat: int, text: str) -> None:
        await papers.add(self.session, sitting.id, seat, Paper.TIDING, text)
        if sitting.habits(seat).privately and sitting.habits(seat).away_until <= self.now:
            await self.owe_privately(sitting, Notice.TIDING, seat)
