"""Warnings of what could hurt a player before their next turn. They use only what everybody can see."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from games.interface import Names
from games.rail.depot import new_cards, on_sale, sell_new
from games.rail.figures import sale_values
from games.rail.narration import SPELT
from games.rail.orders.risks import dumps, takeovers
from games.rail.shares import SOURCES
from games.rail.specs import Train, TrainCard
from games.rail.state import Company, Stage, State
from games.rail.steps.share_trading import share_price
from games.rail.train_names import train_label
from games.text import listed

MOST_WARNINGS = 5


class TrainLoss(NamedTuple):
    """What the bank's next sale of one kind of train would do to a company that did not buy it."""

    card: TrainCard
    company: str
    rusted: tuple[Train, ...]
    wounded: tuple[Train, ...]
    discards: int


def _may_trade_first(state: State, rival: int, seat: int) -> bool:
    """Whether a stock round is on, or is next and gives the rival a turn before this player's."""
    if state.stage == Stage.STOCK:
        return True
    is_next = state.stage == Stage.OPERATING and state.operating_round == state.set_length and not state.bank_broken
    order = state.seats_from(state.priority)
    return is_next and order.index(rival) < order.index(seat)


def looming_dumps(state: State, seat: int) -> list[tuple[str, int]]:
    """List each company that could be dumped on a player before they can sell it, with its director."""
    return [(symbol, rival) for symbol, rival in dumps(state, seat) if _may_trade_first(state, rival, seat)]


def looming_takeovers(state: State, seat: int) -> list[tuple[str, int]]:
    """List each company of a player's that a rival could take, and pay for, before that player can answer."""
    return [
        (symbol, rival)
        for symbol, rival in takeovers(state, seat)
        if _may_trade_first(state, rival, seat) and _could_buy_past(state, state.companies[symbol], rival)
    ]


def _could_buy_past(state: State, company: Company, rival: int) -> bool:
    symbol, shares = company.symbol, company.shares
    if state.stage == Stage.STOCK and (rival, symbol) in state.sold_this_round:
        return False
    prices = sorted(share_price(state, symbol, source) for source in SOURCES for _ in range(shares.count(source)))
    funds = state.cash[rival] + sum(value for other, value in sale_values(state, rival).items() if other != symbol)
    return sum(prices[: shares.held[company.director] - shares.held[rival] + 1]) <= funds


def train_losses(state: State, seat: int) -> Iterator[TrainLoss]:
    """Yield the harm that each train which the bank sells now would do to a player's companies."""
    own = [company for company in state.companies.values() if company.director == seat and company.trains]
    for card in new_cards(state) if own else ():
        after = state.copy()
        sell_new(after, card)
        for company in own:
            later = after.companies[company.symbol]
            rusted = tuple(train for train in company.trains if train not in later.trains)
            wounded = tuple(train for train in later.trains if after.is_wounded(train) and not state.is_wounded(train))
            discards = len(later.trains) - after.train_limit(later) if after.phase > state.phase else 0
            if rusted or wounded or discards > 0:
                yield TrainLoss(card, company.symbol, rusted, wounded, max(0, discards))


def fleet(state: State, company: Company) -> list[str]:
    """Word a company's trains by kind, as in "a 3-train" and "two 4-trains"."""
    kinds = Counter(
        f"{'wounded ' if state.is_wounded(train) else ''}{train_label(train.name)}" for train in company.trains
    )
    return [f"a {kind}" if count == 1 else f"{SPELT[count]} {kind}s" for kind, count in kinds.items()] or ["no train"]


def _some(trains: tuple[Train, ...]) -> str:
    """Word trains to follow an owner's name, as in "NYC's two 2-trains"."""
    kinds = Counter(train_label(train.name) for train in trains)
    return listed(kind if count == 1 else f"{SPELT[count]} {kind}s" for kind, count in kinds.items())


def _loss(state: State, loss: TrainLoss) -> str:
    symbol, harms = loss.company, []
    if loss.rusted:
        all_gone = " (all it has)" if loss.rusted == state.companies[symbol].trains else ""
        harms.append(f"rusts {symbol}'s {_some(loss.rusted)}{all_gone}")
    if loss.wounded:
        owner = "its" if harms else f"{symbol}'s"
        harms.append(f"wounds {owner} {_some(loss.wounded)}")
    if loss.discards:
        harms.append(f"puts {'it' if harms else symbol} over the train limit")
    return listed(harms)


def _train_warnings(state: State, seat: int) -> Iterator[str]:
    losses, cards = list(train_losses(state, seat)), new_cards(state)
    for card in cards:
        if harms := [_loss(state, loss) for loss in losses if loss.card is card]:
            train = "train" if len(cards) == 1 else "/".join(map(train_label, card.prices))
            yield f"The next {train} {listed(harms)}."


def _shortfalls(state: State, seat: int) -> Iterator[str]:
    """Warn of each company that has no train and cannot pay for one, unless its own turn message says so."""
    cheapest = min((offer.price for offer in on_sale(state)), default=0)
    for symbol, company in state.companies.items():
        needs_one = company.director == seat and company.floated and not company.trains
        if needs_one and company.cash < cheapest and symbol != state.turn.operator:
            yield f"{symbol} has no train, and is {state.title.money(cheapest - company.cash)} short of the cheapest."


def _dump(state: State, company: Company, name: str) -> str:
    has = listed([*fleet(state, company), state.title.money(company.cash)]) if company.floated else "not floated"
    return f"{name} can dump {company.symbol} on you; it has {has}."


def warnings(state: State, seat: int, names: Names) -> list[str]:
    """Return a player's warnings, the gravest first. There are none if the table has switched them off."""
    if not state.warns or state.stage == Stage.OVER:
        return []
    dumped = [(state.companies[symbol], names[rival]) for symbol, rival in looming_dumps(state, seat)]
    found = [
        *(_dump(state, company, name) for company, name in dumped if not company.trains),
        *_train_warnings(state, seat),
        *_shortfalls(state, seat),
        *(f"{names[rival]} can take {symbol} from you." for symbol, rival in looming_takeovers(state, seat)),
        *(_dump(state, company, name) for company, name in dumped if company.trains),
    ]
    if len(found) > MOST_WARNINGS:
        found[MOST_WARNINGS - 1 :] = [f"And {len(found) - MOST_WARNINGS + 1} lesser risks."]
    return [f"⚠ {line}" for line in found]
