"""What buying each kind of train from the bank would do to the game (rule 9.10)."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from games.rail.depot import has_rusted, last_phase_trains_sold, new_cards, sell_new
from games.rail.state import State
from games.rail.titles.g1858.data import LAST_PHASE, LAST_TO_RUST, METRE_PHASE, PHASES, PUBLIC_PHASE, Card
from games.text import listed
from renderer.rail.tables.wording import by_price

ALSO_IN_PHASE = {
    METRE_PHASE: ("metre gauge", "more privates"),
    PUBLIC_PHASE: ("all companies 10-share", "privates close after this OR"),
}


class Effect(NamedTuple):
    """One consequence of buying a train, such as a new phase or rusting."""

    words: str
    victims: tuple[tuple[str, int], ...] = ()
    """Each company that it hits as things stand, with how many of its trains."""


def sides(card: Card) -> str:
    return "/".join(card.prices)


def train_limits(phase: int) -> str:
    limits = PHASES[phase].train_limits
    return ", ".join(f"{most} for {size}-share" if len(limits) > 1 else str(most) for size, most in limits.items())


def _harm(state: State, verb: str, cards: Sequence[Card]) -> Iterator[Effect]:
    for card in cards:
        counts = ((one.symbol, sum(state.card(train) == card for train in one.trains)) for one in by_price(state))
        yield Effect(f"{verb} {sides(card)}", tuple((symbol, count) for symbol, count in counts if count))


def _new_phase(phase: int) -> Effect:
    now, before = PHASES[phase], PHASES[phase - 1]
    changes = [f"{now.newest_colour} tiles"] if now.newest_colour != before.newest_colour else []
    changes += ALSO_IN_PHASE.get(phase, ())
    if now.train_limits != before.train_limits:
        changes.append(f"train limit {train_limits(phase)}")
    return Effect(f"The first starts phase {phase}{': ' if changes else ''}{'; '.join(changes)}")


def _discards(state: State, card: Card) -> Iterator[Effect]:
    """Yield the discards that a sale would force, not counting the train bought, since any company might buy it."""
    after = state.copy()
    sell_new(after, card)
    excess = ((one.symbol, len(one.trains) - after.train_limit(one)) for one in by_price(after))
    if over := tuple((symbol, count) for symbol, count in excess if count > 0):
        yield Effect("Forces discards", over)


def _last_rusting(state: State) -> Iterator[Effect]:
    to_go = (state.title.trains[LAST_TO_RUST].rusts_on_sale or 0) - last_phase_trains_sold(state)
    kinds = listed(
        (side for card in state.title.trains.values() if card.phase == LAST_PHASE for side in card.prices), "or"
    )
    verb = f"The next {kinds} rusts" if to_go == 1 else f"Buying {to_go} more of {kinds} rusts"
    return _harm(state, verb, [state.title.trains[LAST_TO_RUST]])


def effects(state: State, card: Card) -> list[Effect]:
    first_of_phase = next(one for one in state.title.trains.values() if one.phase == card.phase)
    if card != first_of_phase:
        return [Effect(f"On sale after the first {sides(first_of_phase)}")] if state.phase < card.phase else []
    found: list[Effect] = []
    if card.phase > state.phase:
        found.append(_new_phase(card.phase))
        found += _harm(state, "Wounds", [one for one in state.title.trains.values() if one.wounded_in == card.phase])
        found += _harm(state, "Rusts", [one for one in state.title.trains.values() if one.rusts_in == card.phase])
        if card in new_cards(state):
            found += _discards(state, card)
    if card.phase == LAST_PHASE and not has_rusted(state, state.title.trains[LAST_TO_RUST]):
        found += _last_rusting(state)
    return found
