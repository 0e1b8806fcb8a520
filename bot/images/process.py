"""Drawing in a second process, so that a picture holds up no move and cannot crash the bot."""

import logging
import os
import pickle
import sys
from contextlib import suppress
from subprocess import PIPE, Popen
from threading import Timer

from renderer.interface import Picture
from renderer.worker import RenderJob

logger = logging.getLogger(__name__)

PROGRAM = "from renderer.worker import main; main()"
SECONDS_ALLOWED = 30
PIPE_BYTES = 512 * 1024
"""Enough for a whole picture, so that the two processes need not take turns to pass it. Only Linux heeds it."""


class RenderFailed(Exception):
    """A picture could not be drawn. The log says why."""


class RenderProcess:
    """The drawing process, started when first needed and again if it has died. Use it from one thread."""

    def __init__(self) -> None:
        self._process: Popen[bytes] | None = None

    def _running(self) -> Popen[bytes]:
        if not self._process or self._process.poll() is not None:
            self.stop()
            settings = {name: value for name, value in os.environ.items() if not name.startswith("TURNPOST_")}
            settings["PYTHONPATH"] = os.pathsep.join(sys.path)  # with -P, it looks only where we do
            command = [sys.executable, "-P", "-c", PROGRAM]
            self._process = Popen(command, stdin=PIPE, stdout=PIPE, env=settings, pipesize=PIPE_BYTES)
        return self._process

    def draw(self, job: RenderJob) -> Picture:
        """Return a job's picture, or raise RenderFailed."""
        asked, process = pickle.dumps(job), self._running()
        assert process.stdin and process.stdout
        alarm = Timer(SECONDS_ALLOWED, process.kill)
        alarm.start()
        try:
            process.stdin.write(asked)
            process.stdin.flush()
            answer = pickle.load(process.stdout)
        except (EOFError, OSError, pickle.UnpicklingError):
            self.stop()
            answer = f"its process died, or took over {SECONDS_ALLOWED} seconds. The next picture starts another."
        finally:
            alarm.cancel()
        if not isinstance(answer, Picture):
            logger.error("A picture of %s failed: %s", job.game, answer)
            raise RenderFailed
        return answer

    def stop(self) -> None:
        process, self._process = self._process, None
        if process:
            with suppress(OSError), process:  # which closes the pipes and waits
                process.kill()
