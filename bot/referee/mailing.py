"""Deciding who is owed a mail, in the transaction that gives cause for it."""

from collections.abc import Collection, Iterable, Iterator
from typing import Any

from bot.referee.run import Run
from bot.referee.sitting import Sitting
from storage import mail_out, mailboxes
from storage.database import Session
from storage.games import Status
from storage.log import Kind
from storage.mail_out import Why, person_as_payer
from storage.news import News

GATHER_FOR = 5 * 60
"""News that asks nothing of its reader waits this long for more, so that chat is not a mail a line."""


def _readers(sitting: Sitting, seats: Iterable[int]) -> Iterator[tuple[int, int]]:
    """Each mailbox once, with one of its seats."""
    return iter({box: seat for seat in seats if (box := sitting.row.seats[seat].mailbox)}.items())


class Mailing:
    def __init__(self, session: Session, now: int) -> None:
        self._session = session
        self._now = now
        self.owed = False

    async def add(
        self,
        mailbox: int,
        game: int,
        why: Why,
        content: dict[str, Any] | None = None,
        due_at: int = 0,
        payer: str | None = None,
    ) -> None:
        """It counts against the quota of `payer`, who gave cause for it, or else against its reader's."""
        await mail_out.add(self._session, mailbox, game, why, due_at or self._now, content, payer)
        self.owed = True

    async def _tell(
        self, sitting: Sitting, seats: Iterable[int], why: Why, wait: int = 0, by: int | None = None, **content: Any
    ) -> None:
        """`by` is the person who gave cause for it, if anybody did."""
        for mailbox, seat in _readers(sitting, seats):
            due_at = sitting.habits(seat).reachable_at(self._now + wait)
            await self.add(mailbox, sitting.id, why, content, due_at, person_as_payer(by))

    async def after(self, run: Run, handed_to: Collection[int]) -> None:
        sitting = run.now
        for seat in run.new_hands:
            was = run.before.row.seats[seat].mailbox
            if was and all(one.mailbox != was for one in sitting.row.seats):
                await mailboxes.revoke(self._session, was, sitting.id)
                if sitting.row.seats[seat].person:
                    what = f"Somebody else has taken over your seat in {sitting.game.title}, game {sitting.id}."
                    await self.add(was, 0, Why.NEWS, {"what": what})
        everyone = [seat for seat in range(len(sitting.names)) if sitting.takes_mail(seat)]
        movers = (sitting.row.seats[entry.seat].person for entry in run.entries if entry.seat is not None)
        mover = next(movers, None)
        if sitting.status != Status.PLAYING:
            await self._tell(sitting, everyone, Why.TURN, by=mover)
            return
        moved = {entry.seat for entry in run.entries if entry.kind in (Kind.MOVE, Kind.UNDO)}
        changed = (seat for seat in everyone if run.before.decision_id(seat) != sitting.decision_id(seat))
        # A reply to their last mail would now be refused.
        outdated = (seat for seat in changed if seat in sitting.decisions and seat not in {*moved, *handed_to})
        await self._tell(sitting, outdated, Why.TURN, GATHER_FOR, by=mover)
        if handed_to:
            watching = {seat for seat in moved if seat is not None and not sitting.row.seats[seat].mail_only}
            called = (seat for seat in handed_to if seat in {*everyone} - watching)
            await self._tell(sitting, called, Why.TURN, by=mover)
            following = (seat for seat in everyone if sitting.habits(seat).mail == "all" or seat == sitting.up_next)
            await self._tell(sitting, everyone if run.before.row.position is None else following, Why.UPDATE, by=mover)

    async def lobby_changed(self, sitting: Sitting) -> None:
        """Its host must know who has come, and everybody if it closes."""
        held = enumerate(sitting.row.seats)
        if sitting.status == Status.LOBBY:
            await self._tell(
                sitting, (at for at, s in held if s.mail_only and s.person == sitting.row.host), Why.UPDATE
            )
        else:
            await self._tell(sitting, (at for at, seat in held if seat.mail_only), Why.UPDATE)

    async def remind(self, sitting: Sitting, seat: int) -> None:
        await self._tell(sitting, [seat], Why.REMINDER)

    async def announce(self, sitting: Sitting, item: News, number: int, calls: Collection[int]) -> None:
        """Somebody who also reads the channel gets only what calls on them."""
        row, speaker = sitting.row, item.people[0].person if item.people else None
        called, others = [], []
        for at, seat in enumerate(row.seats):
            moderates = item.for_moderators and not row.table.destination and seat.person == row.host
            if (at in calls or moderates) and sitting.takes_mail(at):
                called.append(at)
            elif (seat.mail_only or not row.table.destination) and seat.person != speaker:
                others.append(at)
        await self._tell(sitting, called, Why.NEWS, by=speaker, news=number)
        await self._tell(sitting, others, Why.NEWS, GATHER_FOR, by=speaker, news=number)
