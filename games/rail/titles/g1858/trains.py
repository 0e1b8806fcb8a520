"""The train step: scrapping wounded trains, and emergency money for a company that has none (rule 9.8)."""

from math import ceil

from games.rail.actions import BANK, BuyTrain, Issue, Pass, Scrap
from games.rail.depot import on_sale
from games.rail.finance import move_price
from games.rail.market import Shift
from games.rail.rounds import Rule, Step
from games.rail.shares import POOL
from games.rail.state import Asked, State
from games.rail.steps import issuing
from games.rail.steps.passing import passing, skip_step
from games.rail.steps.trains import can_afford_a_train, purchase_rule, without
from games.rail.titles.g1858.data import money
from games.text import counted

MUST_BUY = "After an emergency issue, {} must buy a train from the bank or the pool (rule 9.8)."


def _step_waits(state: State) -> bool:
    if state.turn.emergency_price or any(map(state.is_wounded, state.operating.trains)):
        return True
    return can_afford_a_train(state)


def _fall_without_a_train(state: State) -> None:
    if not state.operating.trains:
        move_price(state, state.operating, Shift(-1), "no train")


def _pass_objection(state: State, _: Pass) -> str | None:
    return MUST_BUY.format(state.turn.operator) if state.turn.emergency_price else None


def _funding_objection(state: State, buy: BuyTrain) -> str | None:
    company, name, price = state.operating, buy.train.name, buy.price
    funds = f"{company.symbol} has {money(company.cash)}"
    if buy.seller not in (BANK, POOL):
        if state.turn.emergency_price:
            return MUST_BUY.format(company.symbol)
        if not 1 <= price <= company.cash:
            return f"{funds}. A train from another company costs at least P1, all from the treasury (rule 9.8)."
        return None
    if company.trains and price > company.cash:
        return f"{funds}; a {name} costs {money(price)}. Only a company with no train gets emergency money (rule 9.8)."
    if price > company.cash + (own := state.cash[company.director]):
        return f"{funds} and its director {money(own)}; a {name} costs {money(price)} (rule 9.8)."
    if (last := state.turn.emergency_price) and company.cash - last > price:
        return f"{funds}, so it issued more shares than a {name} at {money(price)} needs. Buy a dearer one (rule 9.8)."
    return None


def _scrap_objection(state: State, action: Scrap) -> str | None:
    if action.train not in state.operating.trains:
        return f"{state.actor} has no {action.train.name}."
    healthy = f"Only a wounded train can be scrapped, and the {action.train.name} is not wounded (rule 9.8)."
    return None if state.is_wounded(action.train) else healthy


def scrap(state: State, action: Scrap) -> None:
    company = state.operating
    company.trains = without(state, company.trains, action.train)
    state.tell("scrap", by=company.symbol, seat=company.director, train=action.train.name)


def most_in_emergency(state: State) -> int:
    """The fewest shares that would pay for the dearest train on sale, if there are as many to issue."""
    company = state.operating
    lacking = max((offer.price for offer in on_sale(state)), default=0) - company.cash
    needed = 0 if company.trains else max(0, ceil(lacking / state.price(company.symbol)))
    return min(needed, company.shares.treasury, company.shares.room_in_pool)


def emergency_objection(state: State, issue: Issue) -> str | None:
    company = state.operating
    if company.trains:
        return f"{company.symbol} has a train, and only a company with none gets emergency money (rule 9.8)."
    if objection := issuing.supply_objection(state, company, issue.shares):
        return objection
    if issue.shares > (most := most_in_emergency(state)):
        needs = f"only {counted(most, 'share')}" if most else "no issue"
        return f"{company.symbol} has {money(company.cash)}, and needs {needs} for any train on sale (rule 9.8)."
    price, own = state.price(company.symbol), state.cash[company.director]
    if (utmost := company.cash + most * price + own) < (cheapest := min(offer.price for offer in on_sale(state))):
        return (
            f"{company.symbol} could raise {money(utmost)} at most, and the cheapest train costs {money(cheapest)}, "
            "so it may not issue shares (rule 9.8)."
        )
    if not _leads_to_a_train(state, issue):
        return (
            f"That would give {company.symbol} {money(company.cash + issue.shares * price)}, and its director has "
            f"{money(own)}. An emergency issue must end in buying a train that needs all of it (rule 9.8)."
        )
    return None


def _leads_to_a_train(state: State, issue: Issue) -> bool:
    """Whether an emergency issue can end in buying a train, or closes the company. Otherwise no move would be left."""
    after = state.copy()
    issue_in_emergency(after, issue)
    if state.turn.operator not in after.companies:
        return True
    if any(not PURCHASE.objection(after, offer) for offer in on_sale(after)):
        return True
    return any(not emergency_objection(after, Issue(more + 1)) for more in range(most_in_emergency(after)))


def issue_in_emergency(state: State, issue: Issue) -> None:
    state.turn.emergency_price = state.price(state.turn.operator)
    issuing.sell_to_pool(state, issue.shares, emergency=True)


PURCHASE = purchase_rule(_funding_objection)
TRAINS = Step(
    Asked.TRAINS,
    "buy trains",
    {
        BuyTrain: PURCHASE,
        Scrap: Rule(scrap, _scrap_objection, lambda state: map(Scrap, state.operating.trains)),
        Issue: Rule(issue_in_emergency, emergency_objection, lambda _: map(Issue, issuing.SHARE_COUNTS)),
        Pass: passing(skip_step, _pass_objection),
    },
    _step_waits,
    _fall_without_a_train,
)
