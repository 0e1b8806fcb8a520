"""Fuzzes one parser with atheris, which is not among the requirements: pip install atheris.

    python -m tests.fuzz.run TARGET [--seconds 180] [--seed 1] [--keep DIR]

Prints JSON, and exits with 1 if there were faults. The first input that showed each is kept in DIR, and can be fed
again with --again FILE. An input that takes over a minute or 2 GB ends the run, with libFuzzer's own report.
"""

import argparse
import json
import os
import shutil
import sys
import time
import traceback
from pathlib import Path
from random import Random
from tempfile import mkdtemp

import atheris

with atheris.instrument_imports(include=["bot", "config", "games"]):
    from tests.fuzz.targets import TARGETS


def fuzz(name, target, seconds, seed, keep):
    corpus, faults, report = Path(mkdtemp()), {}, {"target": name, "inputs": 0, "slowest_seconds": 0}
    for number, example in enumerate(target.examples):
        (corpus / str(number)).write_bytes(example)
    keep.mkdir(parents=True, exist_ok=True)
    deadline = time.process_time() + seconds

    def change(data, longest, seed):
        source = Random(seed)
        return atheris.Mutate(data, longest) if source.random() < 0.25 else target.change(data, source)[:longest]

    def feed(data):
        started = time.process_time()
        try:
            target.feed(data)
        except Exception as error:
            frame = traceback.extract_tb(error.__traceback__)[-1]
            if (fault := f"{type(error).__name__} at {frame.filename}:{frame.lineno}") not in faults:
                faults[fault] = keep / f"{name}-{seed}-{len(faults) + 1}"
                faults[fault].write_bytes(data)
        report["inputs"] += 1
        report["slowest_seconds"] = max(report["slowest_seconds"], round(time.process_time() - started, 2))
        if time.process_time() > deadline:  # libFuzzer never hands control back
            print(json.dumps(report | {"faults": faults}, default=str), flush=True)
            shutil.rmtree(corpus)
            os._exit(bool(faults))

    limits = [f"-max_len={target.longest}", "-timeout=60", "-rss_limit_mb=2048", f"-artifact_prefix={keep}/{name}-"]
    atheris.Setup([sys.argv[0], str(corpus), f"-seed={seed}", *limits], feed, custom_mutator=change)
    atheris.Fuzz()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("target", choices=TARGETS)
    parser.add_argument("--seconds", type=int, default=180, help="of processor time")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--keep", type=Path, default=Path("build/fuzz"), metavar="DIR")
    parser.add_argument("--again", type=Path, metavar="FILE")
    given = parser.parse_args()
    if given.again:
        TARGETS[given.target]().feed(given.again.read_bytes())
    else:
        fuzz(given.target, TARGETS[given.target](), given.seconds, given.seed, given.keep)
