"""Points in a long computation at which whoever runs it may pause or abandon it. They never change its result."""

from collections.abc import Callable
from contextvars import ContextVar

on_checkpoint: ContextVar[Callable[[], None] | None] = ContextVar("on_checkpoint", default=None)


def checkpoint() -> None:
    """Let the caller pause the work or abandon it. Call this every millisecond or so in a search or a replay."""
    if pause := on_checkpoint.get():
        pause()
