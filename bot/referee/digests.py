"""Sending one person all that they are owed privately, as one message."""

from bot.referee.letters import Courier, Digest, Record, Undeliverable, nonce_of, still_owed
from bot.referee.mishaps import report_gone
from bot.referee.personal import Personal
from bot.referee.referee import Referee
from bot.referee.sitting import Sitting
from storage import awaited, outbox, papers, people
from storage.outbox import Notice, Owed
from storage.papers import Paper

MOST_ROWS = 100
MOST_TIDINGS = 4
CLOSED = "I could not send you a direct message, so your reminders now come in the channel. /me can switch back."


async def send_digest(referee: Referee, courier: Courier, account: str, now: int) -> Record:
    async with referee.database.reading() as session:
        rows = [
            owed for owed in await outbox.waiting(session, outbox.PRIVATE + account, MOST_ROWS) if owed.due_at <= now
        ]
        nonce = await nonce_of(session, rows[0]) if rows else ""
    reminders, tidings = [], []
    for owed in rows:
        sitting = await referee.sitting(owed.game)
        seats = [seat for seat in owed.seats if account in sitting.row.seats[seat].accounts]
        if owed.kind == Notice.TIDING:
            async with referee.database.reading() as session:
                unread = await papers.of_seats(session, owed.game, seats, Paper.TIDING)
            tidings += [(sitting, text) for text in unread.values()]
        elif seats and still_owed(sitting, owed):
            if (server := sitting.row.table.server) and await courier.has_left(server, account):
                await report_gone(referee, owed.game, account)
            else:
                reminders.append((sitting, owed))
    turns = [one for one in await Personal(referee).turns(account) if _seats(one, account)] if reminders else []
    closed = False
    try:
        if turns or tidings:
            await courier.deliver_privately(Digest(account, nonce, turns, tidings[-MOST_TIDINGS:]))
    except Undeliverable:
        closed = True

    async def record() -> None:
        async with referee.database.transaction() as session:
            for owed in rows:
                await outbox.sent(session, owed)
            for sitting in () if closed else turns:  # so that games out of step do not each bring their own message
                for seat in _seats(sitting, account):
                    await awaited.note_reminded(session, sitting.id, seat, now)
        if closed:
            await _fall_back(referee, account, reminders)

    return record


def _seats(sitting: Sitting, account: str) -> list[int]:
    held = sitting.row.seats
    return [seat for seat in sitting.row.waits if account in held[seat].accounts and not held[seat].gone]


async def _fall_back(referee: Referee, account: str, reminders: list[tuple[Sitting, Owed]]) -> None:
    """For good, since Discord counts refused messages against the bot."""
    async with referee.writing() as clerk:
        if not (person := await people.known(clerk.session, account)):
            return
        preferences, habits = await people.settings(clerk.session, account)
        await people.save_settings(clerk.session, person, preferences, habits | {"where": "channel"})
        for sitting, owed in reminders:
            await clerk.owe(sitting, Notice.REMINDER, owed.seats)
            await papers.add(clerk.session, sitting.id, owed.seats[0], Paper.TIDING, CLOSED)
    for sitting, _ in reminders:
        if destination := sitting.row.table.destination:
            referee.on_owed(destination)
