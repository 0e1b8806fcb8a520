"""Dividing the day's quota of mail, so that no kind of mail and no one person can spend it all."""

from dataclasses import dataclass

from config.durations import DAY, HOUR
from storage import mail_out
from storage.database import Session
from storage.mail_out import Due, MailKind

LIMITS = {
    MailKind.TURN: 1,
    MailKind.ANSWER: 0.9,
    MailKind.INVITATION: 0.8,
    MailKind.NEWS: 0.8,
    MailKind.UPDATE: 0.7,
    MailKind.REMINDER: 0.7,
    MailKind.CHECK: 0.5,
}
"""How much of the quota, and of its payer's share, may have been spent for a mail of each kind still to go."""
SHARE_OF_WHAT_IS_LEFT = 1 / 3
"""One person alone thus stops at a quarter of the quota, and many heavy users still leave some for a light one."""
SMALLEST_SHARE = 12
TURN_WAITS = HOUR
"""Then a turn notice counts against its reader, so that a rival who has spent their share cannot withhold it."""


@dataclass(frozen=True)
class Quota:
    """What has been sent in the last 24 hours, in all and by payer."""

    per_day: int
    spent: int
    spent_by: dict[str, int]

    @staticmethod
    async def load(session: Session, per_day: int, now: int) -> "Quota":
        spent_by = await mail_out.count_by_payer(session, now - DAY)
        return Quota(per_day, sum(spent_by.values()), spent_by)

    def allows(self, why: MailKind, payer: str, after: int = 0) -> bool:
        """Return whether a mail could go, `after` that many more of this payer's."""
        spent = self.spent + after
        share = max(SMALLEST_SHARE, SHARE_OF_WHAT_IS_LEFT * (self.per_day - spent))
        return spent < LIMITS[why] * self.per_day and self.spent_by.get(payer, 0) + after < LIMITS[why] * share

    async def next_due(self, session: Session, now: int) -> Due | None:
        """Return the most urgent mail that may go now."""
        for why in MailKind:
            if self.spent >= LIMITS[why] * self.per_day:
                continue
            over_quota = [payer for payer in self.spent_by if not self.allows(why, payer)]
            if due := await mail_out.first_due(session, why, now, over_quota):
                return due
            if why == MailKind.TURN and (
                due := await mail_out.first_due_to_reader(session, now - TURN_WAITS, over_quota)
            ):
                return due
        return None
