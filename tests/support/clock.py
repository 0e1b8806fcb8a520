"""A clock that tests control."""

from datetime import timedelta

NEVER_SLEEPS = 10**9
"""As a sweeper's interval, it makes any stretch between two sweeps count as time in which the bot was running."""


class Clock:
    """Stands still until a test moves it."""

    def __init__(self):
        self.now = 1_800_000_000.0
        self._running_for = 1.0

    def __call__(self):
        return self.now

    def monotonic(self):
        return self._running_for

    def advance(self, **length):
        """A negative length sets the date back."""
        seconds = timedelta(**length).total_seconds()
        self.now += seconds
        self._running_for += max(0, seconds)
