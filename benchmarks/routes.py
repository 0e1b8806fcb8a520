"""CPU time of the best-route search: python benchmarks/routes.py [FILE ...]

The files are 18xx.games records, plain or gzipped, and each title gets its own figures. Every run in them is searched
with nothing remembered. Tile sheets are timed for the plain files only, as the gzipped ones are generated games that
build at random.
"""

import asyncio
import gzip
import json
import sys
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from heapq import nlargest
from pathlib import Path
from time import perf_counter, process_time
from typing import Any, NamedTuple, TypeVar

from bot.runtime import tune_runtime
from games.rail.actions import Lay, Station
from games.rail.best_routes import MOST_STEPS, Best, best_routes
from games.rail.best_run import gains
from games.rail.building import Builder
from games.rail.eighteenxx.importing import Import
from games.rail.map_state import network_of
from games.rail.state import Asked, State
from games.rail.steps.stations import legal_stations
from games.rail.title import Title
from games.rail.titles.registry import TITLES
from games.refusals import Refusal
from harness.reference import SHARED
from harness.worst_cases import STATIONS_1858, densest_network

BY_SITE_NAME = {title.site.title: title for title in TITLES.values()}
DENSE_TRAINS = (("7E", "7E"), ("5D", "7E"), ("6M", "6M"), ("6M", "5D"), ("6H", "6H"), ("D",), ("6", "D"), ("D", "D"))
DENSE_STATIONS = {
    "1858": STATIONS_1858,
    "1830": ("H12", "G19", "E19"),
    "1889": ("F9", "K4", "E2"),
    "18chesapeake": ("F8", "H6", "F2"),
}
HARDEST, TICK = 5, 0.005

T = TypeVar("T")


class Searched(NamedTuple):
    """One run of a record, searched."""

    ms: float
    name: str
    best: Best
    recorded: int
    diesel: bool


def read(file: Path) -> dict[str, Any]:
    raw = file.read_bytes()
    stored: dict[str, Any] = json.loads(gzip.decompress(raw) if file.suffix == ".gz" else raw)
    return stored


def positions(title: Title, file: Path) -> Iterator[tuple[str, State, State]]:
    """Yield the positions in which a company with trains is to build or run, each with a name and the next position."""
    game, before = Import(title, read(file)), None
    for action in game.play():
        state = game.state
        if before:
            yield f"{file.name.partition('.')[0]} before action {action}", before, state
        operating = state.asked in (Asked.TRACK, Asked.STATION, Asked.RUN) and state.actor in state.companies
        before = state.copy() if operating and state.operating.trains else None


def sheets(state: State) -> Iterator[Sequence[Lay | Station]]:
    """Yield each set of tiles or stations that a player would be shown together."""
    if state.asked == Asked.TRACK:
        builder = Builder(state)
        for hex in builder.hexes():
            yield list({(lay.tile.name, lay.tile.shape): lay for lay in builder.lays_in(hex)}.values())
    elif places := legal_stations(state):
        yield [Station(place) for place in places]


def timed(work: Callable[[], T]) -> tuple[float, T]:
    start = process_time()
    result = work()
    return round((process_time() - start) * 1000, 1), result


def spread(times: Sequence[float]) -> dict[str, float]:
    ranked = sorted(times) or [0]
    return {"median_ms": ranked[len(ranked) // 2], "p95_ms": ranked[len(ranked) * 95 // 100], "worst_ms": ranked[-1]}


async def loop_lag(searches: Sequence[Callable[[], Best]], at_once: int) -> dict[str, float]:
    """How late a short sleep wakes while the searches run in threads."""
    lags = []
    for search in searches:
        running = asyncio.gather(*(asyncio.to_thread(search) for _ in range(at_once)))
        while not running.done():
            start = perf_counter()
            await asyncio.sleep(TICK)
            lags.append(round((perf_counter() - start - TICK) * 1000, 1))
    return spread(lags)


def on_the_densest_board(title: Title) -> dict[str, object]:
    figures: dict[str, object] = {}
    for names in DENSE_TRAINS:
        if all(name in title.cards for name in names):
            trains = [title.cards[name].runners[name] for name in names]
            network = densest_network(trains[0].gauge, title.board, DENSE_STATIONS[title.name])
            ms, best = timed(partial(best_routes, network, trains))
            figures[" ".join(names)] = {"ms": ms, "revenue": best.revenue, "proven": best.proven, "steps": best.steps}
    return figures


def summary(runs: Sequence[Searched]) -> dict[str, object]:
    return {
        "count": len(runs),
        **spread([run.ms for run in runs]),
        "worst": max(runs, key=lambda run: run.ms).name if runs else None,
        "unproven": sum(not run.best.proven for run in runs),
        "below_the_recorded_run": sum(run.best.revenue < run.recorded for run in runs),
        "most_steps": max((run.best.steps for run in runs), default=0),
    }


def measure(title: Title, files: Sequence[Path]) -> dict[str, object]:
    runs: list[Searched] = []
    hardest: list[tuple[float, Callable[[], Best]]] = []
    sheet_times: list[tuple[float, str, bool]] = []
    refused = {}
    for file in files:
        try:
            for name, state, after in positions(title, file):
                if state.asked != Asked.RUN:
                    for sheet in () if file.suffix == ".gz" else sheets(state):
                        ms, figures = timed(partial(gains, state, sheet))
                        sheet_times.append((ms, name, figures is not None))
                elif after.asked != Asked.RUN or after.actor != state.actor:
                    trains = [state.runner(train) for train in state.operating.trains]
                    ms, best = timed(search := partial(best_routes, network_of(state, state.actor), trains))
                    recorded = sum(route.revenue for route in after.last_runs.get(state.actor, ()))
                    runs.append(Searched(ms, name, best, recorded, any(train.diesel for train in trains)))
                    hardest = nlargest(HARDEST, [*hardest, (ms, search)], key=lambda one: one[0])
        except Refusal as refusal:
            refused[file.name] = str(refusal)

    searches = [search for _, search in hardest]
    return {
        "runs": summary(runs),
        "runs_with_a_diesel": summary([run for run in runs if run.diesel]),
        "refused_files": refused,
        "step_limit": MOST_STEPS,
        "densest_board": on_the_densest_board(title),
        "sheets": {
            "count": len(sheet_times),
            **spread([ms for ms, *_ in sheet_times]),
            "worst": max(sheet_times)[1] if sheet_times else None,
            "share_with_figures": round(sum(shown for *_, shown in sheet_times) / max(len(sheet_times), 1), 3),
        },
        "event_loop_lag": {
            "one_search": asyncio.run(loop_lag(searches, 1)),
            "three_at_once": asyncio.run(loop_lag(searches[:1], 3)),
        },
    }


def main(names: Sequence[str]) -> None:
    folders = [SHARED / "records" / title.name for title in TITLES.values()]
    patterns = ("real/real-?.json", "generated/gen-??.json.gz")
    default = sorted(file for folder in folders for pattern in patterns for file in folder.glob(pattern))
    by_title: dict[Title, list[Path]] = {}
    for file in [Path(name) for name in names] or default:
        by_title.setdefault(BY_SITE_NAME[read(file)["title"]], []).append(file)
    if not by_title:
        sys.exit(f"There are no records in {SHARED / 'records'}. Name some 18xx.games files.")
    tune_runtime()  # as the bot does
    print(json.dumps({title.name: measure(title, files) for title, files in by_title.items()}))


if __name__ == "__main__":
    main(sys.argv[1:])
