"""A player buying and selling shares, and converting a company (rules 8.1 and 8.2)."""

from games.rail.actions import BANK, Buy, Convert, Sell
from games.rail.finance import move_price, move_shares, pay
from games.rail.shares import DIRECTORS_SHARES, POOL, TREASURY, Source
from games.rail.state import Company, State
from games.rail.steps.issuing import AT_LEAST_ONE, pool_objection
from games.rail.titles.g1858.data import money
from games.text import counted


def not_started(state: State, company: str) -> str | None:
    return None if company in state.companies else f"{company} has not been started."


def at_certificate_limit(state: State, seat: int) -> str | None:
    held, limit = state.certificates(seat), state.limits.certificates
    return f"You hold {held} certificates, and the limit is {limit} (rule 8)." if held >= limit else None


def must_sell(state: State) -> str | None:
    """Return the objection to passing or buying, if the player is over the certificate limit and can sell."""
    held, limit = state.certificates(state.turn.seat), state.limits.certificates
    if held > limit and can_sell(state):
        return f"You hold {held} certificates, and must first sell down to the limit of {limit} (rule 8.1)."
    return None


def at_holding_limit(state: State, company: Company) -> str | None:
    shares, limit = company.shares, state.limits.holding_percent
    held = shares.held[state.turn.seat]
    if shares.percent(held + 1) <= limit:
        return None
    return f"You hold {shares.percent(held)}% of {company.symbol}, and another share would pass {limit}% (rule 8.2)."


def none_left(company: Company, source: Source) -> str | None:
    return None if company.shares.count(source) else f"The {source} has no share of {company.symbol}."


def end_with_purchase(state: State) -> None:
    state.turn.acted = state.turn.step_finished = True


def buy_objection(state: State, buy: Buy) -> str | None:
    if objection := not_started(state, buy.company):
        return objection
    seat, company, price = state.turn.seat, state.companies[buy.company], state.price(buy.company)
    if (seat, buy.company) in state.sold_this_round:
        return f"You sold {buy.company} in this stock round, so you cannot buy it until the next (rule 8.2)."
    if objection := none_left(company, buy.source) or at_holding_limit(state, company):
        return objection
    if price > state.cash[seat]:
        return f"You have {money(state.cash[seat])}; a share of {buy.company} costs {money(price)} (rule 8.2)."
    return at_certificate_limit(state, seat)


def buy_share(state: State, buy: Buy) -> None:
    seat, price = state.turn.seat, state.price(buy.company)
    state.tell("buy", seat=seat, company=buy.company, source=buy.source, price=price)
    pay(state, seat, buy.company if buy.source == TREASURY else BANK, price)
    move_shares(state, state.companies[buy.company], 1, buy.source, seat)
    end_with_purchase(state)


def can_buy(state: State) -> bool:
    return any(
        not buy_objection(state, Buy(symbol, source)) for symbol in state.companies for source in (TREASURY, POOL)
    )


def sell_objection(state: State, sell: Sell) -> str | None:
    if objection := not_started(state, sell.company):
        return objection
    seat, company = state.turn.seat, state.companies[sell.company]
    held = company.shares.held[seat]
    if not 0 < sell.shares <= held:
        return f"You hold {counted(held, 'share')} of {sell.company}." if sell.shares else AT_LEAST_ONE
    if not company.operated:
        return f"{sell.company} cannot be sold until it has had an operating turn (rule 8.1)."
    if sell.company in state.turn.sold:
        return f"You have sold {sell.company} this turn. Undo that and sell them together, or wait for your next turn."
    if objection := pool_objection(company, sell.shares):
        return objection
    if max(company.shares.moved(sell.shares, seat, POOL).held) < DIRECTORS_SHARES:
        return f"Nobody else has two shares of {sell.company}, so you must keep the director's certificate (rule 8.1)."
    return None


def sell_shares(state: State, sell: Sell) -> None:
    turn, company = state.turn, state.companies[sell.company]
    total, was_director = sell.shares * state.price(sell.company), company.director == turn.seat
    state.tell("sell", seat=turn.seat, company=sell.company, shares=sell.shares, total=total)
    turn.acted, turn.sold = True, (*turn.sold, sell.company)
    state.sold_this_round += ((turn.seat, sell.company),)
    pay(state, BANK, turn.seat, total)
    move_shares(state, company, sell.shares, turn.seat, POOL)
    if was_director:
        move_price(state, company, -1)


def can_sell(state: State) -> bool:
    return any(not sell_objection(state, Sell(symbol, 1)) for symbol in state.companies)


def convert_objection(state: State, convert: Convert) -> str | None:
    if objection := not_started(state, convert.company):
        return objection
    company = state.companies[convert.company]
    if company.shares.size == 10:
        return f"{convert.company} has ten shares already."
    return (
        None if company.director == state.turn.seat else f"Only {convert.company}'s director can convert it (rule 8.1)."
    )


def convert_company(state: State, convert: Convert) -> None:
    company = state.companies[convert.company]
    company.shares = company.shares.grown_to(10)
    state.tell("convert", seat=state.turn.seat, company=convert.company)
