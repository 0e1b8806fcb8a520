"""Asking for the price of a deal, in such a way that any legal price can be tapped."""

from bisect import bisect_left
from collections.abc import Callable, Sequence

from games.interface import Subject
from games.rail.actions import Action
from games.rail.notation.forms import Said
from games.rail.notation.mover import Mover
from games.refusals import IllegalMove, NotUnderstood

EXACTLY = "exactly"
BY_DIGITS = f"[{EXACTLY} :{EXACTLY} (<part:count>)*]"
"""Ends a form whose price can be tapped out as hundreds, tens and units."""


def legal_prices(mover: Mover, deal: Callable[[int], Action], lowest: int) -> range:
    """Return the prices at which a deal is legal, given the lowest. Raises IllegalMove if there are none."""
    if objection := mover.objection(deal(lowest)):
        raise IllegalMove(objection)
    company = mover.state.companies.get(mover.state.turn.operator)
    prices = range(lowest, mover.state.cash[mover.state.turn.seat] + (company.cash if company else 0) + 1)
    return prices[: bisect_left(prices, True, key=lambda price: bool(mover.objection(deal(price))))]


def price_of_deal(
    mover: Mover, said: Said, prices: range, question: str, note: Callable[[int], str], picture: Subject
) -> int:
    """Return the price that was typed or tapped out, or ask for one of `prices`, each with its `note`."""
    given: list[int] = said.every("price")
    given += [prices[at] for word, at in (("least", 0), ("most", -1)) if word in said]
    if EXACTLY in said:
        given.append(_by_digits(mover, prices, [value for name, value in said.values if name == "part"], picture))
    if len(given) > 1:
        raise NotUnderstood("That has two prices. Give one.")
    if given:
        return given[0]
    step = 10 if prices[-1] <= 200 else 50 if prices[-1] <= 1000 else 500
    offered = [price for price in prices if price in (prices[0], prices[-1]) or not price % step]
    # In "buy 6 PRR 5", either number could be the train.
    words = {price: f"for {price}" if str(price) in mover.state.title.trains else price for price in offered}
    choices = [mover.choice(words[price], mover.money(price), note(price)) for price in offered]
    if len(offered) < len(prices):
        choices.append(mover.choice(EXACTLY, "Another amount"))
    raise mover.ask(question, choices, picture)


def _by_digits(mover: Mover, prices: range, parts: Sequence[int], picture: Subject) -> int:
    """Ask for a price's hundreds, tens and units in turn."""
    so_far, units = sum(parts), [unit for unit in (100, 10, 1) if unit <= prices[-1]]
    if len(parts) >= len(units) or not mover.for_menu:
        return so_far
    mover.keep(EXACTLY, *parts)
    unit, choices = units[len(parts)], []
    for more in range(0, unit * 10 if parts else prices.stop, unit):
        least, most = max(so_far + more, prices[0]), min(so_far + more + unit - 1, prices[-1])
        if least <= most:
            choices.append(mover.choice(more, " to ".join(map(mover.money, sorted({least, most})))))
    if not choices:
        raise IllegalMove(f"The price can be from {mover.money(prices[0])} to {mover.money(prices[-1])}.")
    raise mover.ask("For how much?", choices, picture)
