"""Settings of the interpreter that keep the event loop prompt while threads draw and search."""

import gc
import sys

SWITCH_SECONDS = 0.0005
"""How long a busy thread may keep the others waiting. A move passes between threads dozens of times, and at Python's
own 5 ms each of those would wait that long behind any search."""


def tune_runtime() -> None:
    """Once everything is loaded."""
    sys.setswitchinterval(SWITCH_SECONDS)
    freeze_heap()


def freeze_heap(afresh: bool = False) -> None:
    """A full collection stops every thread, and would spend most of its time on what is here to stay.

    What was set aside before is looked at again only if `afresh`, which takes a tenth of a second or two.
    """
    if afresh:
        gc.unfreeze()
    gc.collect()
    gc.freeze()
