"""Storing a change to a game, with its clocks and outgoing messages, in one transaction."""

from collections.abc import Collection, Iterable

from bot.referee.core.match import Match
from bot.referee.core.pings import who_to_ping
from bot.referee.core.update import MatchUpdate
from bot.referee.delivery.mail_queue import MailQueue
from bot.referee.past.results import record_results
from bot.referee.timers.schedule import TurnSchedule, clocks_after
from games.interface import EXPLAIN
from storage import announcements, exclusions, explained_rules, games, log, orders, outbox, seat_data, turn_clocks
from storage.announcements import Announcement, VoteCalled
from storage.database import Session
from storage.games import Status
from storage.mailboxes import MAIL
from storage.outbox import PRIVATE, Notice
from storage.seat_data import SeatData
from storage.turn_clocks import TurnClock


class MatchWriter:
    """Writes to games inside one transaction, and queues the messages that announce the changes."""

    def __init__(self, session: Session, now: int, usual_reminder: int) -> None:
        self.session = session
        self.now = now
        self.mail_queue = MailQueue(session, now)
        self._usual_reminder = usual_reminder

    async def store(self, update: MatchUpdate) -> None:
        """Save all of an update: its log entries, position, seats, orders, clocks and messages."""
        session, before, match = self.session, update.before, update.match
        pings = who_to_ping(
            before, match, update.entries, self.now, restart_clocks=update.restart_clocks, watching=update.watching
        )
        await self._mark_first_times(update)
        await log.append(session, match.id, update.entries, self.now)
        await games.save(session, match.row)
        if match.seats != before.seats:
            await games.save_seats(session, match.id, match.seats)
        if match.status != before.status and match.row.position:
            await record_results(session, match)
        for seat in update.reassigned_seats:
            await seat_data.clear_seat(session, match.id, seat)
        for account in update.excluded:
            await exclusions.remove(session, account, match.id, by_moderator=True)
        for account in update.readmitted:
            await exclusions.readmit(session, account, match.id, by_moderator=True)
        if update.orders != update.orders_before:
            await orders.replace(session, match.id, update.orders)
        for seat, text in update.notices:
            await self._notify_privately(match, seat, text)
        for item, calls in update.announcements:
            # The turn message pings those who are newly asked, so only a vote calls on them a second time.
            is_vote = isinstance(item.action, VoteCalled)
            await self.announce(match, item, calls if is_vote else set(calls) - set(pings.newly_asked))
        await self.retime(match, clocks_after(update, pings, await turn_clocks.in_game(session, match.id), self.now))
        if match.status != Status.PLAYING:
            await games.delete_working_data(session, match.id)
        await self.mail_queue.after(update, pings.handed_to)
        if match.status == Status.FINISHED:
            await self.enqueue(match, Notice.TURN, range(len(match.names)))
        elif match.status != Status.PLAYING:
            await self.enqueue(match, Notice.CLOSED)
        elif pings.handed_to:
            private = [seat for seat in pings.pinged if match.takes_direct_messages(seat)]
            await self.enqueue(match, Notice.TURN, set(pings.pinged) - set(private))
            for seat in private:
                await self.enqueue_privately(match, Notice.TURN, seat)
        elif update.entries or update.announcements:  # not for a new order alone, as the edit would give it away
            await self.enqueue(match, Notice.UPDATE)

    async def _mark_first_times(self, update: MatchUpdate) -> None:
        """Mark each new log event that brings up a rule for the first time for somebody at the table."""
        match = update.match
        for event in (event for entry in update.entries for event in entry.log_events):
            if rule := match.game.rule_to_explain(event):
                players = filter(None, (match.seats[seat].person for seat in match.people))
                if await explained_rules.add(self.session, players, rule):
                    event[EXPLAIN] = True

    def schedule(self, match: Match, clock: TurnClock) -> TurnSchedule:
        return TurnSchedule(match, clock, self._usual_reminder, self.now)

    async def retime(self, match: Match, clocks: Iterable[TurnClock] | None = None) -> None:
        """Store the clocks of a game's awaited seats with their next due times. By default, the stored ones."""
        if clocks is None:
            clocks = (await turn_clocks.in_game(self.session, match.id)).values()
        timed = [self.schedule(match, clock).retimed() for clock in clocks if clock.seat in match.decisions]
        await turn_clocks.replace(self.session, match.id, timed)

    async def enqueue(self, match: Match, notice: Notice, seats: Iterable[int] = ()) -> None:
        """Queue a notice for the table's channel, if it has one, pinging these seats."""
        if not (destination := match.table.destination):
            return
        if notice == Notice.TURN:
            await outbox.withdraw(self.session, destination, match.id, Notice.UPDATE)
        await outbox.add(self.session, destination, match.id, notice, seats, self.now)

    async def enqueue_privately(self, match: Match, notice: Notice, seat: int) -> None:
        """Queue a direct message for a seat's player, due when they can next be disturbed."""
        due = match.notification_settings(seat).reachable_at(self.now)
        for account in match.seats[seat].accounts:
            if not account.startswith(MAIL):
                await outbox.add(self.session, PRIVATE + account, match.id, notice, [seat], due)

    async def announce(self, match: Match, item: Announcement, calls: Collection[int] = ()) -> None:
        """Store an announcement and queue it for the table, pinging the seats in `calls`."""
        table = match.table
        number = await announcements.add(self.session, table.server, match.id, item, self.now)
        await self.mail_queue.announce(match, item, number, calls)
        if table.destination:
            await outbox.add(self.session, table.destination, match.id, Notice.NEWS, calls, self.now, number)

    async def _notify_privately(self, match: Match, seat: int, text: str) -> None:
        """Keep a private notice for a seat, and send it now if its player takes direct messages."""
        await seat_data.add(self.session, match.id, seat, SeatData.NOTICE, text)
        if match.notification_settings(seat).privately and match.notification_settings(seat).away_until <= self.now:
            await self.enqueue_privately(match, Notice.NOTICE, seat)
