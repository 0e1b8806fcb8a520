"""Sending queued mail: the most urgent first, within the day's quota, and at least once."""

import asyncio
import hashlib
import logging
from collections.abc import Sequence

from bot.mail import smtp
from bot.mail.errors import (
    FIRST_RETRY,
    LONGEST_AFTER_LOGIN,
    Backoff,
    LoginRefused,
    MailServerError,
    MessageRejected,
    RecipientRefused,
    TemporaryFailure,
)
from bot.mail.inbound.bounces import report_bounce
from bot.mail.inbound.tokens import new_code, new_secret
from bot.mail.outbound.compose import SHORTENED, GameMail, personal_mail
from bot.mail.outbound.draft import Draft
from bot.mail.outbound.mime import Envelope, build_mime
from bot.mail.outbound.quota import Quota
from bot.referee.core.referee import Referee
from bot.referee.queries import mark_notices_read
from config.durations import DAY, HOUR
from config.mail import MailSettings
from storage import mail_out, mailboxes
from storage.database import StorageError
from storage.mail_out import MailKind, QueuedMail, Sent
from storage.mailboxes import Mailbox

logger = logging.getLogger(__name__)

LONGEST_WHILE_DOWN = HOUR // 4
LONGEST_FOR_ONE_MAIL = 12 * HOUR
MOST_ATTEMPTS = 12
"""For one recipient, which is about three days."""
SHORTEN_AFTER = 3
"""Refusals of one mail. Its size, or somebody's words in it, must not block its thread for good."""
QUOTA_SPENT = "The day's mail is spent, and turn notices are waiting. Raise mail_per_day if your provider allows it."
SHARE_SPENT = (
    "You have had your share of the mail that I may send in a day, so my next answers may take some hours. "
    "Your moves are still played."
)


class Sender:
    """Sends one mail at a time, and knows why any is not going."""

    def __init__(self, referee: Referee, settings: MailSettings) -> None:
        self._referee = referee
        self._settings = settings
        self._backoff = Backoff(referee.clock.monotonic)
        self._server_error = ""
        self.health_problem = ""
        self.is_down = False
        """No mail is going, as far as we can tell."""

    async def send_next(self) -> bool:
        """Try to send the most urgent mail. Return False if nothing can go now."""
        database, now = self._referee.database, self._referee.now()
        if self._backoff.is_waiting():
            return False
        async with database.reading() as session:
            quota = await Quota.load(session, self._settings.per_day, now)
            due = await quota.next_due(session, now)
            rows = await mail_out.rows_of_mail(session, due) if due else []
            mailbox = await mailboxes.load(session, due.mailbox) if due else None
        if due and rows and mailbox:
            await self._try(mailbox, rows, due.payer, quota)
        await self._update_health(quota, now)
        return bool(due)

    async def _update_health(self, quota: Quota, now: int) -> None:
        async with self._referee.database.reading() as session:
            refusal, refuses_all = await mail_out.refusal(session)
            out_of_quota = quota.spent >= quota.per_day and await mail_out.first_due(session, MailKind.TURN, now)
        self.health_problem = self._server_error or refusal or (QUOTA_SPENT if out_of_quota else "")
        self.is_down = bool(self._server_error or refuses_all or out_of_quota)

    async def _try(self, mailbox: Mailbox, rows: list[QueuedMail], payer: str, quota: Quota) -> None:
        """Send one mail or, if that fails, put it off or give it up."""
        first = rows[0]
        try:
            await self._send(mailbox, rows, payer, quota)
        except MessageRejected as refusal:
            self._server_answered()
            logger.warning("A mail about game %d did not go. %s", first.game, refusal)
            if first.isolated:
                # Only a provider that is taking other mail shows that the fault lies with this address.
                others_go = not self.is_down and quota.spent > 0
                await self._put_off(mailbox, rows, others_go, str(refusal))
            else:
                await self._put_off_all_refused(first, str(refusal))
        except MailServerError as error:
            self._server_error = str(error)
            self._backoff.failed(LONGEST_AFTER_LOGIN if isinstance(error, LoginRefused) else LONGEST_WHILE_DOWN)
            logger.warning("Mail is waiting to be sent. %s", error)
        except (TemporaryFailure, RecipientRefused) as error:
            self._server_answered()
            logger.warning("A mail about game %d did not go. %s", first.game, error)
            await (
                self._give_up(mailbox, rows) if isinstance(error, RecipientRefused) else self._put_off(mailbox, rows)
            )
        except StorageError:
            raise
        except Exception as error:
            logger.exception("A mail about game %d did not go: %s", first.game, type(error).__name__)
            await self._put_off(mailbox, rows)

    def _server_answered(self) -> None:
        self._server_error = ""
        self._backoff.succeeded()

    async def _put_off(
        self, mailbox: Mailbox, rows: list[QueuedMail], may_give_up: bool = True, refusal: str | None = None
    ) -> None:
        if may_give_up and rows[0].attempts >= MOST_ATTEMPTS:
            await self._give_up(mailbox, rows)
            return
        due_at = self._referee.now() + _retry_after(rows[0], LONGEST_FOR_ONE_MAIL)
        async with self._referee.database.transaction() as session:
            await mail_out.try_later(session, rows[0], due_at, refusal)

    async def _put_off_all_refused(self, first: QueuedMail, refusal: str) -> None:
        """Space out the retries of all refused mail, as we may be blocked. A new mail is still tried at once."""
        now, wait = self._referee.now(), _retry_after(first, LONGEST_WHILE_DOWN)
        async with self._referee.database.transaction() as session:
            await mail_out.put_off_refused(session, now + wait // 2)
            await mail_out.try_later(session, first, now + wait, refusal)

    async def _give_up(self, mailbox: Mailbox, rows: list[QueuedMail]) -> None:
        """Drop a mail, and treat its address as bouncing."""
        await report_bounce(self._referee, mailbox)
        async with self._referee.database.transaction() as session:
            await mail_out.remove(session, rows)

    async def _send(self, mailbox: Mailbox, rows: list[QueuedMail], payer: str, quota: Quota) -> None:
        database, wanted = self._referee.database, _wanted(mailbox, rows)
        draft, parent, notices = await self._compose(mailbox, wanted) if wanted else (None, "", [])
        if draft:
            async with database.reading() as session:
                reader = await mail_out.reader_as_payer(session, mailbox.id)
            if draft.is_answer and payer == reader and not quota.allows(MailKind.ANSWER, payer, after=1):
                draft.add("stress", SHARE_SPENT)
            try:
                await self._transmit(mailbox, rows[-1], draft, parent)
            except MessageRejected:
                if rows[0].attempts < SHORTEN_AFTER or not (brief := await self._compose_short(mailbox, wanted)):
                    raise
                async with database.transaction() as session:  # a reply must not confirm what was left out
                    await mail_out.record_not_sent(session, rows[-1].id)
                await self._transmit(mailbox, rows[-1], brief, parent)
                logger.warning("A mail about game %d went only once it was shortened.", rows[0].game)
                notices = []
            self._server_answered()
        now = self._referee.now()
        async with database.transaction() as session:
            await mail_out.remove(session, rows)
            if draft:
                await mail_out.record_sent(session, rows[-1].id, now, payer)
                await mail_out.isolate_refused(session, now)
                await mail_out.forget_before(session, now - DAY)
                await mark_notices_read(session, notices)

    async def _transmit(self, mailbox: Mailbox, row: QueuedMail, draft: Draft, parent: str) -> None:
        """Give a mail its secret, code and id, which are the same on every try, and pass it to the provider."""
        async with self._referee.database.transaction() as session:
            secret = await mailboxes.secret_for(session, mailbox.id, row.game, new_secret())
            code = await mail_out.code_for(session, row.id, new_code())
            # It cannot be worked out from the secret alone, so neither a bounce nor a confirmation can be made up.
            unique = hashlib.sha256(f"{secret} {code}".encode()).hexdigest()[:16]
            message_id = f"<{row.id}.{unique}@{self._settings.address.rpartition('@')[2]}>"
            thread = await mail_out.thread(session, mailbox.id, row.game) if row.game else []
            await mail_out.record_sending(session, Sent(row.id, mailbox.id, row.game, draft.asks), message_id, code)
        thread = list(dict.fromkeys(filter(None, (*thread, parent))))
        envelope = Envelope(
            self._settings.address, mailbox.address, secret, code, message_id, thread, self._referee.now()
        )
        await smtp.send(self._settings, mailbox.address, await asyncio.to_thread(build_mime, draft, envelope))

    async def _compose_short(self, mailbox: Mailbox, rows: Sequence[QueuedMail]) -> Draft | None:
        """Write a shorter mail in place of these rows, if one would be of any use."""
        if rows[0].game and not mailbox.stopped:
            return GameMail(self._referee, mailbox, await self._referee.match(rows[0].game), []).in_brief()
        return Draft("Turnpost", [["text", SHORTENED]], is_answer=True) if rows[0].why == MailKind.ANSWER else None

    async def _compose(self, mailbox: Mailbox, rows: Sequence[QueuedMail]) -> tuple[Draft | None, str, list[int]]:
        """Return the draft, the Message-ID that it answers, and the ids of the private notices in it."""
        if not rows[0].game or mailbox.stopped:
            return *personal_mail(rows[-1]), []
        mail = GameMail(self._referee, mailbox, await self._referee.match(rows[0].game), rows)
        return await mail.written(), mail.answer.in_reply_to, mail.notices


def _retry_after(row: QueuedMail, longest: int) -> int:
    return min(2 * FIRST_RETRY << min(row.attempts, 10), longest)


def _wanted(mailbox: Mailbox, rows: list[QueuedMail]) -> list[QueuedMail]:
    """Return the rows that may go to a mailbox, which may be stopped, unconfirmed or bouncing."""
    if mailbox.stopped:  # a player is told that it has worked
        return [row for row in rows if row.why == MailKind.ANSWER and mailbox.confirmed]
    if not mailbox.confirmed:
        return [row for row in rows if not row.game]
    if mailbox.bouncing:  # its turns are still tried, as a full mailbox may have been emptied
        return rows if any(row.why in (MailKind.TURN, MailKind.ANSWER, MailKind.CHECK) for row in rows) else []
    return rows
