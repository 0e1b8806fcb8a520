"""Drawing in a second process, so that a picture holds up no move and cannot crash the bot."""

import asyncio
import logging
import os
import pickle
import sys
import time
from asyncio.subprocess import PIPE, Process
from contextlib import suppress

from bot.referee.core.jobs import charging
from renderer.interface import Picture
from renderer.worker import LENGTH, RenderJob

logger = logging.getLogger(__name__)

PROGRAM = "from renderer.worker import main; main()"
SECONDS_ALLOWED = 30
PIPE_BYTES = 512 * 1024
"""Enough for a whole picture, so that the two processes need not take turns to pass it. Only Linux heeds it."""


class RenderFailed(Exception):
    """A picture could not be drawn. The log says why."""


class RenderProcess:
    """The drawing process, started when first needed and again if it has died. It draws one picture at a time."""

    def __init__(self) -> None:
        self._process: Process | None = None
        self._turn = asyncio.Lock()

    async def _running(self) -> Process:
        if not self._process or self._process.returncode is not None:
            settings = {name: value for name, value in os.environ.items() if not name.startswith("TURNPOST_")}
            settings["PYTHONPATH"] = os.pathsep.join(sys.path)  # with -P, it looks only where we do
            command = sys.executable, "-P", "-c", PROGRAM
            self._process = await asyncio.create_subprocess_exec(
                *command, stdin=PIPE, stdout=PIPE, env=settings, limit=PIPE_BYTES, pipesize=PIPE_BYTES
            )
        return self._process

    async def draw(self, job: RenderJob) -> Picture:
        """Return a job's picture, or raise RenderFailed."""
        async with self._turn:
            try:
                async with asyncio.timeout(SECONDS_ALLOWED):
                    with charging(time.monotonic):
                        answer = await self._ask(job)
            except (EOFError, OSError):  # which includes TimeoutError
                answer = f"its process died, or took over {SECONDS_ALLOWED} seconds. The next picture starts another."
        if not isinstance(answer, Picture):
            logger.error("A picture of %s failed: %s", job.game, answer)
            raise RenderFailed
        return answer

    async def _ask(self, job: RenderJob) -> object:
        asked, process = pickle.dumps(job), await self._running()
        assert process.stdin and process.stdout
        try:
            process.stdin.write(asked)
            [length] = LENGTH.unpack(await process.stdout.readexactly(LENGTH.size))
            return pickle.loads(await process.stdout.readexactly(length))
        except BaseException:  # or this job's answer would be taken for the next one's
            await self._end()
            raise

    async def stop(self) -> None:
        """End the process, after the pictures that have been asked for."""
        async with self._turn:
            await self._end()

    async def _end(self) -> None:
        process, self._process = self._process, None
        if process:
            with suppress(ProcessLookupError):
                process.kill()
            await process.communicate()
