"""CPU time to check whole 1858 games: reading the JSON, and every action through the rules.

Give files, or none for the real games in ../shared and the project's own. `first_s` is in a new process, with nothing
cached, and `warm_s` is the median of five more.
"""

import json
import subprocess
import sys
from pathlib import Path
from statistics import median
from time import process_time

from bot.terminal.files import read_json
from games import game_file
from harness.records import FOLDER
from harness.reference import RECORDS_1858

ONE = "--one"


def measure(path: Path) -> dict[str, float]:
    times = []
    for _ in range(6):
        started = process_time()
        record, _ = game_file.checked(stored := read_json(path))
        times.append(round(process_time() - started, 3))
    return {
        "actions": len(stored["actions"]),
        "moves": len(record.steps) - 1,
        "first_s": times[0],
        "warm_s": median(times[1:]),
    }


def in_a_new_process(path: Path) -> object:
    return json.loads(subprocess.run([sys.executable, __file__, ONE, path], capture_output=True, check=True).stdout)


if __name__ == "__main__":
    if sys.argv[1:2] == [ONE]:
        print(json.dumps(measure(Path(sys.argv[2]))))
    else:
        ours = FOLDER.glob("1858-*")
        paths = list(map(Path, sys.argv[1:])) or sorted([*RECORDS_1858.glob("real/real-?.json"), *ours])
        print(json.dumps({path.name: in_a_new_process(path) for path in paths}))
