"""A process that only draws. It takes pickled commissions on its standard input, and answers on its standard output."""

import gc
import os
import pickle
import signal
import sys
import traceback
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from games.interface import Names, Subject
from games.registry import GAMES
from renderer.interface import Picture
from renderer.registry import draw

NICENESS = 5
"""On a small machine the bot's many short steps then go first."""


class RenderJob(NamedTuple):
    game: str
    position: Any
    """As it is stored."""
    names: Names
    subject: Subject

    def render(self) -> Picture:
        """From the public view."""
        game = GAMES[self.game]
        return draw(self.game, game.view(game.from_json(self.position), None), self.names, self.subject)


def _answer(commission: RenderJob) -> Picture | str:
    """A fault is told by its kind and place, as its own words may quote a hidden card."""
    try:
        return commission.render()
    except Exception as error:
        frames = reversed(traceback.extract_tb(error.__traceback__))
        places = (f"{'/'.join(Path(frame.filename).parts[-2:])}:{frame.lineno}" for frame in frames)
        return f"{type(error).__name__} at {', from '.join(places)}"


def main() -> None:
    # These reach the bot's whole group, and it still has pictures to send. We end when it closes the pipe, or dies.
    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, signal.SIG_IGN)
    gc.freeze()
    if sys.platform != "win32":
        os.nice(NICENESS)
    with suppress(EOFError, OSError, pickle.UnpicklingError), open(sys.stdout.fileno(), "wb", closefd=False) as answers:
        while True:
            answers.write(pickle.dumps(_answer(pickle.load(sys.stdin.buffer))))
            answers.flush()
