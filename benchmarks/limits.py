"""Try each stated limit, at it and one over, and inputs made to be costly, each in a process with caps. Linux only.

At a limit the input must be accepted. One over, it must be refused, or cut to the limit where the manual says so. A
costly input may be either. `wrong` lists those that went otherwise or broke a cap, and the exit status is then 1.
"""

import json
import re
import resource
import sys
import time
from argparse import ArgumentParser
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context, set_forkserver_preload
from pathlib import Path
from typing import Any

from tqdm import tqdm

from benchmarks.limit_cases.feeds import FEEDS
from benchmarks.limit_cases.inputs import COSTLY, LIMITS
from config.settings import BadSetting
from games.refusals import Refusal

MOST_MEGABYTES = 300
MOST_SECONDS = 30
"""Of processor time."""


def feed(name: str, raw: bytes) -> dict[str, Any]:
    """Give an input to a feed, under caps on memory and time, and return the outcome."""
    started = time.process_time()
    resource.setrlimit(resource.RLIMIT_DATA, (MOST_MEGABYTES * 10**6,) * 2)
    resource.setrlimit(resource.RLIMIT_CPU, (MOST_SECONDS + round(started),) * 2)
    try:
        outcome: dict[str, Any] = {"kept": FEEDS[name](raw)}
    except (Refusal, BadSetting) as refusal:
        outcome = {"refused": str(refusal).partition("\n")[0]}
    [peak] = re.findall(r"VmHWM:\s*(\d+)", Path("/proc/self/status").read_text(encoding="utf-8"))
    return outcome | {"seconds": round(time.process_time() - started, 2), "megabytes": round(int(peak) * 1024 / 1e6)}


def tried(name: str, raw: bytes) -> dict[str, Any]:
    """Run a feed in a process of its own."""
    with ProcessPoolExecutor(1, get_context("forkserver")) as process:
        outcome = process.submit(feed, name, raw)
    return {"failed": repr(outcome.exception())} if outcome.exception() else outcome.result()


def trials(only: str) -> Iterator[tuple[str, dict[str, Any], bool]]:
    """Yield each case's name, its outcome and whether that is right."""
    for name, limit in LIMITS.items():
        if only in name:
            at, over = (tried(limit.feed, limit.make(size)) for size in (limit.most, limit.most + 1))
            yield f"{name}, at {limit.most:,}", at, at.get("kept", -1) in (None, limit.most)
            yield f"{name}, over", over, "refused" in over or over.get("kept") == limit.most
    for name, (way, make) in COSTLY.items():
        if only in name:
            yield name, (outcome := tried(way, make())), "failed" not in outcome


def main() -> int:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--only", default="", metavar="WORDS", help="those with these words in their name")
    arguments = parser.parse_args()
    set_forkserver_preload(["benchmarks.limits"])  # or importing would be most of the work
    results = list(tqdm(trials(arguments.only), unit="input"))
    wrong = [name for name, _, right in results if not right]
    most = {key: max((outcome.get(key, 0) for _, outcome, _ in results), default=0) for key in ("seconds", "megabytes")}
    inputs = {name: outcome for name, outcome, _ in results}
    print(json.dumps({"tried": len(results), "wrong": wrong, "most": most, "inputs": inputs}))
    return 1 if wrong else 0


if __name__ == "__main__":
    sys.exit(main())
