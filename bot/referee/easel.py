"""Drawing off the event loop, and only once for all the messages that show the same thing."""

import asyncio
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from functools import lru_cache

from bot.referee.painter import Painter
from bot.referee.sitting import Sitting
from games.interface import Subject
from renderer.interface import Picture
from renderer.worker import Commission
from storage.database import packed

_thread = ThreadPoolExecutor(1, "easel")  # its own, so that no move queues behind pictures
_painter: Painter | None = None


@dataclass(frozen=True)
class _Wanted:
    key: tuple[str, ...] = field(repr=False)
    commission: Commission = field(compare=False, repr=False)


@contextmanager
def in_another_process() -> Iterator[None]:
    """For a bot that serves many tables. Python runs one thread at a time, and drawing is half of a move's work."""
    global _painter
    _painter = painter = Painter()
    try:
        yield
    finally:
        _painter = None
        painter.dismiss()


@lru_cache(maxsize=16)
def _started(loop: asyncio.AbstractEventLoop, wanted: _Wanted) -> asyncio.Future[Picture]:
    drawing = loop.run_in_executor(_thread, _painter.draw if _painter else Commission.carry_out, wanted.commission)
    drawing.add_done_callback(_forget_failure)
    return drawing


def _forget_failure(drawing: asyncio.Future[Picture]) -> None:
    if drawing.cancelled() or drawing.exception():
        _started.cache_clear()  # the next try may do better


def _drawing(sitting: Sitting, subject: Subject) -> asyncio.Future[Picture]:
    kind, position = sitting.game.name, sitting.row.position
    key = (kind, packed(position), repr(subject), *sitting.names)
    return _started(asyncio.get_running_loop(), _Wanted(key, Commission(kind, position, sitting.names, subject)))


def begin(sitting: Sitting) -> None:
    """The other process can draw the table's picture while we store the move. Nobody sees it unless they ask."""
    if _painter and sitting.row.table.destination:
        with suppress(Exception):  # whoever asks will meet the fault, and it must not cost the move
            _drawing(sitting, sitting.picture)


async def picture(sitting: Sitting, subject: Subject) -> Picture:
    """Of the public view."""
    return await asyncio.shield(_drawing(sitting, subject))  # another message may be waiting for it too
