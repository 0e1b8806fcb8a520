"""When to keep quiet, so that neither a flood nor an answering machine that does not own up keeps us talking."""

from bot.mail.context import MailContext
from bot.rate_limit import RateLimit
from bot.referee.tables.pace import HOUR
from bot.referee.timers.clocks import Clock
from storage import mailboxes
from storage.mailboxes import Mailbox

MOST_PUZZLES = 5
"""Mails in a row that we could make nothing of."""
TOO_MANY = "That is more mails than I take from one address in an hour, so I did nothing. Send it again in a while."
LAST_WORD = (
    'In case you are a machine, I will now keep quiet until you send something that I understand, such as "help".'
)


class LoopGuard:
    def __init__(self, per_hour: int, clock: Clock) -> None:
        self._rate = RateLimit(per_hour, clock, HOUR)
        self._warnings = RateLimit(1, clock, HOUR)

    def admits(self, mailbox: Mailbox) -> bool:
        """Counts one more mail against its sender's hour."""
        return self._rate.allows(mailbox.account)

    def warns_of_flood(self, context: MailContext) -> bool:
        """Whether to answer a mail that was not admitted."""
        context.answer.stress(TOO_MANY)
        return self._warnings.allows(context.mailbox.account)

    @staticmethod
    async def answers_puzzle(context: MailContext) -> bool:
        """Whether to answer a mail that we could make nothing of."""
        puzzles = context.mailbox.unparsed_count + 1
        async with context.referee.database.transaction() as session:
            await mailboxes.change(session, context.mailbox, unparsed_count=puzzles)
        if puzzles == MOST_PUZZLES:
            context.answer.say(LAST_WORD)
        return puzzles <= MOST_PUZZLES and not context.mailbox.stopped
