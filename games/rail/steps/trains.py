"""What every title's train step shares: buying from the bank, the pool or a company, and discarding."""

from collections.abc import Callable, Iterator

from games.rail.abilities import ClosesOnTrain
from games.rail.actions import BANK, BuyTrain, Discard
from games.rail.depot import find_excess, on_sale, sell_new
from games.rail.finance import close_private, pay_with_help
from games.rail.rounds import Consent, Decider, Rule, Step
from games.rail.shares import POOL
from games.rail.specs import Train
from games.rail.state import Asked, State
from games.rail.train_names import train_label
from games.text import listed


def has_room(state: State) -> bool:
    return len(state.operating.trains) < state.train_limit(state.operating)


def can_afford_a_train(state: State) -> bool:
    """Whether the operating company has room for a train, and the cash for one from anywhere."""
    company = state.operating
    if not has_room(state) or not company.cash:
        return False
    others_have_one = any(other.trains for other in state.companies.values() if other is not company)
    return others_have_one or any(offer.price <= company.cash for offer in on_sale(state))


def _availability_objection(state: State, buy: BuyTrain) -> str | None:
    company, name, money, rule = (
        state.operating,
        train_label(buy.train.name),
        state.title.money,
        state.title.cite("trains"),
    )
    if not has_room(state):
        advice = " Scrap a wounded one first." if any(map(state.is_wounded, company.trains)) else ""
        return f"{company.symbol} is at its limit of {state.train_limit(company)} trains{rule}.{advice}"
    if buy.seller == company.symbol:
        return f"{company.symbol} cannot buy a train from itself."
    if buy.seller not in (BANK, POOL):
        seller = state.companies.get(buy.seller)
        return None if seller and buy.train in seller.trains else f"{buy.seller} has no {name}."
    offers = [offer.train for offer in on_sale(state) if offer.seller == buy.seller]
    if buy.train not in offers:
        has = listed(dict.fromkeys(f"the {train_label(train.name)}" for train in offers), "or") or "no train"
        such = "that" if any(train.name == buy.train.name for train in offers) else "a"
        return f"The {buy.seller} cannot sell {such} {name} now. It offers {has}{rule}."
    if buy.price != (price := state.face_value(buy.train)):
        return f"A {name} from the {buy.seller} costs {money(price)}, not {money(buy.price)}{rule}."
    return None


def _other_side(state: State, buy: BuyTrain) -> Decider | None:
    seller = state.companies.get(buy.seller)
    return state.decider_for(buy.seller) if seller and seller.director != state.turn.seat else None


def _terms(state: State, buy: BuyTrain) -> dict[str, object]:
    turn = state.turn
    return {"by": turn.operator, "seat": turn.seat, "train": buy.train.name, "seller": buy.seller, "price": buy.price}


def without(state: State, trains: tuple[Train, ...], gone: Train) -> tuple[Train, ...]:
    """Return the trains less one card, whichever side of it is up."""
    return tuple(one for one in trains if one.number != gone.number or state.card(one) is not state.card(gone))


def take_train(state: State, buy: BuyTrain) -> None:
    company, seller = state.operating, state.companies.get(buy.seller)
    helped = pay_with_help(state, company, buy.price, buy.seller if seller else BANK)
    if seller:
        seller.trains = without(state, seller.trains, buy.train)
    state.pool_trains = without(state, state.pool_trains, buy.train)
    company.trains += (buy.train,)
    state.turn.emergency_price = 0
    state.tell("train", helped=helped, **_terms(state, buy))
    for private, _, power in list(state.powers(ClosesOnTrain)):
        if power.company == company.symbol:
            close_private(state, private)
            state.tell("privates closed", privates=[private])
    if buy.seller == BANK:
        sell_new(state, state.card(buy.train))


def purchase_rule(
    funding_objection: Callable[[State, BuyTrain], str | None],
    lowest_price: Callable[[State, Train], int] = lambda state, train: 1,
) -> Rule[BuyTrain]:
    """Make the rule for buying a train, given a title's rules on paying for one and on another company's price."""

    def candidates(state: State) -> Iterator[BuyTrain]:
        yield from on_sale(state)
        for symbol, company in state.companies.items():
            yield from (BuyTrain(train, symbol, lowest_price(state, train)) for train in company.trains)

    return Rule(
        take_train,
        lambda state, buy: _availability_objection(state, buy) or funding_objection(state, buy),
        candidates,
        consent=Consent(_other_side, lambda state, buy: state.tell("train offer", **_terms(state, buy))),
    )


def discarder(state: State, train: Train) -> str:
    """Return the company over the limit that owns this train, or "". They may discard in any order."""
    return next((symbol for symbol in state.turn.discarding if train in state.companies[symbol].trains), "")


def _discard_objection(state: State, action: Discard) -> str | None:
    return None if discarder(state, action.train) else f"{state.actor} has no {train_label(action.train.name)}."


def _discard(state: State, action: Discard) -> None:
    company, wounded = state.companies[discarder(state, action.train)], state.is_wounded(action.train)
    company.trains = without(state, company.trains, action.train)
    if not wounded:
        state.pool_trains += (action.train,)
    state.tell("discard", by=company.symbol, seat=company.director, train=action.train.name, pool=not wounded)
    find_excess(state)


def _discards(state: State) -> Iterator[Discard]:
    return (Discard(train) for symbol in state.turn.discarding for train in state.companies[symbol].trains)


def _discarding_seat(state: State, action: Discard) -> int:
    return state.companies[discarder(state, action.train)].director


DISCARD = Step(
    Asked.DISCARD,
    "discard a train",
    {Discard: Rule(_discard, _discard_objection, _discards, seat=_discarding_seat)},
    waits=lambda state: bool(state.turn.discarding),
    decider=lambda state: state.decider_for(state.turn.discarding[0]),
)
