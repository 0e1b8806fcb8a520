"""The processor time and memory of a running bot and its painter, read from outside. Linux only."""

import os
import re
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple


class Usage(NamedTuple):
    """What one process, or several together, have used so far."""

    cpu_seconds: float
    megabytes: float
    peak_megabytes: float


def _usage(processes: list[Path]) -> Usage:
    ticks = sum(int(spent) for one in processes for spent in (one / "stat").read_text().split()[13:15])
    statuses = "".join((one / "status").read_text() for one in processes)
    now, peak = (sum(map(int, re.findall(rf"{name}:\s*(\d+)", statuses))) * 1024 / 1e6 for name in ("VmRSS", "VmHWM"))
    return Usage(ticks / os.sysconf("SC_CLK_TCK"), now, peak)


def usage(pid: int) -> dict[str, Usage]:
    """Return the usage of the "bot", of its "painter" and of "both"."""
    bot, painters = Path("/proc", str(pid)), []
    for thread in bot.glob("task/*"):
        with suppress(FileNotFoundError, ProcessLookupError):  # a thread that has just ended
            painters += [Path("/proc", child) for child in (thread / "children").read_text().split()]
    return {"bot": _usage([bot]), "painter": _usage(painters), "both": _usage([bot, *painters])}
