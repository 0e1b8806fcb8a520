"""The most that the operating company's trains can earn, and how a tile or station would change it."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from games.rail.actions import Lay, Run, Station
from games.rail.best_routes import MOST_STEPS, best_routes
from games.rail.building import put_tile
from games.rail.map_state import network_of
from games.rail.state import State

STEPS_A_SHEET = 250_000
"""The search budget for all the choices of one menu. `benchmarks/routes.py` shows that it takes under a second."""
STEPS_A_CHOICE = 200
"""What each choice is charged for setting up its position."""


class BestRun(NamedTuple):
    """The best run found for the operating company."""

    run: Run
    revenue: int
    """What the trains earn, without private income."""
    proven: bool
    """Otherwise the search stopped early, and a better run may exist."""


@dataclass(frozen=True)
class _CacheKey:
    """A position that equals any other in which the operating company has the same runs."""

    key: object
    state: State = field(compare=False)

    @classmethod
    def of(cls, state: State) -> "_CacheKey":
        company = state.operating
        # Not only the full cities: whether a new tile opens one depends on how many stations it holds.
        everyones = tuple(sorted(place for one in state.companies.values() for place in one.stations))
        track = state.title.board, frozenset(state.tiles.items())
        key = track, frozenset(company.stations), everyones, company.trains, state.phase
        return cls(key, state.copy())


def _search(state: State, most_steps: int) -> tuple[BestRun, int]:
    company = state.operating
    trains = [state.runner(train) for train in company.trains]
    best = best_routes(network_of(state, company.symbol), trains, most_steps)
    routes = tuple((train, route) for train, route in zip(company.trains, best.routes, strict=True) if route)
    return BestRun(Run(routes), best.revenue, best.proven), best.steps


def search(state: State) -> BestRun:
    """Search for the operating company's best run, at any step of its turn."""
    return _search(state, MOST_STEPS)[0]


def best_run(state: State) -> BestRun:
    """Like `search`, but cached."""
    return _best_run(_CacheKey.of(state))


@lru_cache(maxsize=64)
def _best_run(key: _CacheKey) -> BestRun:
    return search(key.state)


def gains(state: State, actions: Sequence[Lay | Station]) -> list[int] | None:
    """What each would add to the best run. None if there are no trains to run, or it would take too long to say."""
    if state.turn.operator not in state.companies or not state.operating.trains:
        return None
    figures = _gains(_CacheKey.of(state), tuple(actions))
    return None if figures is None else list(figures)


@lru_cache(maxsize=64)
def _gains(key: _CacheKey, actions: tuple[Lay | Station, ...]) -> tuple[int, ...] | None:
    steps_left, revenues = STEPS_A_SHEET, []
    for state in (key.state, *(_after(key.state, action) for action in actions)):
        best, steps = _search(state, max(steps_left, 0))
        if not best.proven:
            return None
        steps_left -= steps + STEPS_A_CHOICE
        revenues.append(best.revenue)
    return tuple(revenue - revenues[0] for revenue in revenues[1:])


def _after(state: State, action: Lay | Station) -> State:
    after = state.copy()
    if isinstance(action, Lay):
        put_tile(after, action)
    else:
        after.operating.stations += (action.place,)
    return after
