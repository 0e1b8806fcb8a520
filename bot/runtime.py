"""Settings of the interpreter that keep the event loop prompt while threads draw and search."""

import gc
import sys

SWITCH_SECONDS = 0.0005
"""How long a busy thread may keep the others waiting. A move passes between threads dozens of times, and at Python's
own 5 ms each of those would wait that long behind any search."""
OBJECTS_BETWEEN_COLLECTIONS = 10_000
"""At Python's own 700, the collector would look many times in each move at objects that are about to be freed."""


def tune_runtime() -> None:
    """Tune thread switching and garbage collection, and freeze the heap. Call it once everything is loaded."""
    sys.setswitchinterval(SWITCH_SECONDS)
    gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)
    freeze_heap()


def freeze_heap(afresh: bool = False) -> None:
    """Exempt the objects that exist now from garbage collection, which stops every thread while it runs.

    Those frozen before are looked at again only if `afresh`, which takes a tenth of a second or two.
    """
    if afresh:
        gc.unfreeze()
    gc.collect()
    gc.freeze()
