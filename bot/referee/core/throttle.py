"""Making a long computation give way to the bot's other threads.

Python runs one thread at a time and has no priorities, so a search would otherwise take half of every move's time.
"""

import time

FREE_SECONDS = 0.01
"""A job that needs no more than this, as most moves do, is never paused."""
SLICE_SECONDS = 0.002
NAP_SECONDS = 0.01
MOST_NAPS = 5
"""After each slice. So a job still advances on a bot that is never idle."""
BUSY_SHARE = 0.1
"""The other threads count as busy if they used this much of the time."""


class Throttle:
    """A checkpoint hook for one job. Create and call it in that job's thread."""

    def __init__(self) -> None:
        self._next_look = time.monotonic() + FREE_SECONDS
        self._others_had = self._others_time()

    def __call__(self) -> None:
        if time.monotonic() < self._next_look:
            return
        for nap in range(MOST_NAPS):
            before, self._others_had = self._others_had, self._others_time()
            if self._others_had - before < BUSY_SHARE * (NAP_SECONDS if nap else SLICE_SECONDS):
                break
            time.sleep(NAP_SECONDS)
        self._others_had = self._others_time()
        self._next_look = time.monotonic() + SLICE_SECONDS

    @staticmethod
    def _others_time() -> float:
        return time.process_time() - time.thread_time()
