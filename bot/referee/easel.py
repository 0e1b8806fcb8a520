"""Drawing off the event loop, and only once for all the messages that show the same thing."""

import asyncio
import time
from collections.abc import Hashable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from functools import partial

from bot.referee.jobs import charged
from bot.referee.painter import Painter
from bot.referee.sitting import Sitting
from games.interface import Subject
from renderer.interface import Picture
from renderer.worker import Commission
from storage.database import packed

FINISHED_KEPT = 8

_thread = ThreadPoolExecutor(1, "easel")  # its own, so that no move queues behind pictures
_painter: Painter | None = None
_drawings: dict[Hashable, asyncio.Future[Picture]] = {}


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


def _drawing(sitting: Sitting, subject: Subject) -> asyncio.Future[Picture]:
    loop, kind, position = asyncio.get_running_loop(), sitting.game.name, sitting.row.position
    key = (loop, kind, packed(position), repr(subject), *sitting.names)
    if key not in _drawings:
        draw = _painter.draw if _painter else Commission.carry_out
        work = partial(draw, Commission(kind, position, sitting.names, subject))
        _drawings[key] = loop.run_in_executor(_thread, charged(work, time.monotonic))
        _drawings[key].add_done_callback(_tidy)
    return _drawings[key]


def _tidy(_: object) -> None:
    """A failure goes, as the next try may do better. One that is still to come stays, however long the queue."""
    finished = [(key, drawing) for key, drawing in _drawings.items() if drawing.done()]
    for age, (key, drawing) in enumerate(reversed(finished)):
        if drawing.cancelled() or drawing.exception() or age >= FINISHED_KEPT:
            del _drawings[key]


def begin(sitting: Sitting) -> None:
    """The other process can draw the table's picture while we store the move. Nobody sees it unless they ask."""
    if _painter and sitting.row.table.destination:
        with suppress(Exception):  # whoever asks will meet the fault, and it must not cost the move
            _drawing(sitting, sitting.picture)


async def picture(sitting: Sitting, subject: Subject) -> Picture:
    """Of the public view."""
    return await asyncio.shield(_drawing(sitting, subject))  # another message may be waiting for it too
