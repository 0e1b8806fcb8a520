"""A company dealing in its own shares."""

from games.rail.actions import BANK, Issue, Pass, Redeem
from games.rail.finance import move_price, move_shares, pay
from games.rail.market import Shift
from games.rail.operating_round import mark_operated
from games.rail.rounds import Rule, Step
from games.rail.shares import POOL, TREASURY
from games.rail.state import Asked, Company, State
from games.rail.steps.passing import SKIP
from games.text import counted

SHARE_COUNTS = range(1, 6)
AT_LEAST_ONE = "That must be at least one share."


def can_deal(state: State) -> bool:
    return not issue_objection(state, Issue(1)) or not redeem_objection(state, Redeem(1))


def pool_objection(state: State, company: Company, count: int) -> str | None:
    shares = company.shares
    if count <= shares.room_in_pool:
        return None
    return (
        f"The pool may hold {shares.size // 2} of {company.symbol}'s {shares.size} shares, "
        f"and already has {shares.pool}{state.title.cite('selling')}."
    )


def supply_objection(state: State, company: Company, count: int) -> str | None:
    if count > company.shares.treasury:
        return f"{company.symbol} has {counted(company.shares.treasury, 'share')} in its treasury."
    return pool_objection(state, company, count) if count > 0 else AT_LEAST_ONE


def issue_objection(state: State, issue: Issue) -> str | None:
    company = state.operating
    if not company.operated:
        rule = state.title.cite("issuing")
        return f"{company.symbol} cannot issue shares in its first operating turn, except in an emergency{rule}."
    return supply_objection(state, company, issue.shares)


def sell_to_pool(state: State, count: int, emergency: bool = False) -> None:
    company = state.operating
    total = count * state.price(company.symbol)
    state.tell("issue", by=company.symbol, seat=company.director, shares=count, total=total, emergency=emergency)
    move_shares(state, company, count, TREASURY, POOL)
    pay(state, BANK, company.symbol, total)
    move_price(state, company, Shift(-1))


def issue_shares(state: State, issue: Issue) -> None:
    sell_to_pool(state, issue.shares)
    state.turn.step_finished = True


def redeem_objection(state: State, redeem: Redeem) -> str | None:
    company = state.operating
    if redeem.shares > company.shares.pool:
        return f"The pool has {counted(company.shares.pool, 'share')} of {company.symbol}."
    if (total := redeem.shares * state.price(company.symbol)) > company.cash:
        costs = f"redeeming {counted(redeem.shares, 'share')} costs {state.title.money(total)}"
        return f"{company.symbol} has {state.title.money(company.cash)}; {costs}{state.title.cite('issuing')}."
    return None if redeem.shares > 0 else AT_LEAST_ONE


def redeem_shares(state: State, redeem: Redeem) -> None:
    company = state.operating
    total = redeem.shares * state.price(company.symbol)
    state.tell("redeem", by=company.symbol, seat=company.director, shares=redeem.shares, total=total)
    move_shares(state, company, redeem.shares, POOL, TREASURY)
    pay(state, company.symbol, BANK, total)
    state.turn.step_finished = True


ISSUE_OR_REDEEM = Step(
    Asked.SHARES,
    "issue or redeem shares",
    {
        Issue: Rule(issue_shares, issue_objection, lambda _: map(Issue, SHARE_COUNTS)),
        Redeem: Rule(redeem_shares, redeem_objection, lambda _: map(Redeem, SHARE_COUNTS)),
        Pass: SKIP,
    },
    waits=can_deal,
    afterwards=mark_operated,
)
