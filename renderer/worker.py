"""The drawing process. It reads pickled `RenderJob`s from standard input, and writes pictures to standard output."""

import gc
import os
import pickle
import signal
import sys
import traceback
from contextlib import suppress
from itertools import count
from pathlib import Path
from random import Random
from struct import Struct
from typing import Any, NamedTuple

from games.chance import Shuffler
from games.interface import Names, Subject, placeholder_names
from games.options import with_defaults
from games.registry import GAMES
from renderer.interface import Picture
from renderer.memory import release_free_memory
from renderer.registry import draw

LENGTH = Struct(">I")
"""Comes before each pickled answer."""
COLLECT_EVERY = 20_000
"""New objects. At Python's own rate it often searches the caches for cycles, and drawing makes next to none."""
RELEASE_EVERY = 200
"""Pictures."""
NICENESS = 5
"""On a small machine the bot's many short steps then go first."""


class RenderJob(NamedTuple):
    """A picture to draw, in plain values that can be sent to another process."""

    game: str
    position: Any
    """The position as JSON."""
    names: Names
    subject: Subject

    def render(self) -> Picture:
        """Draw the picture from the public view."""
        game = GAMES[self.game]
        return draw(self.game, game.view(game.from_json(self.position), None), self.names, self.subject)


def opening_jobs(game: str) -> list[RenderJob]:
    """Return the pictures of a new game. Drawing them paints every backdrop that its moves will need."""
    rules, names = GAMES[game], placeholder_names(4)
    position = rules.set_up(len(names), with_defaults(rules.options, {}), Shuffler(Random(0))).position
    subjects = dict.fromkeys(("", rules.picture(rules.view(position, None))))
    return [RenderJob(game, rules.to_json(position), names, subject) for subject in subjects]


def _answer(job: RenderJob) -> Picture | str:
    """Return the picture or, on failure, the error's type and place.

    Its message is left out, as it may quote a card.
    """
    try:
        return job.render()
    except Exception as error:
        frames = reversed(traceback.extract_tb(error.__traceback__))
        places = (f"{'/'.join(Path(frame.filename).parts[-2:])}:{frame.lineno}" for frame in frames)
        return f"{type(error).__name__} at {', from '.join(places)}"


def main() -> None:
    # These reach the bot's whole group, and it still has pictures to send. We end when it closes the pipe, or dies.
    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, signal.SIG_IGN)
    gc.freeze()
    gc.set_threshold(COLLECT_EVERY)
    if sys.platform != "win32":
        os.nice(NICENESS)
    with suppress(EOFError, OSError, pickle.UnpicklingError), open(sys.stdout.fileno(), "wb", closefd=False) as answers:
        for drawn in count(1):
            answer = pickle.dumps(_answer(pickle.load(sys.stdin.buffer)))
            answers.write(LENGTH.pack(len(answer)) + answer)
            answers.flush()
            if drawn % RELEASE_EVERY == 0:
                release_free_memory()
