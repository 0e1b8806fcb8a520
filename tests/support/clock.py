from datetime import timedelta


class Clock:
    """Stands still until a test moves it."""

    def __init__(self):
        self.now = 1_800_000_000.0

    def __call__(self):
        return self.now

    def advance(self, **length):
        self.now += timedelta(**length).total_seconds()
