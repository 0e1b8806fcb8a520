"""Guarding against floods of mail, and against loops with an auto-responder that is not marked as one."""

from bot.mail.context import MailContext
from bot.rate_limit import RateLimit
from bot.referee.timers.clocks import Clock
from config.durations import HOUR
from storage import mailboxes
from storage.mailboxes import Mailbox

MOST_UNPARSED = 5
"""Mails in a row that we could make nothing of."""
TOO_MANY = "That is more mails than I take from one address in an hour, so I did nothing. Send it again in a while."
GOING_QUIET = (
    "I have not understood your last few mails. In case they are automatic replies, "
    'I will keep quiet until you send something that I understand, such as "help".'
)


class LoopGuard:
    """Limits how many mails an address may send in an hour, and how many unparsed ones are answered."""

    def __init__(self, per_hour: int, clock: Clock) -> None:
        self._rate = RateLimit(per_hour, clock, HOUR)
        self._warnings = RateLimit(1, clock, HOUR)

    def admits(self, mailbox: Mailbox) -> bool:
        """Count one more mail from this sender, and return whether it is within the hourly limit."""
        return self._rate.allows(mailbox.account)

    def warns_of_flood(self, context: MailContext) -> bool:
        """Whether to answer a mail that was not admitted."""
        context.answer.stress(TOO_MANY)
        return self._warnings.allows(context.mailbox.account)

    @staticmethod
    async def answers_unparsed(context: MailContext) -> bool:
        """Count a mail that we could make nothing of, and return whether to answer it."""
        count = context.mailbox.unparsed_count + 1
        async with context.referee.database.transaction() as session:
            await mailboxes.change(session, context.mailbox, unparsed_count=count)
        if count == MOST_UNPARSED:
            context.answer.say(GOING_QUIET)
        return count <= MOST_UNPARSED and not context.mailbox.stopped
