"""Reading what a company does after its run: the dividend, trains, and its own shares."""

import re
from collections.abc import Callable, Sequence

from games.interface import Choice, Unfinished
from games.prose import counted, listed
from games.rail.g1858.actions import BANK, PAYOUTS, Action, BuyTrain, Discard, Issue, Pay, Redeem, Scrap
from games.rail.g1858.depot import on_sale
from games.rail.g1858.economy import CARD_OF, Train, money
from games.rail.g1858.legal import SHARE_COUNTS, legal_actions
from games.rail.g1858.notation.mover import NUMBER_WORDS, Mover
from games.rail.g1858.notation.phrases import TRAIN_WORD, without_articles
from games.rail.g1858.notation.previews import price_preview, purchase_preview
from games.rail.g1858.notation.spelling import trains_sold_by
from games.rail.g1858.notation.words import COMPANY_WORDS
from games.rail.g1858.pictures import TRAINS
from games.rail.g1858.state import Asked
from games.rail.shares import POOL
from games.reader import Blank
from games.refusals import IllegalMove, NotUnderstood
from games.vocabulary import Vocabulary

PAYOUT_WORDS = Vocabulary(
    "dividend",
    {
        "full": ("Pay in full", "all", "everything"),
        "half": ("Pay half",),
        "withhold": ("Withhold", "none", "nothing"),
    },
)
BANK_WORDS = Vocabulary("seller", {BANK: ("the bank", "new", "depot"), POOL: ("the pool", "bank pool", "market")})
EXACTLY = "exactly"


def named_train(word: str, among: Sequence[Train], otherwise: str) -> Train:
    typed = TRAIN_WORD.fullmatch(word)
    assert typed
    for train in among:
        if train.name == typed[1].upper() and typed[2] in ("", str(train.number)):
            return train
    raise IllegalMove(otherwise)


def _train_word(mover: Mover) -> str | None:
    """Takes it out, with any count before it, which must not be taken for a price."""
    rest = mover.words.rest = without_articles(mover.words.rest)
    at = next((at for at, word in enumerate(rest) if TRAIN_WORD.fullmatch(word)), None)
    if at is None:
        return None
    word = rest.pop(at)
    if word[:2].upper() not in CARD_OF:
        raise NotUnderstood(f"There is no {word[:2].upper()}. The trains are {listed(CARD_OF)}.")
    count = rest.pop(at - 1) if at and rest[at - 1] in (*NUMBER_WORDS, *"123456789") else "1"
    if count not in ("1", "one") or any(re.fullmatch("x[0-9]|[0-9]x", other) for other in rest):
        raise IllegalMove(f'Name one train at a time, with ; between: "{mover.words.move} {word.upper()}; ...".')
    return word


def pay(mover: Mover) -> str:
    mover.words.drop("dividend", "dividends", "out")
    if (amount := mover.number()) not in (None, earned := mover.state.turn.earnings):
        raise IllegalMove(
            f'{mover.state.actor} earned {money(earned)}, not {amount}. Say "pay", "pay half" or "withhold".'
        )
    if mover.words.at_end and not mover.for_menu:
        return mover.do(Pay("full"))
    word = mover.words.pick(Blank("Pay how much?", PAYOUT_WORDS))
    return mover.finish(Pay(next(payout for payout in PAYOUTS if payout == word)))


def buy_train(mover: Mover) -> str:
    state, began_with_a = mover.state, mover.words.next_is("a")
    word, by_digits = _train_word(mover), mover.words.drop(EXACTLY)
    mover.words.drop("train", "trains", "wounded")
    digits, price = (mover.numbers(), None) if by_digits else ([], mover.number())
    seller = mover.take(BANK_WORDS) or mover.take(COMPANY_WORDS)
    if word is None:
        raise _trains_on_offer(mover)
    name = word[:2].upper()
    mover.words.said.append(word.upper())
    if seller is None:
        sellers = list(dict.fromkeys(offer.seller for offer in on_sale(state) if offer.train.name == name))
        # "Buy A 4H for 200" may mean company A's.
        maybe_a = (
            began_with_a
            and price
            and state.actor != "A"
            and any(one.name == name for one in trains_sold_by(state, "A"))
        )
        if len(sellers) != 1 or maybe_a:
            mover.words.said += [str(price)] if price else []
            raise _trains_on_offer(mover, name)
        (seller,) = sellers
    mover.words.said.append(seller)
    has = listed(dict.fromkeys(train.name for train in trains_sold_by(state, seller))) or "no train"
    lacks = f"{'The ' * (seller in (BANK, POOL))}{seller} has no {word.upper()} to sell. It has {has}."
    train = named_train(word, trains_sold_by(state, seller), lacks)
    if seller in (BANK, POOL):
        return mover.finish(BuyTrain(train, seller, train.price if price is None else price))
    if objection := mover.objection(BuyTrain(train, seller, 1)):
        raise IllegalMove(objection)
    if by_digits:
        price = _price_by_digits(mover, digits)
    if price is None:
        raise mover.ask(f"For how much? {state.actor} has {money(state.operating.cash)}.", _prices(mover), TRAINS)
    return mover.finish(BuyTrain(train, seller, price))


def _trains_on_offer(mover: Mover, name: str = "") -> Unfinished | IllegalMove:
    state, choices = mover.state, dict[str, Choice]()
    for buy in legal_actions(state):
        if isinstance(buy, BuyTrain) and name in ("", buy.train.name):
            if seller := state.companies.get(buy.seller):
                terms = ["wounded"] * buy.train.is_wounded(state.phase)
                terms += [f"if {mover.names[seller.director]} agrees"] * (seller.director != state.turn.seat)
                detail = ", ".join(["any price", *terms])
            else:
                detail = purchase_preview(state, buy, mover.names)
            words = buy.seller if name else f"{buy.train.name} {buy.seller}"
            label = f"{buy.train.name} from {BANK_WORDS.labels.get(buy.seller, buy.seller)}"
            choices[words] = mover.choice(words, label, detail)
    if choices:
        return mover.ask("From whom?" if name else "Which train?", list(choices.values()), TRAINS)
    offers = sorted(on_sale(state), key=lambda offer: (offer.train.name != name, offer.price))
    if name and all(offer.train.name != name for offer in offers):
        sold = listed(dict.fromkeys(offer.train.name for offer in offers), "or")
        return IllegalMove(f"{state.actor} cannot buy a {name} now. The bank and pool sell only the {sold} (rule 9.8).")
    return IllegalMove(mover.objection(offers[0]) if offers else "No train is left on sale.")


def _prices(mover: Mover) -> list[Choice]:
    cash = mover.state.operating.cash
    step = 10 if cash <= 200 else 50 if cash <= 1000 else 500
    prices = sorted({1, *range(step, cash, step), cash})
    choices = [mover.choice(price, money(price), "all it has" * (price == cash)) for price in prices]
    return choices + [mover.choice(EXACTLY, "Another amount")] * (cash > 2)


def _price_by_digits(mover: Mover, parts: list[int]) -> int:
    """So that any price can be tapped: its hundreds, its tens and its units."""
    cash, so_far = mover.state.operating.cash, sum(parts)
    units = [unit for unit in (100, 10, 1) if unit <= cash]
    if len(parts) >= len(units) or not mover.for_menu:
        return so_far
    mover.words.said += [EXACTLY, *map(str, parts)]
    unit = units[len(parts)]
    room = min(cash - so_far, unit * 10 - 1 if parts else cash)
    choices = [
        mover.choice(more, money(so_far + more) + f" to {money(min(cash, so_far + more + unit - 1))}" * (unit > 1))
        for more in range(0, room + 1, unit)
        if so_far + more or unit > 1
    ]
    if not choices:
        raise IllegalMove(f"{mover.state.actor} has only {money(cash)}.")
    raise mover.ask("For how much?", choices, TRAINS)


def _own_train(mover: Mover, question: str, action: Callable[[Train], Action]) -> str:
    company = mover.state.companies[mover.state.actor]
    word = _train_word(mover)
    mover.words.drop("train", "wounded")
    if word:
        return mover.finish(action(named_train(word, company.trains, f"{company.symbol} has no {word.upper()}.")))
    if not (legal := {train.name: train for train in company.trains if not mover.objection(action(train))}):
        raise IllegalMove(f"{company.symbol} has no wounded train to scrap (rule 9.8).")
    choices = [
        mover.choice(name, name, "wounded" * train.is_wounded(mover.state.phase)) for name, train in legal.items()
    ]
    raise mover.ask(question, choices, TRAINS)


def scrap(mover: Mover) -> str:
    return _own_train(mover, "Scrap which train?", Scrap)


def discard(mover: Mover) -> str:
    return _own_train(mover, "Discard which train?", Discard)


def _own_shares(mover: Mover, action: Callable[[int], Action], spaces: int) -> str:
    state = mover.state
    if mover.words.rest == ["a", "share"]:
        mover.words.rest = ["1"]
    mover.words.drop("share", "shares", "stock", state.actor.lower())
    if mover.words.drop("percent"):
        raise NotUnderstood(f'Give a number of shares, as in "{mover.words.move} 2".')
    legal = [count for count in SHARE_COUNTS if not mover.objection(action(count))]
    count = max(legal, default=1) if mover.words.drop("all", "max") else mover.number()
    if count is None:
        price, effect = state.price(state.actor), f", {price_preview(state, state.actor, spaces)}" * bool(spaces)
        effect += ", and a train must follow" * (state.asked == Asked.TRAINS)
        raise mover.ask_number(
            "How many shares?",
            SHARE_COUNTS,
            action,
            lambda count: (counted(count, "share"), money(count * price) + effect),
        )
    return mover.finish(action(count))


def issue(mover: Mover) -> str:
    return _own_shares(mover, Issue, -1)


def redeem(mover: Mover) -> str:
    return _own_shares(mover, Redeem, 0)
