"""CPU time of the best-route search: python benchmarks/routes.py [FILE ...]

The files are 18xx.games records of 1858, plain or gzipped. Every run in them is searched with nothing remembered.
Tile sheets are timed for the plain files only, as the gzipped ones are generated games that build at random.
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
from typing import TypeVar

from bot.runtime import tune_runtime
from games.rail.actions import Lay, Station
from games.rail.best_routes import MOST_STEPS, Best, best_routes
from games.rail.best_run import gains
from games.rail.eighteenxx.importing import Import
from games.rail.map_state import network_of
from games.rail.state import Asked, State
from games.rail.steps.stations import legal_stations
from games.rail.steps.track import Builder
from games.rail.titles.g1858.title import TITLE
from harness.reference import RECORDS_1858
from harness.worst_cases import densest_network

DENSE_TRAINS = (("7E", "7E"), ("5D", "7E"), ("6M", "6M"), ("6M", "5D"), ("6H", "6H"))
HARDEST, TICK = 5, 0.005

T = TypeVar("T")


def positions(file: Path) -> Iterator[tuple[str, State]]:
    """Yield the positions in which a company with trains is to build or run, each with a name."""
    raw = file.read_bytes()
    game = Import(TITLE, json.loads(gzip.decompress(raw) if file.suffix == ".gz" else raw))
    for action in game.play():
        state = game.state
        operating = state.asked in (Asked.TRACK, Asked.STATION, Asked.RUN) and state.actor in state.companies
        if operating and state.operating.trains:
            yield f"{file.name.partition('.')[0]} after action {action}", state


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


def measure(files: Sequence[Path]) -> dict[str, object]:
    runs: list[tuple[float, str, int, bool]] = []
    hardest: list[tuple[float, Callable[[], Best]]] = []
    sheet_times: list[tuple[float, str, bool]] = []
    for file in files:
        for name, state in positions(file):
            if state.asked == Asked.RUN:
                trains = [state.runner(train) for train in state.operating.trains]
                ms, best = timed(search := partial(best_routes, network_of(state, state.actor), trains))
                runs.append((ms, name, best.steps, best.proven))
                hardest.append((ms, search))
                hardest = nlargest(HARDEST, hardest, key=lambda one: one[0])
            elif file.suffix != ".gz":
                for sheet in sheets(state):
                    ms, figures = timed(partial(gains, state, sheet))
                    sheet_times.append((ms, name, figures is not None))

    dense = {}
    for names in DENSE_TRAINS:
        trains = [TITLE.cards[name].runners[name] for name in names]
        ms, best = timed(partial(best_routes, densest_network(trains[0].gauge), trains))
        dense[" ".join(names)] = {"ms": ms, "revenue": best.revenue, "proven": best.proven, "steps": best.steps}

    searches = [search for _, search in hardest]
    tune_runtime()  # as the bot does
    return {
        "runs": {
            "count": len(runs),
            **spread([ms for ms, *_ in runs]),
            "worst": max(runs)[1] if runs else None,
            "over_a_second": sum(ms > 1000 for ms, *_ in runs),
            "unproven": sum(not proven for *_, proven in runs),
            "most_steps": max((steps for _, _, steps, _ in runs), default=0),
            "step_limit": MOST_STEPS,
        },
        "densest_board": dense,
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


if __name__ == "__main__":
    default = sorted([*RECORDS_1858.glob("real/real-?.json"), *RECORDS_1858.glob("generated/*.json.gz")])
    if not (files := [Path(name) for name in sys.argv[1:]] or default):
        sys.exit(f"There are no records in {RECORDS_1858}. Name some 18xx.games files of 1858.")
    print(json.dumps(measure(files)))
