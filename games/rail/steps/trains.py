"""Buying, scrapping and discarding trains, and emergency money (rule 9.8)."""

from math import ceil

from games.rail.actions import BANK, BuyTrain, Discard, Issue, Pass, Scrap
from games.rail.depot import on_sale, sell_new
from games.rail.finance import move_price, pay, pay_with_help
from games.rail.shares import POOL
from games.rail.state import Company, State
from games.rail.steps import issuing
from games.rail.titles.g1858.data import Train, money
from games.text import counted, listed

MUST_BUY = "After an emergency issue, {} must buy a train from the bank or the pool (rule 9.8)."


def train_step_waits(state: State) -> bool:
    company = state.operating
    if state.turn.emergency_price or any(train.is_wounded(state.phase) for train in company.trains):
        return True
    if len(company.trains) >= state.train_limit(company) or not company.cash:
        return False
    others_have_one = any(other.trains for other in state.companies.values() if other is not company)
    return others_have_one or any(offer.price <= company.cash for offer in on_sale(state))


def fall_without_a_train(state: State) -> None:
    if not state.operating.trains:
        move_price(state, state.operating, -1, "no train")


def pass_objection(state: State, _: Pass) -> str | None:
    return MUST_BUY.format(state.turn.operator) if state.turn.emergency_price else None


def purchase_objection(state: State, buy: BuyTrain) -> str | None:
    company = state.operating
    if len(company.trains) >= (limit := state.train_limit(company)):
        wounded = any(train.is_wounded(state.phase) for train in company.trains)
        advice = " Scrap a wounded one first." if wounded else ""
        return f"{company.symbol} is at its limit of {limit} trains (rule 9.8).{advice}"
    return _bank_objection(state, company, buy) if buy.seller in (BANK, POOL) else _deal_objection(state, company, buy)


def _bank_objection(state: State, company: Company, buy: BuyTrain) -> str | None:
    symbol, name, price = company.symbol, buy.train.name, buy.train.price
    offers = [offer.train for offer in on_sale(state) if offer.seller == buy.seller]
    if buy.train not in offers:
        has = listed(dict.fromkeys(f"the {train.name}" for train in offers), "or") or "no train"
        such = "that" if any(train.name == name for train in offers) else "a"
        return f"The {buy.seller} cannot sell {such} {name} now. It offers {has} (rule 9.8)."
    if buy.price != price:
        return f"A {name} from the {buy.seller} costs {money(price)}, not {money(buy.price)} (rule 9.8)."
    funds = f"{symbol} has {money(company.cash)}"
    if company.trains and price > company.cash:
        return f"{funds}; a {name} costs {money(price)}. Only a company with no train gets emergency money (rule 9.8)."
    if price > company.cash + (own := state.cash[company.director]):
        return f"{funds} and its director {money(own)}; a {name} costs {money(price)} (rule 9.8)."
    if (last := state.turn.emergency_price) and company.cash - last > price:
        return f"{funds}, so it issued more shares than a {name} at {money(price)} needs. Buy a dearer one (rule 9.8)."
    return None


def _deal_objection(state: State, company: Company, buy: BuyTrain) -> str | None:
    seller = state.companies.get(buy.seller)
    if seller is company:
        return f"{company.symbol} cannot buy a train from itself."
    if not seller or buy.train not in seller.trains:
        return f"{buy.seller} has no {buy.train.name}."
    if state.turn.emergency_price:
        return MUST_BUY.format(company.symbol)
    if not 1 <= buy.price <= company.cash:
        return (
            f"{company.symbol} has {money(company.cash)}. A train from another company costs at least P1, all from "
            "the treasury (rule 9.8)."
        )
    return None


def buy_train(state: State, buy: BuyTrain) -> None:
    """Buy a train or, if the seller has another director, ask them first."""
    turn, seller = state.turn, state.companies.get(buy.seller)
    if seller and seller.director != turn.seat:
        turn.request = buy
        state.tell("train offer", by=turn.operator, seat=turn.seat, **_terms(buy))
    else:
        take_train(state, buy)


def _terms(buy: BuyTrain) -> dict[str, object]:
    return {"train": buy.train.name, "seller": buy.seller, "price": buy.price}


def _without(trains: tuple[Train, ...], gone: Train) -> tuple[Train, ...]:
    return tuple(train for train in trains if (train.card, train.number) != (gone.card, gone.number))


def take_train(state: State, buy: BuyTrain) -> None:
    company, helped = state.operating, 0
    if seller := state.companies.get(buy.seller):
        pay(state, company.symbol, seller.symbol, buy.price)
        seller.trains = _without(seller.trains, buy.train)
    else:
        helped = pay_with_help(state, company, buy.price)
        state.pool_trains = _without(state.pool_trains, buy.train)
    company.trains += (buy.train,)
    state.turn.emergency_price = 0
    state.tell("train", by=company.symbol, seat=company.director, helped=helped, **_terms(buy))
    if buy.seller == BANK:
        sell_new(state, buy.train.card)
        _find_excess(state)


def _find_excess(state: State) -> None:
    companies = map(state.companies.__getitem__, state.market.order)
    state.turn.discarding = tuple(one.symbol for one in companies if len(one.trains) > state.train_limit(one))


def discard_objection(state: State, action: Discard | Scrap) -> str | None:
    owned = action.train in state.companies[state.actor].trains
    return None if owned else f"{state.actor} has no {action.train.name}."


def discard(state: State, action: Discard) -> None:
    company, wounded = state.companies[state.actor], action.train.is_wounded(state.phase)
    company.trains = _without(company.trains, action.train)
    if not wounded:
        state.pool_trains += (action.train,)
    state.tell("discard", by=company.symbol, seat=company.director, train=action.train.name, pool=not wounded)
    _find_excess(state)


def scrap_objection(state: State, action: Scrap) -> str | None:
    healthy = f"Only a wounded train can be scrapped, and the {action.train.name} is not wounded (rule 9.8)."
    return discard_objection(state, action) or (None if action.train.is_wounded(state.phase) else healthy)


def scrap(state: State, action: Scrap) -> None:
    company = state.operating
    company.trains = _without(company.trains, action.train)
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
    if objection := issuing.supply_objection(company, issue.shares):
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
    if any(not purchase_objection(after, offer) for offer in on_sale(after)):
        return True
    return any(not emergency_objection(after, Issue(more + 1)) for more in range(most_in_emergency(after)))


def issue_in_emergency(state: State, issue: Issue) -> None:
    state.turn.emergency_price = state.price(state.turn.operator)
    issuing.sell_to_pool(state, issue.shares, emergency=True)
