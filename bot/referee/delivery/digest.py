"""Sending a person all their private turn notices, reminders and notices as one direct message."""

from bot.referee.core.match import Match
from bot.referee.core.referee import Referee
from bot.referee.delivery.notification import Commit, Digest, Transport, Undeliverable, nonce_of, still_pending
from bot.referee.delivery.reachability import mark_unreachable
from bot.referee.queries import unread_notices
from bot.referee.users.profile import Profiles
from storage import outbox, people, seat_data, turn_clocks
from storage.outbox import Notice, OutboxRow
from storage.seat_data import SeatData

MOST_ROWS = 100
MOST_NOTICES = 4
CLOSED = (
    "I could not send you a direct message, so your turns and reminders now come in the channel. You can switch back."
)


async def send_digest(referee: Referee, transport: Transport, account: str, now: int) -> Commit:
    """Send what is due for this account, and return the step that records the outcome."""
    async with referee.database.reading() as session:
        waiting = await outbox.waiting(session, outbox.PRIVATE + account, MOST_ROWS)
        rows = [queued for queued in waiting if queued.due_at <= now]
        nonce = await nonce_of(session, rows[0]) if rows else ""
    reminders, notices = [], []
    for queued in rows:
        match = await referee.match(queued.game)
        seats = [seat for seat in queued.seats if account in match.seats[seat].accounts]
        if queued.kind == Notice.NOTICE:
            notices += [(match, text) for text in (await unread_notices(referee, match, seats)).values()]
        elif seats and still_pending(match, queued):
            if (server := match.table.server) and await transport.has_left(server, account):
                await mark_unreachable(referee, queued.game, account)
            else:
                reminders.append((match, queued))
    turns = [one for one in await Profiles(referee).turns(account) if _awaited_seats(one, account)] if reminders else []
    closed, reminds = False, any(queued.kind != Notice.TURN for _, queued in reminders)
    try:
        if turns or notices:
            await transport.deliver_privately(Digest(account, nonce, turns, notices[-MOST_NOTICES:]))
    except Undeliverable:
        closed = True

    async def record() -> None:
        async with referee.database.transaction() as session:
            for queued in rows:
                await outbox.delete(session, queued)
            # So that games out of step do not each bring their own reminder.
            for match in turns if reminds and not closed else ():
                for seat in _awaited_seats(match, account):
                    await turn_clocks.record_reminder(session, match.id, seat, now)
        if closed:
            await _fall_back(referee, account, reminders)

    return record


def _awaited_seats(match: Match, account: str) -> list[int]:
    held = match.seats
    return [seat for seat in match.clocks if account in held[seat].accounts and not held[seat].gone]


async def _fall_back(referee: Referee, account: str, reminders: list[tuple[Match, OutboxRow]]) -> None:
    """Switch this person's reminders to the channel for good, since Discord counts refused messages against us."""
    async with referee.transaction() as writer:
        if not (person := await people.known(writer.session, account)):
            return
        preferences, notification_settings = await people.settings(writer.session, account)
        await people.save_settings(writer.session, person, preferences, notification_settings | {"where": "channel"})
        for match, queued in reminders:
            await writer.enqueue(match, queued.kind, queued.seats)
            await seat_data.add(writer.session, match.id, queued.seats[0], SeatData.NOTICE, CLOSED)
    for match, _ in reminders:
        if destination := match.table.destination:
            referee.on_queued(destination)
