"""The most that the operating company's trains can earn, and how a tile or station would change it."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import chain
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
STEPS_A_BUTTON = 40_000
"""The search budget for a figure on the turn message, which every move pays for."""


class BestRun(NamedTuple):
    """The best run found for the operating company."""

    run: Run
    revenue: int
    """What the trains earn, without private income."""
    proven: bool
    """Otherwise the search stopped early, and a better run may exist."""


class Gains(NamedTuple):
    """What some tiles or stations would add to the best run, as far as the search budget went."""

    revenue: int | None
    """Of the best run as things stand, or None if even that was not proved."""
    each: tuple[int, ...]
    """For the first so many of them."""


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
    quick = _quick_best_run(key)
    return quick if quick.proven else search(key.state)


def quick_best_run(state: State) -> BestRun:
    """Return the best run that a short search finds. If that proves it, `best_run` has it for nothing."""
    return _quick_best_run(_CacheKey.of(state))


@lru_cache(maxsize=64)
def _quick_best_run(key: _CacheKey) -> BestRun:
    return _search(key.state, STEPS_A_BUTTON)[0]


def gains(state: State, actions: Sequence[Lay | Station]) -> list[int] | None:
    """What each would add to the best run. None if there are no trains to run, or it would take too long to say."""
    if state.turn.operator not in state.companies or not state.operating.trains:
        return None
    figures = some_gains(state, actions).each
    return list(figures) if len(figures) == len(actions) else None


def some_gains(state: State, actions: Sequence[Lay | Station]) -> Gains:
    """Work out what each would add to the best run, in the order given, until the budget runs out."""
    return _gains(_CacheKey.of(state), tuple(actions))


@lru_cache(maxsize=64)
def _gains(key: _CacheKey, actions: tuple[Lay | Station, ...]) -> Gains:
    steps_left, revenues = STEPS_A_SHEET, []
    for state in chain([key.state], (_after(key.state, action) for action in actions)):
        best, steps = _search(state, max(steps_left, 0))
        if not best.proven:
            break
        steps_left -= steps + STEPS_A_CHOICE
        revenues.append(best.revenue)
    return Gains(next(iter(revenues), None), tuple(revenue - revenues[0] for revenue in revenues[1:]))


def _after(state: State, action: Lay | Station) -> State:
    after = state.copy()
    if isinstance(action, Lay):
        put_tile(after, action)
    else:
        after.operating.stations += (action.place,)
    return after
