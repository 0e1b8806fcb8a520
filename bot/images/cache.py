"""Drawing off the event loop, and only once for all the messages that show the same thing."""

import asyncio
import logging
import time
from collections.abc import AsyncIterator, Hashable
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager, suppress
from functools import partial

from cachetools import LRUCache

from bot.images.process import RenderProcess
from bot.referee.core.jobs import charged
from bot.referee.core.match import Match
from games.interface import Subject
from games.registry import GAMES
from renderer.interface import Picture
from renderer.worker import RenderJob, opening_jobs

logger = logging.getLogger(__name__)

FINISHED_KEPT = 8

_thread = ThreadPoolExecutor(1, "render")  # its own, so that no move queues behind pictures
_process: RenderProcess | None = None
_drawing: dict[Hashable, asyncio.Future[Picture]] = {}  # apart, so that a long queue evicts nothing unfinished
_renders: LRUCache[Hashable, asyncio.Future[Picture]] = LRUCache(FINISHED_KEPT)


@asynccontextmanager
async def render_in_subprocess() -> AsyncIterator[None]:
    """Draw in a second process for the length of a block, so that drawing holds up nothing else."""
    global _process
    _process = process = RenderProcess()
    try:
        yield
    finally:
        _process = None
        for unfinished in (drawing := list(_drawing.values())):
            unfinished.cancel()
        await asyncio.gather(*drawing, process.stop(), return_exceptions=True)


async def warm_up() -> None:
    """Have the other process draw each game's opening, so that no move will wait for a map to be painted."""
    assert _process
    await asyncio.gather(*(_draw_opening(_process, game) for game in GAMES))


async def _draw_opening(process: RenderProcess, game: str) -> None:
    try:
        for job in opening_jobs(game):
            await process.draw(job)
    except Exception:  # a bug in one game, or in its picture, must not keep the bot from starting
        logger.exception("Could not draw the opening of %s", game)


def draw_uncached(match: Match, subject: Subject) -> asyncio.Future[Picture]:
    """Start drawing a picture of the public view, for one use."""
    job = RenderJob(match.game.name, match.row.position, match.names, subject)
    if _process:
        return asyncio.create_task(_process.draw(job))
    return asyncio.get_running_loop().run_in_executor(_thread, charged(job.render, time.monotonic))


def _start_render(match: Match, subject: Subject) -> asyncio.Future[Picture]:
    """Return the future for a picture, and start drawing it unless that has been done."""
    key = (asyncio.get_running_loop(), match.game.name, match.position_text, repr(subject), *match.names)
    if not (future := _renders.get(key) or _drawing.get(key)):
        future = _drawing[key] = draw_uncached(match, subject)
        future.add_done_callback(partial(_keep_if_drawn, key))
    return future


def _keep_if_drawn(key: Hashable, future: asyncio.Future[Picture]) -> None:
    del _drawing[key]
    if not (future.cancelled() or future.exception()):
        _renders[key] = future


def prefetch(match: Match) -> None:
    """Have the other process start on the table's picture while the move is being stored."""
    if _process and match.table.destination:
        with suppress(Exception):  # whoever asks will meet the fault, and it must not cost the move
            _start_render(match, match.picture)


async def get_picture(match: Match, subject: Subject) -> Picture:
    """Return a picture of the public view, drawn once and cached."""
    return await asyncio.shield(_start_render(match, subject))  # another message may be waiting for it too
