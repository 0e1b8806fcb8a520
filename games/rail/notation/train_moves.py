"""Reading what a company does after its run: the dividend, trains, and its own shares."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from games.interface import Choice, Menu, Unfinished
from games.move_parser import Argument
from games.rail.actions import (
    BANK,
    PAYOUTS,
    Action,
    Bankrupt,
    BuyTrain,
    Discard,
    Issue,
    Pay,
    Payout,
    Redeem,
    Scrap,
)
from games.rail.depot import on_sale
from games.rail.legal import step_actions
from games.rail.market import Shift
from games.rail.notation.forms import Form, Said
from games.rail.notation.mover import FOR_ACTOR, Mover, like, not_acting
from games.rail.notation.offers import dividend_choices, dividend_words
from games.rail.notation.previews import price_preview, purchase_preview
from games.rail.notation.prices import BY_DIGITS, EXACTLY, legal_prices, price_of_deal
from games.rail.notation.slots import TrainName
from games.rail.notation.spelling import CONFIRM, spelt, trains_sold_by
from games.rail.notation.words import BANK_WORDS
from games.rail.pictures import TRAINS
from games.rail.shares import POOL
from games.rail.specs import Train
from games.rail.state import Asked
from games.rail.steps.forced_purchase import trade_ins
from games.rail.steps.issuing import SHARE_COUNTS
from games.rail.train_names import train_label
from games.refusals import Ambiguous, IllegalMove, NotUnderstood
from games.text import counted, listed

EARNINGS = "[the] (dividend|dividends|earnings)"
DIVIDEND_ADVICE = like("pay", "withhold")
PAY = Form(
    f"""[out] {{ [in] (full|all|everything) :full | half :half | (withhold|none|nothing) :withhold,
    [of] {EARNINGS}, [of] <amount>, for <actor> }} [out]""",
    DIVIDEND_ADVICE,
)
HALF = Form(f"{{ payout | [of] {EARNINGS}, [of] <amount>, for <actor> }}", DIVIDEND_ADVICE)
WITHHOLD = Form(f"{{ all|everything|it | half :half, [of] {EARNINGS}, [of] <amount>, for <actor> }}", DIVIDEND_ADVICE)

A_TRAIN = "[wounded :wounded] (<train> [train] | train)"
BUY_TRAIN = Form(
    f"""{{ [for] [(a|an) :article [<bank>] | the|another|1|one | <several:several>] {A_TRAIN} | trains,
    [from] ([the] <bank> | [the] [company] <seller:company>), (for|at) <price:amount> | <price:bare_price>,
    for <actor> }} {BY_DIGITS}""",
    like("buy {train}", "buy {train} from {other} for 150"),
)
ARTICLE = "[a|an|the|my|its|1|one]"
SCRAP = Form(f"{ARTICLE} {A_TRAIN} [for <actor>] |", like("scrap {train}"))
DISCARD = Form(f"{{ {ARTICLE} {A_TRAIN}, (for|from) <company> }}", like("discard {train}"))
TRADE_IN = Form(
    f"""{{ {ARTICLE} (<given:train> [train] | train), (for|to|into) [a|the] <train> [train] [[from] [the] bank],
    (for|at) <price:bare_price>, for <actor> }}""",
    like("trade in 4 for D"),
)
BANKRUPT = Form(f"[{FOR_ACTOR}]", like("bankrupt"))
OWN_SHARES = Form(
    f"""{{ (<count> | <percent:count> % | (all|max) :most) [share|shares] | a :one share | shares | stock,
    (of <actor> | {FOR_ACTOR}) [share|shares] }}""",
    like("issue 2", "redeem 1"),
)


def named_train(typed: TrainName, among: Sequence[Train], otherwise: str) -> Train:
    """Return the first of these trains that was meant, or refuse with the words `otherwise`."""
    for train in among:
        if train.name == typed.name and typed.number in (None, train.number):
            return train
    raise IllegalMove(otherwise)


def _typed_train(mover: Mover, said: Said, slot: str = "train") -> TrainName | None:
    typed: TrainName | None = said[slot]
    if typed and typed.name not in mover.known.trains:
        raise NotUnderstood(f"There is no {train_label(typed.name)}. The trains are {listed(mover.known.trains)}.")
    return typed


def _must_be_as_described(mover: Mover, said: Said, train: Train) -> None:
    if "wounded" in said and not mover.state.is_wounded(train):
        raise IllegalMove(f"The {train_label(train.name)} is not wounded.")


def _pay_out(mover: Mover, form: Form, otherwise: Payout | None) -> str:
    """Read a dividend. `otherwise` is the payout that its verb alone means, or None to ask."""
    state, said = mover.state, mover.read(form)
    ways = listed((f'"{words}"' for words in dividend_words(state)), "or")
    if (amount := said["amount"]) not in (None, earned := state.turn.earnings):
        raise IllegalMove(f"{state.actor} earned {mover.money(earned)}, not {amount}. Say {ways}.")
    if not (payout := next((payout for payout in PAYOUTS if payout in said), otherwise)):
        raise Unfinished(f"Pay how much? Say {ways}.", Menu("Pay how much?", _payouts(mover), mover.words.move))
    if payout not in state.title.dividends.payouts:
        raise IllegalMove(f"{state.title.name} has no {payout} dividend{mover.cite('dividends')}. Say {ways}.")
    return mover.do(Pay(payout))


def pay(mover: Mover) -> str:
    return _pay_out(mover, PAY, None if mover.for_menu else "full")


def _payouts(mover: Mover) -> tuple[Choice, ...]:
    choices = dividend_choices(mover.state)
    return tuple(replace(choice, move=f"pay {choice.move.removeprefix('pay ')}") for choice in choices)


def pay_half(mover: Mover) -> str:
    return _pay_out(mover, HALF, "half")


def withhold(mover: Mover) -> str:
    return _pay_out(mover, WITHHOLD, "withhold")


def buy_train(mover: Mover) -> str:
    state, rest = mover.state, mover.words.rest
    if (
        mover.known.numbered_trains
        and "trains" in rest[1:]
        and (count := rest[rest.index("trains", 1) - 1]).isdecimal()
    ):
        raise Ambiguous(f'For one {count}-train, say "buy {count}". For several trains, name each: "buy 3; buy 3".')
    said = mover.read(BUY_TRAIN)
    typed, price = _typed_train(mover, said), said["price"]
    at_price = f"for {price}" if price is not None and mover.known.numbered_trains else price
    if EXACTLY in said and (price is not None or "seller" not in said):
        raise NotUnderstood(f"Give the seller and one price. {mover.advice(BUY_TRAIN)}")
    if "several" in said:
        one = f"buy {typed or mover.known.examples['train']}"
        raise IllegalMove(f'Buy one train at a time, with ; between them, as in "{one}; {one}".')
    sellers_named = Argument("", BANK_WORDS if "bank" in said else mover.known.companies)
    seller = mover.meaning(sellers_named, named) if (named := said["bank"] or said["seller"]) else None
    if typed is None:
        mover.keep(at_price)
        raise _trains_on_offer(mover, price, only_from=seller)
    mover.keep(typed)
    if seller is None:
        sellers = list(dict.fromkeys(offer.seller for offer in on_sale(state) if offer.train.name == typed.name))
        # "Buy A 4H for 200" may mean company A's.
        maybe_a = "article" in said and price and state.actor != "A" and "A" in state.companies
        if len(sellers) != 1 or (maybe_a and any(one.name == typed.name for one in trains_sold_by(state, "A"))):
            mover.keep(at_price)
            raise _trains_on_offer(mover, price, typed.name)
        (seller,) = sellers
    mover.keep(seller)
    has = listed(dict.fromkeys(train_label(train.name) for train in trains_sold_by(state, seller))) or "no train"
    lacks = (
        f"{'The ' if seller in (BANK, POOL) else ''}{seller} has no {train_label(str(typed))} to sell. It has {has}."
    )
    train = named_train(typed, trains_sold_by(state, seller), lacks)
    _must_be_as_described(mover, said, train)
    if seller in (BANK, POOL):
        buy = BuyTrain(train, seller, state.face_value(train) if price is None else price)
        trades = [one for one in trade_ins(state) if one.train == train and not mover.objection(one)]
        if trades and (why := mover.objection(buy)):
            raise IllegalMove(f'{why} It can trade a train in, as in "{spelt(state, trades[0])}".')
        return mover.do(buy)
    return mover.do(BuyTrain(train, seller, _price_to_offer(mover, said, train, seller) if price is None else price))


def _price_to_offer(mover: Mover, said: Said, train: Train, seller: str) -> int:
    state, cash = mover.state, mover.state.operating.cash
    offers = state.step.rules[BuyTrain].candidates(state)
    lowest = next((one.price for one in offers if (one.train, one.seller) == (train, seller)), 1)
    prices = legal_prices(mover, lambda price: BuyTrain(train, seller, price), lowest)

    def note(price: int) -> str:
        return f"you pay {mover.money(price - cash)}" if price > cash else "all it has" if price == cash else ""

    return price_of_deal(mover, said, prices, f"For how much? {state.actor} has {mover.money(cash)}.", note, TRAINS)


def _trains_on_offer(
    mover: Mover, price: int | None, name: str = "", only_from: str | None = None
) -> Unfinished | IllegalMove:
    """Return the question that offers the trains which fit what was typed, or the refusal if none does."""
    state, choices, wrong_price = mover.state, dict[str, Choice](), ""
    for buy in step_actions(state):
        if isinstance(buy, BuyTrain) and name in ("", buy.train.name) and only_from in (None, buy.seller):
            if price is not None and (why := mover.objection(replace(buy, price=price))):
                wrong_price = why
                continue
            if seller := state.companies.get(buy.seller):
                detail = "any price, wounded" if state.is_wounded(buy.train) else "any price"
                if seller.director != state.turn.seat:
                    detail += f", if {mover.names[seller.director]} agrees"
            else:
                detail = purchase_preview(state, buy, mover.names)
            words = buy.seller if name else f"{buy.train.name} {buy.seller}"
            label = f"{train_label(buy.train.name)} from {BANK_WORDS.labels.get(buy.seller, buy.seller)}"
            # The detail says what the director pays, so a tap on it needs no further question.
            helped = not seller and buy.price > state.operating.cash
            choices[words] = mover.choice(f"{words} {CONFIRM}" if helped else words, label, detail)
    if choices:
        return mover.ask("From whom?" if name else "Which train?", list(choices.values()), TRAINS)
    if wrong_price:
        return IllegalMove(wrong_price)
    if only_from:
        return IllegalMove(f"{state.actor} can buy no train from {BANK_WORDS.labels.get(only_from, only_from)} now.")
    offers = sorted(on_sale(state), key=lambda offer: (offer.train.name != name, offer.price))
    if name and all(offer.train.name != name for offer in offers):
        sold = listed(dict.fromkeys(train_label(offer.train.name) for offer in offers), "or")
        only = f"The bank and pool sell only the {sold}{mover.cite('trains')}"
        return IllegalMove(f"{state.actor} cannot buy a {train_label(name)} now. {only}.")
    return IllegalMove(mover.objection(offers[0]) if offers else "No train is left on sale.")


def trade_in(mover: Mover) -> str:
    state, said, company = mover.state, mover.read(TRADE_IN), mover.state.operating
    given, wanted = _typed_train(mover, said, "given"), _typed_train(mover, said)
    old = given and named_train(given, company.trains, f"{company.symbol} has no {train_label(str(given))}.")
    trades = [
        one for one in trade_ins(state) if old in (None, one.given) and (not wanted or wanted.name == one.train.name)
    ]
    if not trades:
        card = next(card for card in state.title.trains.values() if card.trade_ins)
        phase = state.title.phases[card.on_sale_from or card.phase].name
        terms = f"a {listed(card.trade_ins, 'or')} can be traded in for a {train_label(card.name)}"
        raise IllegalMove(f"From phase {phase}, {terms}. No other trade is possible{mover.cite('trains')}.")
    trades = [replace(one, price=one.price if said["price"] is None else said["price"]) for one in trades]
    if old or mover.objection(*trades):
        return mover.do(trades[0])
    choices = {
        one.given.name: mover.choice(
            f"{one.given.name} for {one.train.name}",
            f"{train_label(one.given.name)} for a {train_label(one.train.name)}",
            purchase_preview(state, one, mover.names),
        )
        for one in trades
    }
    raise mover.ask("Trade in which train?", list(choices.values()), TRAINS)


def go_bankrupt(mover: Mover) -> str:
    mover.read(BANKRUPT)
    return mover.do(Bankrupt())


def _own_train(mover: Mover, said: Said, symbol: str, question: str, action: Callable[[Train], Action]) -> str:
    trains = mover.state.companies[symbol].trains
    if typed := _typed_train(mover, said):
        train = named_train(typed, trains, f"{symbol} has no {train_label(str(typed))}.")
        _must_be_as_described(mover, said, train)
        return mover.do(action(train))
    if not (legal := {train.name: train for train in trains if not mover.objection(action(train))}):
        raise IllegalMove(f"{symbol} has no wounded train to scrap{mover.cite('trains')}.")
    choices = [
        mover.choice(name, train_label(name), "wounded" if mover.state.is_wounded(train) else "")
        for name, train in legal.items()
    ]
    raise mover.ask(question, choices, TRAINS)


def scrap(mover: Mover) -> str:
    return _own_train(mover, mover.read(SCRAP), mover.state.actor, "Scrap which train?", Scrap)


def discard(mover: Mover) -> str:
    """Read a discard. Companies that are over the limit together may discard in any order."""
    state, said = mover.state, mover.read(DISCARD)
    own = [symbol for symbol in state.turn.discarding if state.companies[symbol].director == mover.seat]
    symbol = str(said["company"] or own[0])
    if symbol not in own:
        raise not_acting(state, symbol)
    mover.keep("" if symbol == state.actor else f"for {symbol}")
    return _own_train(mover, said, symbol, f"Discard which of {symbol}'s trains?", Discard)


def _own_shares(mover: Mover, action: Callable[[int], Action], spaces: int) -> str:
    state, said = mover.state, mover.read(OWN_SHARES)
    if "percent" in said:
        raise NotUnderstood(f'Give a number of shares, as in "{mover.words.move} 2".')
    legal = [count for count in SHARE_COUNTS if not mover.objection(action(count))]
    count = max(legal, default=1) if "most" in said else 1 if "one" in said else said["count"]
    if count is None:
        price, effect = (
            state.price(state.actor),
            f", {price_preview(state, state.actor, Shift(spaces))}" if spaces else "",
        )
        if state.asked == Asked.TRAINS:
            effect += ", and it must then buy a train"
        raise mover.ask_number(
            "How many shares?",
            SHARE_COUNTS,
            action,
            lambda count: (counted(count, "share"), mover.money(count * price) + effect),
        )
    return mover.do(action(count))


def issue(mover: Mover) -> str:
    return _own_shares(mover, Issue, -1)


def redeem(mover: Mover) -> str:
    return _own_shares(mover, Redeem, 0)
