"""Running trains, and paying out or withholding what they earn."""

from collections.abc import Callable
from typing import NamedTuple

from games.rail.actions import BANK, Pay, Payout, Run
from games.rail.finance import move_price, pay, private_income
from games.rail.map_state import network_of
from games.rail.market import Shift
from games.rail.rounds import Rule, Step
from games.rail.routes import revenue, run_objection
from games.rail.state import Asked, RanRoute, State
from games.rail.tiles import BROAD


def routes_objection(state: State, run: Run) -> str | None:
    company, idle = state.operating, list(state.operating.trains)
    for train, _ in run.routes:
        if train not in idle:
            if train in company.trains:
                return f"{company.symbol} can run that {train.name} only once."
            return f"{company.symbol} has no such {train.name}."
        idle.remove(train)
    runners = ((state.runner(train), route) for train, route in run.routes)
    return run_objection(network_of(state, company.symbol), runners)


def valued(state: State, run: Run) -> tuple[RanRoute, ...]:
    """Return a run's routes with the revenue of each."""
    network = network_of(state, state.turn.operator)
    return tuple(
        RanRoute(train.name, revenue(network, state.runner(train), route), tuple(route.hexes), tuple(route.stops))
        for train, route in run.routes
    )


def run_trains(state: State, run: Run) -> None:
    turn, routes = state.turn, valued(state, run)
    turn.earnings, turn.step_finished = sum(route.revenue for route in routes), True
    state.last_runs[turn.operator], state.last_runner = routes, turn.operator
    told = [[route.train, route.revenue, route.hexes[0], route.hexes[-1]] for route in routes]
    state.tell("run", by=turn.operator, seat=turn.seat, routes=told)


class Dividend(NamedTuple):
    """Who gets what from one way of paying out."""

    per_share: int
    to_company: int
    to_players: tuple[int, ...]
    spaces: int
    """How far the price moves to the right."""


def dividend(state: State, payout: Payout) -> Dividend:
    shares, earnings = state.operating.shares, state.turn.earnings
    rules = state.title.dividends
    per_share = {"full": earnings, "half": earnings // 2, "withhold": 0}[payout] // shares.size
    spaces = rules.spaces_right(per_share, state.price(state.turn.operator))
    to_company = earnings - per_share * (shares.size - shares.count(rules.company_is_paid_for))
    return Dividend(per_share, to_company, tuple(per_share * held for held in shares.held), spaces)


def _privates_earn(state: State) -> int:
    return private_income(state, state.turn.operator) if state.title.dividends.include_privates else 0


def _payout_objection(state: State, action: Pay) -> str | None:
    if action.payout in state.title.dividends.payouts:
        return None
    return f"A company pays out all its earnings or withholds them all{state.title.cite('dividends')}."


def pay_out(state: State, action: Pay) -> None:
    company, paid = state.operating, dividend(state, action.payout)
    details = {"earnings": state.turn.earnings, "per_share": paid.per_share, "kept": paid.to_company}
    details["privates"] = _privates_earn(state)
    state.tell("dividend", by=company.symbol, seat=company.director, payout=action.payout, **details)
    company.earned, company.payout = state.turn.earnings, action.payout
    pay(state, BANK, company.symbol, paid.to_company)
    for seat, amount in enumerate(paid.to_players):
        if amount:
            pay(state, BANK, seat, amount)
    move_price(state, company, Shift(paid.spaces))
    state.turn.step_finished = True


def fall_without_earnings(state: State) -> None:
    if not state.turn.earnings:
        state.operating.earned, state.operating.payout = 0, ""
        move_price(state, state.operating, Shift(-1), "no earnings")


def has_route(state: State) -> bool:
    """Whether a station of the operating company is joined to another stop, whatever trains it has."""
    network = network_of(state, state.turn.operator)
    for station in network.stations:
        group = network.stop(station).group
        for leg in network.legs(station, BROAD):
            if leg.to != station and not (group and group == network.stop(leg.to).group):
                return True
    return False


def _add_private_income(state: State) -> None:
    state.turn.earnings += _privates_earn(state)


def run_step(waits: Callable[[State], bool]) -> Step:
    return Step(Asked.RUN, "run trains", {Run: Rule(run_trains, routes_objection)}, waits, _add_private_income)


DIVIDEND = Step(
    Asked.DIVIDEND,
    "pay or withhold the earnings",
    {Pay: Rule(pay_out, _payout_objection, lambda state: map(Pay, state.title.dividends.payouts))},
    waits=lambda state: state.turn.earnings > 0,
    afterwards=fall_without_earnings,
)
