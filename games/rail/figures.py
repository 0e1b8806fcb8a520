"""The figures that a player weighs in a stock round: what each company earns, and what each player could raise."""

from threading import Lock
from typing import NamedTuple

from cachetools import LRUCache, cached

from games.rail.actions import Sell
from games.rail.best_routes import best_routes
from games.rail.map_state import network_of
from games.rail.orders.risks import in_stock_turn
from games.rail.state import Company, State
from games.rail.steps.share_trading import sell_objection

STEPS_A_COMPANY = 20_000
"""The search budget for one company's best run on a sheet."""


class Earned(NamedTuple):
    """What a company earned in one operating turn."""

    amount: int
    payout: str
    """A `Payout`, or "" if it earned nothing or the position does not say."""


class Prospect(NamedTuple):
    """The most that a company's trains could earn as the board stands."""

    revenue: int
    proven: bool
    """Otherwise the search stopped early, and they could earn more."""


def last_earned(state: State, company: Company) -> Earned | None:
    """Return what a company earned in its latest turn, or None if it has had none."""
    if company.earned is not None:
        return Earned(company.earned, company.payout)
    # A position from 0.1.0 has only the routes.
    routes = state.last_runs.get(company.symbol) if company.operated else None
    return None if routes is None else Earned(sum(route.revenue for route in routes), "")


def _all_that_a_run_depends_on(state: State, company: Company) -> object:
    everyones = tuple(sorted(place for one in state.companies.values() for place in one.stations))
    return state.title.board, frozenset(state.tiles.items()), everyones, company.stations, company.trains, state.phase


@cached(LRUCache(256), _all_that_a_run_depends_on, Lock())
def prospect(state: State, company: Company) -> Prospect:
    """Search for a company's best run. Trading shares changes none of it, so a stock round searches once."""
    if not (company.trains and company.stations):
        return Prospect(0, True)
    trains = [state.runner(train) for train in company.trains]
    best = best_routes(network_of(state, company.symbol), trains, STEPS_A_COMPANY)
    return Prospect(best.revenue, best.proven)


def yield_percent(state: State, company: Company) -> int:
    """Return one share's dividend from the best run, paid in full, as a percentage of the share price."""
    return round(100 * (prospect(state, company).revenue // company.shares.size) / state.price(company.symbol))


def sale_values(state: State, seat: int) -> dict[str, int]:
    """Return the most that a player could get for each company's shares in one turn of this stock round or the next."""
    turn = in_stock_turn(state, seat)

    def most(symbol: str) -> int:
        counts = range(state.companies[symbol].shares.held[seat], 0, -1)
        return next((count for count in counts if not sell_objection(turn, Sell(symbol, count))), 0)

    return {symbol: most(symbol) * state.price(symbol) for symbol in state.companies}


def liquidity(state: State, seat: int) -> int:
    """Return a player's cash, plus all that they could raise by selling in one stock turn."""
    return state.cash[seat] + sum(sale_values(state, seat).values())
