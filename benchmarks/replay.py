"""CPU time to check whole 18xx games: reading the JSON, and every action through the rules.

Give files, or none for every title's real games in ../shared and the project's own. `first_s` is in a new process,
with nothing cached, and `warm_s` is the median of five more. With no files it ends with the cost of one action in each
title's real games, the least of nine tries, and that cost as a share of 1858's. Actions that were undone, chat and
standing orders are not counted, and automatic actions are.
"""

import json
import subprocess
import sys
from itertools import chain
from math import inf
from pathlib import Path
from statistics import median
from time import process_time

from bot.terminal.files import read_json
from games import game_file
from games.rail.eighteenxx.file import read_site_file
from games.rail.titles.registry import TITLES
from harness.records import FOLDER
from harness.reference import SHARED

ONE = "--one"
BASELINE = "1858"
ROUNDS = 9
UNCHECKABLE = SHARED / "records/1889/real/real-1.json"

Figures = dict[str, float]


def seconds(path: Path) -> float:
    started = process_time()
    game_file.checked(read_json(path))
    return process_time() - started


def actions(path: Path) -> int:
    return sum(len(entry.moves) for entry in read_site_file(read_json(path)).entries)


def measure(path: Path) -> Figures:
    times = [round(seconds(path), 3) for _ in range(6)]
    return {"actions": actions(path), "first_s": times[0], "warm_s": median(times[1:])}


def in_a_new_process(path: Path) -> Figures:
    done = subprocess.run([sys.executable, __file__, ONE, path], capture_output=True, check=True)
    figures: Figures = json.loads(done.stdout)
    return figures


def cost_of_an_action(real: dict[str, list[Path]]) -> dict[str, Figures]:
    """Time each title's games in turn, several times over, so that a busy moment cannot favour one title."""
    least = dict.fromkeys(chain.from_iterable(real.values()), inf)
    for _ in range(ROUNDS):
        for path in least:
            least[path] = min(least[path], seconds(path))
    costs = {title: 1e6 * sum(least[one] for one in paths) / sum(map(actions, paths)) for title, paths in real.items()}
    return {title: {"us": round(cost), "share": round(cost / costs[BASELINE], 2)} for title, cost in costs.items()}


def every_title() -> dict[str, object]:
    report: dict[str, object] = {path.name: in_a_new_process(path) for path in sorted(FOLDER.glob(f"{BASELINE}-*"))}
    real = {title: sorted(set(SHARED.glob(f"records/{title}/real/real-?.json")) - {UNCHECKABLE}) for title in TITLES}
    real = {title: paths for title, paths in real.items() if paths}
    for title, paths in real.items():
        report |= {f"{title}/{path.name}": in_a_new_process(path) for path in paths}
    return report | {"an action": cost_of_an_action(real)}


if __name__ == "__main__":
    if sys.argv[1:2] == [ONE]:
        print(json.dumps(measure(Path(sys.argv[2]))))
    elif sys.argv[1:]:
        print(json.dumps({path.name: in_a_new_process(path) for path in map(Path, sys.argv[1:])}))
    else:
        print(json.dumps(every_title()))
