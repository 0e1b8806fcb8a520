"""Moving money, shares and prices, with all that follows from each."""

from games.rail.actions import BANK
from games.rail.shares import Source
from games.rail.state import Company, Stage, State
from games.rail.titles.g1858.data import CLOSED

Purse = int | str
"""A seat, a company's symbol, or the bank."""


def pay(state: State, payer: Purse, payee: Purse, amount: int) -> None:
    for purse, change in ((payer, -amount), (payee, amount)):
        if isinstance(purse, int):
            state.cash[purse] += change
        elif purse == BANK:
            state.bank += change
        else:
            state.companies[purse].cash += change
    if state.bank < 0 and not state.bank_broken:
        state.bank_broken = True
        state.tell("bank broke", operating=state.stage == Stage.OPERATING)


def pay_with_help(state: State, company: Company, amount: int) -> int:
    """Pay the bank, with the director making up what the treasury lacks. Returns the director's part."""
    lacking = max(0, amount - company.cash)
    pay(state, company.director, company.symbol, lacking)
    pay(state, company.symbol, BANK, amount)
    return lacking


def move_shares(state: State, company: Company, count: int, source: int | Source, to: int | Source) -> None:
    director = company.director
    company.shares = company.shares.moved(count, source, to)
    if company.director != director:
        state.tell("director", company=company.symbol, seat=company.director)


def move_price(state: State, company: Company, spaces: int, why: str = "") -> None:
    symbol = company.symbol
    before = state.price(symbol)
    after = state.market.beside(before, spaces)
    if after == CLOSED:
        _close_company(state, company)
    elif after != before:
        state.market = state.market.with_marker(symbol, after)
        state.tell("price", company=symbol, before=before, after=after, why=why)


def _close_company(state: State, company: Company) -> None:
    symbol = company.symbol
    pay(state, symbol, BANK, company.cash)
    for private in state.privates_of(symbol):
        close_private(state, private)
    del state.companies[symbol]
    state.last_runs.pop(symbol, None)
    state.market = state.market.without(symbol)
    state.sold_this_round = tuple(sale for sale in state.sold_this_round if sale[1] != symbol)
    state.tell("company closed", company=symbol)


def close_private(state: State, private: str) -> None:
    state.owners.pop(private, None)
    state.closed += (private,)
