"""Settings of the interpreter that keep the event loop prompt while threads draw and search."""

import gc
import sys

SWITCH_SECONDS = 0.0005
"""How long a busy thread may keep the others waiting. A move passes between threads dozens of times, and at Python's
own 5 ms each of those would wait that long behind any search."""


def tune() -> None:
    """Once everything is loaded."""
    sys.setswitchinterval(SWITCH_SECONDS)
    gc.collect()
    gc.freeze()  # a full collection stops every thread, and would spend most of its time on our modules
