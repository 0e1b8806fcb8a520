"""A player buying and selling shares in a stock round, and converting a company."""

from collections.abc import Iterator

from games.rail.actions import BANK, Buy, Convert, Sell
from games.rail.finance import move_price, move_shares, pay
from games.rail.market import Zone
from games.rail.rounds import Rule
from games.rail.shares import POOL, SOURCES, TREASURY, Source
from games.rail.state import State
from games.rail.steps.issuing import AT_LEAST_ONE, pool_objection
from games.rail.title import StockTurn
from games.text import counted

PAR, PRIVATE = "par", "private"
"""The purchases in `Turn.bought` that are not of one share."""
CONVERTED_SIZE = 10
NUMBER_WORDS = {2: "two", 3: "three"}


def not_started(state: State, company: str) -> str | None:
    return None if company in state.companies else f"{company} has not been started."


def at_certificate_limit(state: State, seat: int) -> str | None:
    held, limit = state.certificates(seat), state.limits.certificates
    if held < limit:
        return None
    return f"You hold {held} certificates, and the limit is {limit}{state.title.cite('limits')}."


def must_sell(state: State) -> str | None:
    """Return the objection to passing or buying, if the player is over a limit and can sell."""
    seat, cite = state.turn.seat, state.title.cite
    held, limit = state.certificates(seat), state.limits.certificates
    if held > limit and can_sell(state):
        return f"You hold {held} certificates, and must first sell down to the limit of {limit}{cite('selling')}."
    most = state.limits.holding_percent
    for symbol, company in state.companies.items() if state.title.shares.sell_down_holdings else ():
        shares = company.shares
        if seat != shares.director:  # nobody else can hold more than half
            continue
        if (
            (percent := shares.percent(shares.held[seat])) > most
            and state.zone(symbol) < Zone.ORANGE
            and not sell_objection(state, Sell(symbol, 1))
        ):
            return (
                f"You hold {percent}% of {symbol}, and must first sell down to the limit of {most}%{cite('selling')}."
            )
    return None


def at_holding_limit(state: State, company: str, seat: int) -> str | None:
    shares, limit = state.shares_of(company), state.limits.holding_percent
    held = shares.held[seat]
    if shares.percent(held + 1) <= limit or state.zone(company) >= Zone.ORANGE:
        return None
    rule = state.title.cite("buying")
    return f"You hold {shares.percent(held)}% of {company}, and another share would pass {limit}%{rule}."


def none_left(state: State, company: str, source: Source) -> str | None:
    return (
        None if state.shares_of(company).count(source) else f"The {state.title.pile(source)} has no share of {company}."
    )


def already_bought(state: State) -> str | None:
    return f"You have made this turn's one purchase{state.title.cite('buying')}." if state.turn.bought else None


def note_purchase(state: State, symbol: str, kind: str) -> None:
    """Count a purchase as the turn's one, and end the turn unless the title lets the player sell afterwards."""
    turn, order = state.turn, state.title.shares.turn
    turn.acted = True
    if order == StockTurn.SELL_BUY or (order == StockTurn.SELL_BUY_OR_BUY_SELL and turn.sold):
        turn.step_finished = True
    else:
        turn.bought += ((symbol, kind),)


def share_price(state: State, company: str, source: Source) -> int:
    """Return what one share costs. With full capitalisation, an unsold one costs the par price."""
    par = state.companies[company].par
    return par if par and source == TREASURY else state.price(company)


def _further_purchase_objection(state: State, buy: Buy) -> str | None:
    if not state.turn.bought or state.zone(buy.company) < Zone.BROWN:
        return already_bought(state)
    title, sources = state.title, state.title.shares.several_from
    earlier = (purchase for purchase in state.turn.bought if purchase[1] != PRIVATE)
    if all(company == buy.company and source in sources for company, source in (*earlier, (buy.company, buy.source))):
        return None
    piles = " or the ".join(map(title.pile, sources))
    return (
        f"Several purchases in a turn must all be shares of one brown company, from the {piles}{title.cite('buying')}."
    )


def buy_objection(state: State, buy: Buy) -> str | None:
    seat, symbol, title = state.turn.seat, buy.company, state.title
    if objection := not_started(state, symbol):
        return objection
    if (seat, symbol) in state.sold_this_round:
        return f"You sold {symbol} in this stock round, so you cannot buy it until the next{title.cite('buying')}."
    objection = none_left(state, symbol, buy.source) or _further_purchase_objection(state, buy)
    if objection := objection or at_holding_limit(state, symbol, seat):
        return objection
    if (price := share_price(state, symbol, buy.source)) > state.cash[seat]:
        costs = f"a share of {symbol} costs {title.money(price)}"
        return f"You have {title.money(state.cash[seat])}; {costs}{title.cite('buying')}."
    return (None if state.zone(symbol) else at_certificate_limit(state, seat)) or must_sell(state)


def buy_share(state: State, buy: Buy) -> None:
    seat, company = state.turn.seat, state.companies[buy.company]
    price = share_price(state, buy.company, buy.source)
    state.tell("buy", seat=seat, company=buy.company, source=buy.source, price=price)
    pay(state, seat, buy.company if buy.source == TREASURY and not company.par else BANK, price)
    move_shares(state, company, 1, buy.source, seat)
    note_purchase(state, buy.company, buy.source)


def _purchases(state: State) -> Iterator[Buy]:
    cash = state.cash[state.turn.seat]
    for symbol, company in state.companies.items():
        for source in SOURCES:
            if company.shares.count(source) and share_price(state, symbol, source) <= cash:
                yield Buy(symbol, source)


def can_buy(state: State) -> bool:
    return any(not buy_objection(state, buy) for buy in _purchases(state))


def holding_objection(state: State, sell: Sell) -> str | None:
    """Say why the player whose turn it is does not have these shares to sell."""
    if objection := not_started(state, sell.company):
        return objection
    held = state.companies[sell.company].shares.held[state.turn.seat]
    if not 0 < sell.shares <= held:
        return f"You hold {counted(held, 'share')} of {sell.company}." if sell.shares else AT_LEAST_ONE
    return None


def sale_objection(state: State, sell: Sell) -> str | None:
    """Say why shares that the player holds cannot go to the pool, in a stock round or an emergency."""
    company, title = state.companies[sell.company], state.title
    if title.shares.one_sale_a_turn and sell.company in state.turn.sold:
        return f"You have sold {sell.company} this turn. Undo that and sell them together, or wait for your next turn."
    if objection := pool_objection(state, company, sell.shares):
        return objection
    shares, seat = company.shares, state.turn.seat
    if seat == shares.director and max(shares.moved(sell.shares, seat, POOL).held) < shares.certificate:
        return (
            f"Nobody else has {NUMBER_WORDS.get(shares.certificate, shares.certificate)} shares of {sell.company}, "
            f"so you must keep the {title.words.director}'s certificate{title.cite('selling')}."
        )
    return None


def sell_objection(state: State, sell: Sell) -> str | None:
    return (
        holding_objection(state, sell)
        or state.title.shares.sale_objection(state, state.companies[sell.company])
        or sale_objection(state, sell)
    )


def sell_to_pool(state: State, sell: Sell) -> None:
    """Sell the shares of the player whose turn it is, and lower the price."""
    turn, company = state.turn, state.companies[sell.company]
    seat, total = turn.seat, sell.shares * state.price(sell.company)
    shift = state.title.shares.price_after_sale(sell.shares, company.director == seat)
    state.tell("sell", seat=seat, company=sell.company, shares=sell.shares, total=total)
    turn.sold += (sell.company,)
    pay(state, BANK, seat, total)
    move_shares(state, company, sell.shares, seat, POOL)
    move_price(state, company, shift)


def sell_shares(state: State, sell: Sell) -> None:
    state.turn.acted = True
    state.sold_this_round += ((state.turn.seat, sell.company),)
    sell_to_pool(state, sell)


def sales(state: State) -> Iterator[Sell]:
    """Yield every sale that the player whose turn it is has the shares for."""
    for symbol, company in state.companies.items():
        yield from (Sell(symbol, count + 1) for count in range(company.shares.held[state.turn.seat]))


def can_sell(state: State) -> bool:
    seat, barred = state.turn.seat, state.title.shares.sale_objection
    for symbol, company in state.companies.items():
        if company.shares.held[seat] and not barred(state, company) and not sale_objection(state, Sell(symbol, 1)):
            return True
    return False


def convert_objection(state: State, convert: Convert) -> str | None:
    if objection := not_started(state, convert.company):
        return objection
    company, title = state.companies[convert.company], state.title
    if company.shares.size == CONVERTED_SIZE:
        return f"{convert.company} has ten shares already."
    if company.director != state.turn.seat:
        return f"Only {convert.company}'s {title.words.director} can convert it{title.cite('converting')}."
    return None


def convert_company(state: State, convert: Convert) -> None:
    company = state.companies[convert.company]
    company.shares = company.shares.grown_to(CONVERTED_SIZE)
    state.tell("convert", seat=state.turn.seat, company=convert.company)


BUY = Rule(buy_share, buy_objection, _purchases)
SELL = Rule(sell_shares, sell_objection, sales)
CONVERT = Rule(convert_company, convert_objection, lambda state: map(Convert, state.companies))
