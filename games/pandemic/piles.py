"""The Infection deck as an attentive player knows it: piles of known cards, each in an unknown order."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from games.pandemic.state import State


class Pile(NamedTuple):
    """A run of Infection cards whose names are known and whose order is not."""

    cards: tuple[str, ...]
    """Sorted, so that nothing hints at their order."""
    borrowed: int = 0
    """How many cards off the top of the next pile have been mixed in. Only the one who mixed them knows which."""

    @property
    def size(self) -> int:
        return len(self.cards) + self.borrowed


Piles = tuple[Pile, ...]
"""Top first. None is empty, and none has lent all its cards."""


def piles_of(state: State) -> Piles:
    upper = [Pile(tuple(cards), n) for cards, n in zip(state.infection_piles, state.borrowed, strict=True)]
    rest = set(state.box.cities).difference(state.infection_discards, state.removed_cities, *state.infection_piles)
    return _normalised([*upper, Pile(tuple(sorted(rest)))])


def store_piles(state: State, piles: Piles) -> None:
    state.infection_piles = [list(pile.cards) for pile in piles[:-1]]
    state.borrowed = [pile.borrowed for pile in piles[:-1]]


def topped(piles: Piles, cards: Iterable[str]) -> Piles:
    """Return the piles with a new one of these cards on top."""
    return _normalised([Pile(tuple(sorted(cards))), *piles])


def mixed(piles: Piles, cards: int) -> Piles:
    """Return the piles after that many top cards are put in a secret order."""
    return _normalised([Pile((), cards), *piles])


def sources(piles: Piles, from_bottom: bool) -> Iterator[tuple[int, float]]:
    """Yield the place of each pile that the next card can belong to, with the chance for any one of its cards."""
    if from_bottom:
        yield len(piles) - 1, 1 / piles[-1].size
        return
    reached = 1.0
    for place, pile in enumerate(piles):
        yield place, reached / pile.size
        if not pile.borrowed:
            return
        reached *= pile.borrowed / pile.size


def without(piles: Piles, place: int, card: str, from_bottom: bool) -> Piles:
    """Return the piles after a card of the pile in that place is turned.

    If it came off the top, the piles above had borrowed it.
    """
    above = piles[:place] if from_bottom else [Pile(pile.cards, max(0, pile.borrowed - 1)) for pile in piles[:place]]
    cards = list(piles[place].cards)
    cards.remove(card)
    return _normalised([*above, Pile(tuple(cards), piles[place].borrowed), *piles[place + 1 :]])


def after_turning(piles: Piles, city: str, from_bottom: bool) -> Piles:
    place = next((place for place, pile in enumerate(piles) if city in pile.cards), None)
    return piles if place is None else without(piles, place, city, from_bottom)


def _normalised(piles: list[Pile]) -> Piles:
    """Drop empty piles, and merge each pile that is wholly borrowed into the one above."""
    below: list[Pile] = []
    for pile in reversed(piles):
        while below and pile.borrowed >= below[-1].size:
            swallowed = below.pop().cards
            pile = Pile(tuple(sorted(pile.cards + swallowed)), pile.borrowed - len(swallowed))
        if pile.cards:
            below.append(pile)
    return tuple(reversed(below))
