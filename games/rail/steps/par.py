"""Starting a company by setting its par price, in a title with full capitalisation."""

from collections.abc import Iterator

from games.rail.actions import BANK, Par
from games.rail.finance import pay, start_company
from games.rail.rounds import Rule
from games.rail.state import State
from games.rail.steps.share_trading import PAR, already_bought, at_certificate_limit, must_sell, note_purchase
from games.text import listed


def price_objection(state: State, par: Par) -> str | None:
    """Say why nobody could start this company at this price."""
    title = state.title
    if par.company in state.companies:
        return f"{par.company} has been started already."
    if par.price not in title.market.pars:
        return f"A company starts at {listed(map(title.money, title.market.pars), 'or')}{title.cite('par')}."
    return None


def par_cost(state: State, par: Par) -> int:
    return state.title.companies[par.company].certificate * par.price


def par_objection(state: State, par: Par) -> str | None:
    seat, title = state.turn.seat, state.title
    if objection := price_objection(state, par) or already_bought(state):
        return objection
    if (cost := par_cost(state, par)) > state.cash[seat]:
        costs = (
            f"the {title.words.director}'s certificate at {title.money(par.price)} a share costs {title.money(cost)}"
        )
        return f"You have {title.money(state.cash[seat])}; {costs}{title.cite('par')}."
    return at_certificate_limit(state, seat) or must_sell(state)


def set_par(state: State, par: Par, seat: int, cost: int) -> None:
    state.tell("par", seat=seat, company=par.company, price=par.price, cost=cost)
    pay(state, seat, BANK, cost)
    start_company(state, par.company, seat, par.price)


def _buy_presidency(state: State, par: Par) -> None:
    set_par(state, par, state.turn.seat, par_cost(state, par))
    note_purchase(state, par.company, PAR)


def pars(state: State) -> Iterator[Par]:
    """Yield each company that has not been started, at each par price."""
    for symbol in state.title.companies:
        if symbol not in state.companies:
            yield from (Par(symbol, price) for price in state.title.market.pars)


def can_par(state: State) -> bool:
    lowest = min(state.title.market.pars)
    unstarted = (Par(symbol, lowest) for symbol in state.title.companies if symbol not in state.companies)
    cash = state.cash[state.turn.seat]
    return any(par_cost(state, par) <= cash and not par_objection(state, par) for par in unstarted)


START = Rule(_buy_presidency, par_objection, pars)
