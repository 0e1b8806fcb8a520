"""Running trains, paying out, and closing a company's privates (rules 9.5 to 9.7)."""

from typing import NamedTuple

from games.rail.actions import BANK, Pay, Payout, Run
from games.rail.companies import PRIVATES
from games.rail.finance import close_private, move_price, pay
from games.rail.map_state import network_of
from games.rail.routes import revenue, run_objection
from games.rail.state import RanRoute, State


def routes_objection(state: State, run: Run) -> str | None:
    company, idle = state.operating, list(state.operating.trains)
    for train, _ in run.routes:
        if train not in idle:
            if train in company.trains:
                return f"{company.symbol} can run that {train.name} only once."
            return f"{company.symbol} has no such {train.name}."
        idle.remove(train)
    runners = ((train.runner(state.phase), route) for train, route in run.routes)
    return run_objection(network_of(state, company.symbol), runners)


def valued(state: State, run: Run) -> tuple[RanRoute, ...]:
    """Return a run's routes with the revenue of each."""
    network = network_of(state, state.turn.operator)
    return tuple(
        RanRoute(train.name, revenue(network, train.runner(state.phase), route), tuple(route.hexes), tuple(route.stops))
        for train, route in run.routes
    )


def run_trains(state: State, run: Run) -> None:
    turn, routes = state.turn, valued(state, run)
    turn.earnings, turn.step_finished = sum(route.revenue for route in routes), True
    state.last_runs[turn.operator], state.last_runner = routes, turn.operator
    told = [[route.train, route.revenue, route.hexes[0], route.hexes[-1]] for route in routes]
    state.tell("run", by=turn.operator, seat=turn.seat, routes=told)


def private_income(state: State, owner: int | str) -> int:
    return sum(PRIVATES[private].income(state.phase) for private in state.privates_of(owner))


def add_private_income(state: State) -> None:
    state.turn.earnings += private_income(state, state.turn.operator)


class Dividend(NamedTuple):
    """Who gets what from one way of paying out."""

    per_share: int
    to_company: int
    to_players: tuple[int, ...]
    spaces: int
    """How far the price moves to the right."""


def dividend(state: State, payout: Payout) -> Dividend:
    shares, earnings = state.operating.shares, state.turn.earnings
    per_share = {"full": earnings, "half": earnings // 2, "withhold": 0}[payout] // shares.size
    spaces = -1 if not per_share else int(10 * per_share >= state.price(state.turn.operator))
    to_company = earnings - per_share * (shares.size - shares.treasury)
    return Dividend(per_share, to_company, tuple(per_share * held for held in shares.held), spaces)


def pay_out(state: State, action: Pay) -> None:
    company, paid = state.operating, dividend(state, action.payout)
    details = {"earnings": state.turn.earnings, "per_share": paid.per_share, "kept": paid.to_company}
    details["privates"] = private_income(state, company.symbol)
    state.tell("dividend", by=company.symbol, seat=company.director, payout=action.payout, **details)
    pay(state, BANK, company.symbol, paid.to_company)
    for seat, amount in enumerate(paid.to_players):
        pay(state, BANK, seat, amount)
    move_price(state, company, paid.spaces)
    state.turn.step_finished = True


def fall_without_earnings(state: State) -> None:
    if not state.turn.earnings:
        move_price(state, state.operating, -1, "no earnings")


def cash_in_privates(state: State) -> None:
    company = state.operating
    for private in state.privates_of(company.symbol):
        value = PRIVATES[private].face_value
        state.tell("private absorbed", by=company.symbol, seat=company.director, private=private, value=value)
        pay(state, BANK, company.symbol, value)
        close_private(state, private)
