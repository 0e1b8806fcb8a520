"""The commands and taps that are being answered, so that stopping the bot leaves nobody wondering."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager


class InFlight:
    """The tasks that are answering interactions."""

    def __init__(self) -> None:
        self.closing = False
        self._tasks: set[asyncio.Task[object]] = set()

    @contextmanager
    def holding(self) -> Iterator[None]:
        task = asyncio.current_task()
        assert task
        self._tasks.add(task)
        try:
            yield
        finally:
            self._tasks.remove(task)

    async def finish(self, seconds: float) -> None:
        """Wait for the tasks, and cancel any that take too long. From now on, no new one is begun."""
        self.closing = True
        if self._tasks:
            _, slow = await asyncio.wait(self._tasks, timeout=seconds)
            for task in slow:
                task.cancel()
