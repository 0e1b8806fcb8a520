"""Limiting how often each person may ask for something."""

from collections import OrderedDict

from bot.referee.timers.clocks import Clock
from config.durations import MINUTE


class RateLimit:
    """An allowance of requests for each account. A period's worth can be spent at once, and comes back evenly."""

    def __init__(self, allowance: int, clock: Clock, period: int = MINUTE) -> None:
        self._period = period
        self._cost = period / allowance
        self._clock = clock
        self._paid_off_at: OrderedDict[str, float] = OrderedDict()

    def allows(self, account: str) -> bool:
        """Count one request, and return whether it is within the allowance."""
        now, debts = self._clock.monotonic(), self._paid_off_at
        while debts and next(iter(debts.values())) <= now:
            debts.popitem(last=False)
        paid_off_at = max(debts.get(account, now), now) + self._cost
        if paid_off_at > now + self._period + 0.001:
            return False
        debts[account] = paid_off_at
        debts.move_to_end(account)
        return True
