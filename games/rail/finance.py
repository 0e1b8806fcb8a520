"""Moving money, shares and prices, with all that follows from each."""

from dataclasses import replace

from games.rail.actions import BANK
from games.rail.market import CLOSED, Shift
from games.rail.shares import NOBODY, TREASURY, Holder, Source
from games.rail.state import Company, Stage, State, Transfer

CashHolder = int | str
"""A seat, a company's symbol, or the bank."""


def pay(state: State, payer: CashHolder, payee: CashHolder, amount: int) -> None:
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


def pay_with_help(state: State, company: Company, amount: int, payee: CashHolder = BANK) -> int:
    """Pay, with the director making up what the treasury lacks. Return the director's part."""
    lacking = max(0, amount - company.cash)
    pay(state, company.director, company.symbol, lacking)
    pay(state, company.symbol, payee, amount)
    return lacking


def private_income(state: State, owner: int | str) -> int:
    privates = state.title.privates
    return sum(privates[private].income(state.phase) for private, holder in state.owners.items() if holder == owner)


def start_company(state: State, symbol: str, seat: int, price: int, size: int | None = None) -> Company:
    """Give a player the director's certificate, and put the company's marker on the market. Nobody pays."""
    unstarted = state.shares_of(symbol).grown_to(size or state.title.companies[symbol].size)
    company = Company(symbol, replace(unstarted.moved(unstarted.certificate, TREASURY, seat), director=seat))
    if state.title.shares.float_percent:
        company.par, company.floated = price, False
    state.companies = dict(sorted((state.companies | {symbol: company}).items()))
    state.early_shares = tuple(share for share in state.early_shares if share[0] != symbol)
    state.market = state.market.with_marker(symbol, state.title.market.cell_priced(price))
    state.transfers.append(Transfer(symbol, unstarted.certificate, TREASURY, seat, seat))
    return company


def move_shares(state: State, company: Company, count: int, source: Holder, to: Holder) -> None:
    """Transfer shares, which can change the director and float the company. Nobody pays for them."""
    director = company.director
    company.shares = shares = company.shares.moved(count, source, to)
    state.transfers.append(Transfer(company.symbol, count, source, to, company.director))
    if company.director != director:
        state.tell("director", company=company.symbol, seat=company.director)
        if state.turn.operator == company.symbol:
            state.turn.seat = company.director
    needed = state.title.shares.float_percent
    if needed and not company.floated and shares.percent(shares.size - shares.treasury) >= needed:
        company.floated = True
        state.tell("float", company=company.symbol, cash=shares.size * company.par)
        pay(state, BANK, company.symbol, shares.size * company.par)


def give_share(state: State, symbol: str, source: Source, seat: int) -> None:
    """Give a player one share for nothing, even of a company that has not been started."""
    if symbol in state.companies:
        move_shares(state, state.companies[symbol], 1, source, seat)
    else:
        state.early_shares += ((symbol, seat),)
        state.transfers.append(Transfer(symbol, 1, source, seat, NOBODY))


def move_price(state: State, company: Company, shift: Shift, why: str = "") -> None:
    symbol = company.symbol
    before = state.market.cells[symbol]
    after = state.title.market.shifted(before, shift)
    if after.price == CLOSED:
        _close_company(state, company)
    elif after != before:
        state.market = state.market.with_marker(symbol, after)
        state.tell("price", company=symbol, before=before.price, after=after.price, why=why)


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
