"""Drawing off the event loop, and only once for all the messages that show the same thing."""

import asyncio
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import lru_cache

from bot.referee.painter import Painter
from bot.referee.sitting import Sitting
from games.interface import Subject
from renderer.interface import Picture
from renderer.worker import Commission
from storage.database import packed

_thread = ThreadPoolExecutor(1, "easel")  # its own, so that no move queues behind pictures
_draw: Callable[[Commission], Picture] = Commission.carry_out


@dataclass(frozen=True)
class _Wanted:
    key: tuple[str, ...] = field(repr=False)
    commission: Commission = field(compare=False, repr=False)


@contextmanager
def in_another_process() -> Iterator[None]:
    """For a bot that serves many tables. Python runs one thread at a time, and drawing is half of a move's work."""
    global _draw
    painter, usual = Painter(), _draw
    _draw = painter.draw
    try:
        yield
    finally:
        _draw = usual
        painter.dismiss()


@lru_cache(maxsize=8)
def _started(loop: asyncio.AbstractEventLoop, wanted: _Wanted) -> asyncio.Future[Picture]:
    return loop.run_in_executor(_thread, _draw, wanted.commission)


async def picture(sitting: Sitting, subject: Subject) -> Picture:
    """Of the public view."""
    kind, position = sitting.game.name, sitting.row.position
    key = (kind, packed(position), repr(subject), *sitting.names)
    wanted = _Wanted(key, Commission(kind, position, sitting.names, subject))
    try:
        # Shielded, as another message may be waiting for it too.
        return await asyncio.shield(_started(asyncio.get_running_loop(), wanted))
    except Exception:
        _started.cache_clear()  # the next try may do better
        raise
