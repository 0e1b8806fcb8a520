"""CPU time to check whole 18xx games: reading the JSON, and every action through the rules.

Give files, or none for every title's real games in ../shared and the project's own. `first_s` is in a new process,
with nothing cached, and `warm_s` is the median of five more. With no files it ends with the cost of one action in each
title's real games, and that cost as a share of 1858's. Actions that were undone, chat and standing orders are not
counted, and automatic actions are.
"""

import json
import subprocess
import sys
from pathlib import Path
from statistics import median
from time import process_time

from bot.terminal.files import read_json
from games import game_file
from games.rail.eighteenxx.file import read_site_file
from harness.records import FOLDER
from harness.reference import SHARED

ONE = "--one"
BASELINE = "1858"
TITLES = (BASELINE, "1830", "1889", "18chesapeake")
UNCHECKABLE = SHARED / "records/1889/real/real-1.json"

Figures = dict[str, float]


def measure(path: Path) -> Figures:
    times = []
    for _ in range(6):
        started = process_time()
        record, _ = game_file.checked(stored := read_json(path))
        times.append(round(process_time() - started, 4))
    return {
        "actions": sum(len(entry.moves) for entry in read_site_file(stored).entries),
        "moves": len(record.steps) - 1,
        "first_s": times[0],
        "warm_s": median(times[1:]),
    }


def in_a_new_process(path: Path) -> Figures:
    done = subprocess.run([sys.executable, __file__, ONE, path], capture_output=True, check=True)
    figures: Figures = json.loads(done.stdout)
    return figures


def microseconds_an_action(games: list[Figures], time: str) -> float:
    return 1e6 * sum(game[time] for game in games) / sum(game["actions"] for game in games)


def every_title() -> dict[str, object]:
    report: dict[str, object] = {path.name: in_a_new_process(path) for path in sorted(FOLDER.glob(f"{BASELINE}-*"))}
    real: dict[str, list[Figures]] = {}
    for title in TITLES:
        for path in sorted(set(SHARED.glob(f"records/{title}/real/real-?.json")) - {UNCHECKABLE}):
            report[f"{title}/{path.name}"] = figures = in_a_new_process(path)
            real.setdefault(title, []).append(figures)
    for time in ("first_s", "warm_s") if BASELINE in real else ():
        costs = {title: microseconds_an_action(games, time) for title, games in real.items()}
        report[f"an action, by {time}"] = {
            title: {"us": round(cost), "share": round(cost / costs[BASELINE], 2)} for title, cost in costs.items()
        }
    return report


if __name__ == "__main__":
    if sys.argv[1:2] == [ONE]:
        print(json.dumps(measure(Path(sys.argv[2]))))
    elif sys.argv[1:]:
        print(json.dumps({path.name: in_a_new_process(path) for path in map(Path, sys.argv[1:])}))
    else:
        print(json.dumps(every_title()))
