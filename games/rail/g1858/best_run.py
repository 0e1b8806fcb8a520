"""The most that the operating company's trains can earn, and how a tile or station would change it."""

from collections.abc import Sequence
from typing import NamedTuple

from games.rail.best_routes import best_routes
from games.rail.g1858.actions import Lay, Run, Station
from games.rail.g1858.railway import network_of
from games.rail.g1858.state import State
from games.rail.g1858.track import put_tile


class BestRun(NamedTuple):
    run: Run
    revenue: int
    proven: bool


def search(state: State) -> BestRun:
    company = state.operating
    best = best_routes(network_of(state, company.symbol), [train.runner(state.phase) for train in company.trains])
    routes = tuple((train, route) for train, route in zip(company.trains, best.routes, strict=True) if route)
    return BestRun(Run(routes), best.revenue, best.proven)


def best_run(state: State) -> BestRun:
    return search(state)


def gains(state: State, actions: Sequence[Lay | Station]) -> list[int] | None:
    if state.turn.operator not in state.companies or not state.operating.trains:
        return None
    now, changes = best_run(state), []
    for action in actions:
        after = state.copy()
        if isinstance(action, Lay):
            put_tile(after, action)
        else:
            after.operating.stations += (action.place,)
        if not (best := search(after)).proven:
            return None
        changes.append(best.revenue - now.revenue)
    return changes
