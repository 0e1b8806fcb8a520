"""Sending what is owed: the most urgent first, within the day's quota, and at least once."""

import asyncio
import hashlib
import logging
from collections.abc import Sequence

from bot.mail import smtp
from bot.mail.codes import new_secret
from bot.mail.composing import GameMail, personal_mail
from bot.mail.draft import Draft, Envelope, laid_out
from bot.mail.strangers import note_bounce
from bot.mail.trouble import NotYet, Refused, Rejected, ServerTrouble, WillNotRelay
from bot.referee.pace import DAY, HOUR
from bot.referee.referee import Referee
from config.mail import MailSettings
from storage import mail_out, mailboxes, papers
from storage.database import StorageError
from storage.mail_out import OwedMail, Sent, Why
from storage.mailboxes import Mailbox

logger = logging.getLogger(__name__)

SHARES = {
    Why.TURN: 1,
    Why.ANSWER: 0.9,
    Why.INVITATION: 0.8,
    Why.NEWS: 0.8,
    Why.UPDATE: 0.7,
    Why.REMINDER: 0.7,
    Why.CHECK: 0.5,
}
"""How much of the quota may have been spent for a mail of each kind still to go."""
FIRST_RETRY = 60
MOST_ATTEMPTS = 12
"""For one recipient, which is about three days."""


class Sender:
    def __init__(self, referee: Referee, settings: MailSettings) -> None:
        self._referee = referee
        self._settings = settings
        self._failures = 0
        self._not_before = 0
        self.complaint = ""

    async def send_next(self) -> bool:
        """False if nothing can go now."""
        database, now = self._referee.database, self._referee.now()
        if now < self._not_before:
            return False
        async with database.reading() as session:
            spent = await mail_out.count_sent(session, now - DAY)
            rows = await mail_out.next_mail(
                session, now, (why for why in Why if spent < SHARES[why] * self._settings.per_day)
            )
            mailbox = await mailboxes.load(session, rows[0].mailbox) if rows else None
        if not mailbox:
            return False
        try:
            await self._send(mailbox, rows)
        except ServerTrouble as trouble:
            if isinstance(trouble, WillNotRelay):  # other mail must get its chance
                await self._failed(mailbox, rows, trouble, now)
            self._failures, self.complaint = self._failures + 1, str(trouble)
            self._not_before = now + min(FIRST_RETRY * 2 ** min(self._failures - 1, 10), HOUR // 4)
            logger.warning("Mail is waiting to be sent. %s", trouble)
            return False
        except StorageError:
            raise
        except Exception as error:
            await self._failed(mailbox, rows, error, now)
        return True

    async def _failed(self, mailbox: Mailbox, rows: list[OwedMail], error: Exception, now: int) -> None:
        known, attempts = isinstance(error, NotYet | Refused | Rejected | WillNotRelay), rows[0].attempts
        log = logger.warning if known else logger.error
        log("A mail about game %d did not go: %s", rows[0].game, type(error).__name__, exc_info=not known)
        final = isinstance(error, Refused | Rejected) or (attempts >= MOST_ATTEMPTS and not self._failures)
        if final:
            await note_bounce(self._referee, mailbox)
        async with self._referee.database.transaction() as session:
            if final:
                await mail_out.remove(session, rows)
            else:
                await mail_out.try_later(
                    session, rows[0], now + min(2 * FIRST_RETRY * 2 ** min(attempts, 10), 12 * HOUR)
                )

    async def _send(self, mailbox: Mailbox, rows: list[OwedMail]) -> None:
        database, game, wanted = self._referee.database, rows[0].game, _wanted(mailbox, rows)
        draft, parent, tidings = await self._written(mailbox, wanted) if wanted else (None, "", [])
        number = rows[-1].id
        if draft:
            async with database.transaction() as session:
                secret = await mailboxes.secret_for(session, mailbox.id, game, new_secret())
                # The same on every try, and known to nobody else, so that a bounce cannot be made up.
                unique = hashlib.sha256(f"{secret} {number}".encode()).hexdigest()[:16]
                message_id = f"<{number}.{unique}@{self._settings.address.rpartition('@')[2]}>"
                thread = await mail_out.thread(session, mailbox.id, game) if game else []
                await mail_out.note_sending(session, Sent(number, mailbox.id, game, draft.asks), message_id)
            thread = list(dict.fromkeys(filter(None, (*thread, parent))))
            envelope = Envelope(
                self._settings.address, mailbox.address, secret, number, message_id, thread, self._referee.now()
            )
            await smtp.send(self._settings, mailbox.address, await asyncio.to_thread(laid_out, draft, envelope))
            self._failures, self.complaint = 0, ""
        async with database.transaction() as session:
            await mail_out.remove(session, rows)
            if draft:
                await mail_out.note_sent(session, number, self._referee.now())
                await papers.remove_each(session, tidings)

    async def _written(self, mailbox: Mailbox, rows: Sequence[OwedMail]) -> tuple[Draft | None, str, list[int]]:
        """With the mail that it answers, and the tidings that it tells."""
        if not rows[0].game or mailbox.stopped:
            return *personal_mail(rows[-1]), []
        mail = GameMail(self._referee, mailbox, await self._referee.sitting(rows[0].game), rows)
        return await mail.written(), mail.answer.in_reply_to, mail.tidings


def _wanted(mailbox: Mailbox, rows: list[OwedMail]) -> list[OwedMail]:
    if mailbox.stopped:  # a player is told that it has worked
        return [row for row in rows if row.why == Why.ANSWER and mailbox.confirmed]
    if not mailbox.confirmed:
        return [row for row in rows if not row.game]
    if mailbox.bouncing:  # its turns are still tried, as a full mailbox may have been emptied
        return rows if any(row.why in (Why.TURN, Why.ANSWER, Why.CHECK) for row in rows) else []
    return rows
