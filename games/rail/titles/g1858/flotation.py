"""The two ways to start a public company (rule 8.2)."""

from collections.abc import Iterator
from itertools import product

from games.rail.actions import Par, StartWithPrivate
from games.rail.finance import pay, start_company
from games.rail.rounds import Rule
from games.rail.state import State, StationOffer
from games.rail.steps.par import pars
from games.rail.steps.share_trading import PAR, at_certificate_limit, must_sell, note_purchase
from games.rail.steps.stations import places_through
from games.rail.titles.g1858.companies import PRIVATES
from games.rail.titles.g1858.data import DIRECTORS_SHARES, PUBLIC_PHASE, START_PRICES, money
from games.rail.titles.g1858.stations import places_for_cash
from games.text import listed


def _already_running(state: State, company: str) -> str | None:
    return f"{company} has been started already." if company in state.companies else None


def with_private_objection(state: State, start: StartWithPrivate) -> str | None:
    seat, private, price = state.turn.seat, start.private, PRIVATES[start.private].start_price
    if state.phase >= PUBLIC_PHASE:
        return f"From phase {PUBLIC_PHASE} a company is started for cash, at a price of your choice (rule 8.2)."
    if state.cycle == 1:
        return "No company can be started in the first stock round (rule 8.3)."
    if state.owners.get(private) != seat:
        return f"You do not own {private}."
    if price is None:
        return f"{private} has no home city, so it cannot start a company (rule 8.2)."
    if price > state.cash[seat]:
        return f"You have {money(state.cash[seat])}; starting a company with {private} costs {money(price)} (rule 8.2)."
    if not places_through(state, private):
        return f"{private} has no home city with a vacant space for a station (rule 8.2)."
    return _already_running(state, start.company) or must_sell(state)


def start_with_private(state: State, start: StartWithPrivate) -> None:
    price = PRIVATES[start.private].start_price
    assert price
    state.owners[start.private] = start.company
    state.turn.offer = StationOffer(start.company, start.private, places_through(state, start.private), optional=False)
    _found(state, start.company, 5, price, price, start.private)


def for_cash_objection(state: State, start: Par) -> str | None:
    seat, cost = state.turn.seat, DIRECTORS_SHARES * start.price
    if state.phase < PUBLIC_PHASE:
        return f"Before phase {PUBLIC_PHASE} a company can be started only with one of your privates (rule 8.2)."
    if start.price not in START_PRICES:
        return f"A company starts at {listed(map(money, START_PRICES), 'or')} (rule 8.2)."
    if cost > state.cash[seat]:
        costs = f"the director's two shares at {money(start.price)} cost {money(cost)}"
        return f"You have {money(state.cash[seat])}; {costs} (rule 8.2)."
    if not places_for_cash(state, cost):
        return f"With {money(cost)}, the company could not pay for a station in any vacant city (rule 8.2)."
    return _already_running(state, start.company) or at_certificate_limit(state, seat)


def start_for_cash(state: State, start: Par) -> None:
    cost = DIRECTORS_SHARES * start.price
    state.turn.offer = StationOffer(start.company, "", places_for_cash(state, cost), optional=False)
    _found(state, start.company, 10, start.price, cost)


def _found(state: State, symbol: str, size: int, price: int, cost: int, private: str = "") -> None:
    seat = state.turn.seat
    start_company(state, symbol, seat, price, size)
    pay(state, seat, symbol, cost)
    state.tell("start", seat=seat, company=symbol, price=price, private=private)
    note_purchase(state, symbol, PAR)


def _starts_with_privates(state: State) -> Iterator[StartWithPrivate]:
    unstarted = (symbol for symbol in state.title.companies if symbol not in state.companies)
    return (StartWithPrivate(*start) for start in product(unstarted, state.privates_of(state.turn.seat)))


START_WITH_PRIVATE = Rule(start_with_private, with_private_objection, _starts_with_privates)
START_FOR_CASH = Rule(start_for_cash, for_cash_objection, pars)
