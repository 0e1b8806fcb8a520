"""Reading what a company does after its run: the dividend, trains, and its own shares."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from games.interface import Choice, Menu, Unfinished
from games.move_parser import Argument
from games.rail.actions import BANK, PAYOUTS, Action, BuyTrain, Discard, Issue, Pay, Payout, Redeem, Scrap
from games.rail.depot import on_sale
from games.rail.legal import SHARE_COUNTS, legal_actions
from games.rail.notation.forms import Form, Said
from games.rail.notation.mover import FOR_ACTOR, Mover, like
from games.rail.notation.offers import dividend_choices
from games.rail.notation.previews import price_preview, purchase_preview
from games.rail.notation.slots import TRAIN_WORD
from games.rail.notation.spelling import CONFIRM, trains_sold_by
from games.rail.notation.words import BANK_WORDS, COMPANY_WORDS
from games.rail.pictures import TRAINS
from games.rail.shares import POOL
from games.rail.state import Asked
from games.rail.titles.g1858.data import CARD_OF, Train, money
from games.refusals import IllegalMove, NotUnderstood
from games.text import counted, listed

EXACTLY = "exactly"
EARNINGS = "[the] (dividend|dividends|earnings)"
DIVIDEND_ADVICE = like("pay", "pay half", "withhold")
PAY = Form(
    f"""[out] {{ [in] (full|all|everything) :full | half :half | (withhold|none|nothing) :withhold,
    [of] {EARNINGS}, [of] <amount>, for <actor> }} [out]""",
    DIVIDEND_ADVICE,
)
HALF = Form(f"{{ payout | [of] {EARNINGS}, [of] <amount>, for <actor> }}", DIVIDEND_ADVICE)
WITHHOLD = Form(f"{{ all|everything|it | half :half, [of] {EARNINGS}, [of] <amount>, for <actor> }}", DIVIDEND_ADVICE)

A_TRAIN = "[wounded :wounded] (<train> [train] | train)"
BUY_TRAIN = Form(
    f"""{{ [for] [(a|an) :article [<bank>] | the|another|1|one | (2|3|4|two|three|four) :several] {A_TRAIN} | trains,
    [from] ([the] <bank> | [the] <seller:company>), (for|at) <price:amount> | <price:bare_price>,
    for <actor> }} [{EXACTLY} :{EXACTLY} (<part:count>)*]""",
    like("buy 4H", "buy 4H from N for 150"),
)
OWN_TRAIN = Form(f"[a|an|the|my|1|one] {A_TRAIN} [for <actor>] |", like("scrap 2H", "discard 2H"))
OWN_SHARES = Form(
    f"""{{ (<count> | <percent:count> % | (all|max) :most) [share|shares] | a :one share | shares | stock,
    (of <actor> | {FOR_ACTOR}) [share|shares] }}""",
    like("issue 2", "redeem 1"),
)


def named_train(word: str, among: Sequence[Train], otherwise: str) -> Train:
    typed = TRAIN_WORD.fullmatch(word)
    assert typed
    for train in among:
        if train.name == typed[1].upper() and typed[2] in ("", str(train.number)):
            return train
    raise IllegalMove(otherwise)


def _train_word(said: Said) -> str | None:
    word: str | None = said["train"]
    if word and word[:2].upper() not in CARD_OF:
        raise NotUnderstood(f"There is no {word[:2].upper()}. The trains are {listed(CARD_OF)}.")
    return word


def _must_be_as_described(mover: Mover, said: Said, train: Train) -> None:
    if "wounded" in said and not mover.state.is_wounded(train):
        raise IllegalMove(f"The {train.name} is not wounded.")


def _dividend(mover: Mover, form: Form) -> Payout | None:
    """The payout that the words after the verb name, if any."""
    said = mover.read(form)
    if (amount := said["amount"]) not in (None, earned := mover.state.turn.earnings):
        raise IllegalMove(
            f'{mover.state.actor} earned {money(earned)}, not {amount}. Say "pay", "pay half" or "withhold".'
        )
    return next((payout for payout in PAYOUTS if payout in said), None)


def pay(mover: Mover) -> str:
    if not (payout := _dividend(mover, PAY)) and mover.for_menu:
        raise Unfinished(f"Pay how much? {DIVIDEND_ADVICE}", Menu("Pay how much?", _payouts(mover), mover.words.move))
    return mover.do(Pay(payout or "full"))


def _payouts(mover: Mover) -> tuple[Choice, ...]:
    choices = dividend_choices(mover.state)
    return tuple(replace(choice, move=f"pay {choice.move.removeprefix('pay ')}") for choice in choices)


def pay_half(mover: Mover) -> str:
    return mover.do(Pay(_dividend(mover, HALF) or "half"))


def withhold(mover: Mover) -> str:
    return mover.do(Pay(_dividend(mover, WITHHOLD) or "withhold"))


def buy_train(mover: Mover) -> str:
    state, said = mover.state, mover.read(BUY_TRAIN)
    word, price = _train_word(said), said["price"]
    if EXACTLY in said and (price is not None or "seller" not in said):
        raise NotUnderstood(f"Give the seller and one price. {BUY_TRAIN.advice}")
    if "several" in said:
        raise IllegalMove('Buy one train at a time from a company or at a price, with ; between: "buy 2H N 50; ...".')
    sellers_named = Argument("", BANK_WORDS if "bank" in said else COMPANY_WORDS)
    seller = mover.meaning(sellers_named, named) if (named := said["bank"] or said["seller"]) else None
    if word is None:
        raise _trains_on_offer(mover, only_from=seller)
    name = word[:2].upper()
    mover.words.said.append(word.upper())
    if seller is None:
        sellers = list(dict.fromkeys(offer.seller for offer in on_sale(state) if offer.train.name == name))
        # "Buy A 4H for 200" may mean company A's.
        maybe_a = (
            "article" in said
            and price
            and state.actor != "A"
            and any(one.name == name for one in trains_sold_by(state, "A"))
        )
        if len(sellers) != 1 or maybe_a:
            mover.keep(price)
            raise _trains_on_offer(mover, name)
        (seller,) = sellers
    mover.words.said.append(seller)
    has = listed(dict.fromkeys(train.name for train in trains_sold_by(state, seller))) or "no train"
    lacks = f"{'The ' if seller in (BANK, POOL) else ''}{seller} has no {word.upper()} to sell. It has {has}."
    train = named_train(word, trains_sold_by(state, seller), lacks)
    _must_be_as_described(mover, said, train)
    if seller in (BANK, POOL):
        return mover.do(BuyTrain(train, seller, state.face_value(train) if price is None else price))
    if objection := mover.objection(BuyTrain(train, seller, 1)):
        raise IllegalMove(objection)
    if EXACTLY in said:
        price = _price_by_digits(mover, [value for name, value in said.values if name == "part"])
    if price is None:
        raise mover.ask(f"For how much? {state.actor} has {money(state.operating.cash)}.", _prices(mover), TRAINS)
    return mover.do(BuyTrain(train, seller, price))


def _trains_on_offer(mover: Mover, name: str = "", only_from: str | None = None) -> Unfinished | IllegalMove:
    state, choices = mover.state, dict[str, Choice]()
    for buy in legal_actions(state):
        if isinstance(buy, BuyTrain) and name in ("", buy.train.name) and only_from in (None, buy.seller):
            if seller := state.companies.get(buy.seller):
                detail = "any price, wounded" if state.is_wounded(buy.train) else "any price"
                if seller.director != state.turn.seat:
                    detail += f", if {mover.names[seller.director]} agrees"
            else:
                detail = purchase_preview(state, buy, mover.names)
            words = buy.seller if name else f"{buy.train.name} {buy.seller}"
            label = f"{buy.train.name} from {BANK_WORDS.labels.get(buy.seller, buy.seller)}"
            # The detail says what the director pays, so a tap on it needs no further question.
            helped = buy.price > state.operating.cash
            choices[words] = mover.choice(f"{words} {CONFIRM}" if helped else words, label, detail)
    if choices:
        return mover.ask("From whom?" if name else "Which train?", list(choices.values()), TRAINS)
    if only_from:
        return IllegalMove(f"{state.actor} can buy no train from {BANK_WORDS.labels.get(only_from, only_from)} now.")
    offers = sorted(on_sale(state), key=lambda offer: (offer.train.name != name, offer.price))
    if name and all(offer.train.name != name for offer in offers):
        sold = listed(dict.fromkeys(offer.train.name for offer in offers), "or")
        return IllegalMove(f"{state.actor} cannot buy a {name} now. The bank and pool sell only the {sold} (rule 9.8).")
    return IllegalMove(mover.objection(offers[0]) if offers else "No train is left on sale.")


def _prices(mover: Mover) -> list[Choice]:
    cash = mover.state.operating.cash
    step = 10 if cash <= 200 else 50 if cash <= 1000 else 500
    prices = sorted({1, *range(step, cash, step), cash})
    choices = [mover.choice(price, money(price), "all it has" if price == cash else "") for price in prices]
    return [*choices, mover.choice(EXACTLY, "Another amount")] if cash > 2 else choices


def _price_by_digits(mover: Mover, parts: list[int]) -> int:
    """Ask for a price's hundreds, tens and units in turn, so that any price can be tapped."""
    cash, so_far = mover.state.operating.cash, sum(parts)
    units = [unit for unit in (100, 10, 1) if unit <= cash]
    if len(parts) >= len(units) or not mover.for_menu:
        return so_far
    mover.words.said += [EXACTLY, *map(str, parts)]
    unit = units[len(parts)]
    room = min(cash - so_far, unit * 10 - 1 if parts else cash)

    def label(least: int) -> str:
        return f"{money(least)} to {money(min(cash, least + unit - 1))}" if unit > 1 else money(least)

    steps = (more for more in range(0, room + 1, unit) if so_far + more or unit > 1)
    choices = [mover.choice(more, label(so_far + more)) for more in steps]
    if not choices:
        raise IllegalMove(f"{mover.state.actor} has only {money(cash)}.")
    raise mover.ask("For how much?", choices, TRAINS)


def _own_train(mover: Mover, question: str, action: Callable[[Train], Action]) -> str:
    company = mover.state.companies[mover.state.actor]
    said = mover.read(OWN_TRAIN)
    if word := _train_word(said):
        train = named_train(word, company.trains, f"{company.symbol} has no {word.upper()}.")
        _must_be_as_described(mover, said, train)
        return mover.do(action(train))
    if not (legal := {train.name: train for train in company.trains if not mover.objection(action(train))}):
        raise IllegalMove(f"{company.symbol} has no wounded train to scrap (rule 9.8).")
    choices = [
        mover.choice(name, name, "wounded" if mover.state.is_wounded(train) else "") for name, train in legal.items()
    ]
    raise mover.ask(question, choices, TRAINS)


def scrap(mover: Mover) -> str:
    return _own_train(mover, "Scrap which train?", Scrap)


def discard(mover: Mover) -> str:
    return _own_train(mover, "Discard which train?", Discard)


def _own_shares(mover: Mover, action: Callable[[int], Action], spaces: int) -> str:
    state, said = mover.state, mover.read(OWN_SHARES)
    if "percent" in said:
        raise NotUnderstood(f'Give a number of shares, as in "{mover.words.move} 2".')
    legal = [count for count in SHARE_COUNTS if not mover.objection(action(count))]
    count = max(legal, default=1) if "most" in said else 1 if "one" in said else said["count"]
    if count is None:
        price, effect = state.price(state.actor), f", {price_preview(state, state.actor, spaces)}" if spaces else ""
        if state.asked == Asked.TRAINS:
            effect += ", and it must then buy a train"
        raise mover.ask_number(
            "How many shares?",
            SHARE_COUNTS,
            action,
            lambda count: (counted(count, "share"), money(count * price) + effect),
        )
    return mover.do(action(count))


def issue(mover: Mover) -> str:
    return _own_shares(mover, Issue, -1)


def redeem(mover: Mover) -> str:
    return _own_shares(mover, Redeem, 0)
