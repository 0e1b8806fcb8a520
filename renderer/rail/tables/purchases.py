"""What buying each kind of train from the bank would do to the game."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from games.rail.depot import has_rusted, last_phase_trains_sold, new_cards, sell_new
from games.rail.specs import Phase, TrainCard
from games.rail.state import State
from games.rail.train_names import train_label
from games.text import listed
from renderer.rail.style import Style
from renderer.rail.tables.wording import by_price


class Effect(NamedTuple):
    """One consequence of buying a train, such as a new phase or rusting."""

    words: str
    victims: tuple[tuple[str, int], ...] = ()
    """Each company that it hits as things stand, with how many of its trains."""


def sides(card: TrainCard) -> str:
    return "/".join(map(train_label, card.prices))


def train_limits(phase: Phase) -> str:
    limits = phase.train_limits
    return ", ".join(f"{most} for {size}-share" if len(limits) > 1 else str(most) for size, most in limits.items())


def _harm(state: State, verb: str, cards: Sequence[TrainCard]) -> Iterator[Effect]:
    for card in cards:
        counts = ((one.symbol, sum(state.card(train) == card for train in one.trains)) for one in by_price(state))
        harmed = f"{sides(card)}s" if card.name.isdigit() else sides(card)
        yield Effect(f"{verb} {harmed}", tuple((symbol, count) for symbol, count in counts if count))


def _new_phase(state: State, style: Style, phase: int) -> Effect:
    now, before = state.title.phases[phase], state.title.phases[phase - 1]
    changes = [f"{now.newest_colour} tiles"] if now.newest_colour != before.newest_colour else []
    changes += style.also_in_phase(phase)
    if now.companies_buy_privates and not before.companies_buy_privates:
        changes.append("companies may buy privates")
    if now.closes_privates:
        changes.append("privates close")
    if now.train_limits != before.train_limits:
        changes.append(f"train limit {train_limits(now)}")
    if now.operating_rounds != before.operating_rounds:
        changes.append(f"{now.operating_rounds} ORs after each SR")
    return Effect(f"The first starts phase {now.name}{': ' if changes else ''}{'; '.join(changes)}")


def _discards(state: State, card: TrainCard) -> Iterator[Effect]:
    """Yield the discards that a sale would force, not counting the train bought, since any company might buy it."""
    after = state.copy()
    sell_new(after, card)
    excess = ((one.symbol, len(one.trains) - after.train_limit(one)) for one in by_price(after))
    if over := tuple((symbol, count) for symbol, count in excess if count > 0):
        yield Effect("Forces discards", over)


def _rusting_by_sales(state: State) -> Iterator[Effect]:
    """Yield the rusting that comes with a number of the last phase's trains, and not with the first."""
    cards = state.title.trains.values()
    kinds = listed((side for card in cards if card.phase == state.title.last_phase for side in card.prices), "or")
    for card in cards:
        if card.rusts_on_sale and not has_rusted(state, card):
            to_go = card.rusts_on_sale - last_phase_trains_sold(state)
            verb = f"The next {kinds} rusts" if to_go == 1 else f"Buying {to_go} more of {kinds} rusts"
            yield from _harm(state, verb, [card])


def _terms(state: State, card: TrainCard) -> Iterator[Effect]:
    """Yield when a train comes on sale, if not in its turn, and what can be traded in for it."""
    cards = state.title.trains.values()
    if card.on_sale_from and state.phase < card.on_sale_from:
        yield Effect(f"On sale after the first {sides(next(one for one in cards if one.phase == card.on_sale_from))}")
    for price in dict.fromkeys(card.trade_ins.values()):
        trains = listed((train for train, offer in card.trade_ins.items() if offer == price), "or")
        yield Effect(f"{state.title.money(price)} when a {trains} is traded in")


def effects(state: State, style: Style, card: TrainCard) -> list[Effect]:
    cards, found = state.title.trains.values(), list(_terms(state, card))
    if card != next(one for one in cards if one.phase == card.phase):
        return found
    if card.phase > state.phase:
        found.append(_new_phase(state, style, card.phase))
        found += _harm(state, "Wounds", [one for one in cards if one.wounded_in == card.phase])
        found += _harm(state, "Rusts", [one for one in cards if one.rusts_in == card.phase])
        if card in new_cards(state):
            found += _discards(state, card)
    if card.phase == state.title.last_phase:
        found += _rusting_by_sales(state)
    return found
