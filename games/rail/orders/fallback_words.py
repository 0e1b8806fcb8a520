"""Reading the orders that list several things to try in turn: "buy MZA, else RP, then pass"."""

import re
from collections.abc import Callable
from functools import partial
from typing import TypeVar

from games.interface import Unfinished
from games.rail.notation.slots import names_in
from games.rail.orders import stock_words
from games.rail.orders.bidding import Opening
from games.rail.orders.parser import Giver
from games.rail.orders.stock import ANY_NUMBER, Buying, BuyingInOrder
from games.refusals import Ambiguous, IllegalMove, NotUnderstood

Part = TypeVar("Part")
MOST_PARTS = 6
ELSE = r"(?:or )?(?:else|otherwise|failing that)|or"
JOIN = re.compile(rf" ({ELSE}|(?:and )?then)(?: |$)")


def _parts(giver: Giver) -> tuple[list[str], list[bool]]:
    """Split an order wherever it turns to another company or private. Each part but the last says if "else" follows."""
    first, *rest = JOIN.split(" ".join(giver.words.rest))
    parts, fallbacks = [first], list[bool]()
    for join, words in zip(rest[::2], rest[1::2], strict=True):
        is_else = bool(re.fullmatch(ELSE, join))
        if words.partition(" ")[0] in ("pass", "ask"):
            parts[-1] += f" then {words}"
        elif is_else or _names_something(giver, words.split()):
            parts.append(words)
            fallbacks.append(is_else)
        else:
            parts[-1] += f" {join} {words}"
    if len(parts) > MOST_PARTS:
        raise IllegalMove(f"That lists {len(parts)} things to try. An order can have up to {MOST_PARTS}.")
    return parts, fallbacks


def _names_something(giver: Giver, words: list[str]) -> bool:
    kinds = (giver.known.companies, giver.known.privates)
    return any(any(names_in(kind, words[at:], exactly=True)) for kind in kinds for at in range(len(words)))


def _each(giver: Giver, parts: list[str], read: Callable[[Giver], Part]) -> list[Part]:
    """Read each part as an order of its own."""
    try:
        return [read(Giver(giver.state, part, giver.names)) for part in parts]
    except Unfinished as unfinished:  # its choices would leave out the other parts
        raise Ambiguous(f"{unfinished.menu.question} Put that in, and give the whole order again.") from None


def buying(giver: Giver) -> Buying | BuyingInOrder:
    parts, fallbacks = _parts(giver)
    ends_in_else = bool(re.search(rf" (?:{ELSE}) (?:pass|ask)\b", " ".join(giver.words.rest)))
    if not (fallbacks or ends_in_else):
        return stock_words.buying(giver)
    if any({"pass", "ask"} & set(part.split()) for part in parts[:-1]):
        raise NotUnderstood('Put "then pass" at the end of the order, as nothing can follow it.')
    read = partial(stock_words.buying, in_a_list=True)
    ending = Giver(giver.state, parts[-1], giver.names, for_menu=giver.for_menu)  # its questions repeat what is before
    ending.keep(*(f"{part} {'else' if is_else else 'then'}" for part, is_else in zip(parts, fallbacks, strict=False)))
    buys = [*_each(giver, parts[:-1], read), read(ending)] if fallbacks else _each(giver, parts, read)
    # The last company is given up for passing if the one before it could be given up too.
    fallbacks.append(ends_in_else or fallbacks[-1])
    for at, buy in enumerate(buys):
        if buy.shares == ANY_NUMBER and not all(fallbacks[at:]):  # it would never come to the "then"
            total = giver.state.companies[buy.company].shares.held[giver.seat] + 1
            raise Ambiguous(f'Say how many of {buy.company} to hold in the end, as in "{buy.company} up to {total}".')
    companies, shares, sources = zip(*((buy.company, buy.shares, buy.source) for buy in buys), strict=True)
    last = buys[-1]
    return BuyingInOrder(last.round, last.phase, [*companies], [*shares], [*sources], fallbacks, last.then_pass)


def opening(giver: Giver) -> Opening:
    parts, fallbacks = _parts(giver)
    if not fallbacks:
        return stock_words.opening(giver)
    if not all(fallbacks):
        raise Ambiguous('Say "else" for a private to try if you lose the first. To try for both, put ; between them.')
    lots = _each(giver, parts, stock_words.opening)
    privates, openings, limits = zip(*((*lot.privates, *lot.openings, *lot.limits) for lot in lots), strict=True)
    return Opening(lots[0].round, lots[0].phase, [*privates], [*openings], [*limits])
