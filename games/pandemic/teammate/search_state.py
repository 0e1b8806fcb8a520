"""A position cut down to what a turn can change, so that thousands can be made and compared."""

from collections.abc import Iterator, Mapping
from typing import Generic, NamedTuple, TypeVar

from games.pandemic.board import COLOURS, FULL_CITY
from games.pandemic.teammate.distances import CityGraph

Extra = TypeVar("Extra")
Words = tuple[str, ...]
"""A move in the standard notation."""

ALL_CURED = (1 << len(COLOURS)) - 1


class SearchState(NamedTuple, Generic[Extra]):
    """One node of the search. Cities and cards are `CityGraph` numbers, and sets of them are bits."""

    actions: int
    pawns: tuple[int, ...]
    hands: tuple[int, ...]
    cubes: int
    """A byte for each city, and in it two bits for each colour."""
    sites: int
    """The cities with a research station or a hospital."""
    cured: int
    extra: Extra
    """Whatever else one game's turns can change."""
    credit: float = 0.0
    """The worth of what has been done or spent and shows in no other field."""


Step = tuple[Words, SearchState[Extra]]


def changed(items: tuple[int, ...], place: int, item: int) -> tuple[int, ...]:
    return (*items[:place], item, *items[place + 1 :])


def handed(hands: tuple[int, ...], cards: int, giver: int, taker: int) -> tuple[int, ...]:
    return changed(changed(hands, giver, hands[giver] ^ cards), taker, hands[taker] | cards)


def cube(city: int, colour: int) -> int:
    """What one cube adds to `SearchState.cubes`."""
    return 1 << 8 * city + 2 * colour


def count(cubes: int, city: int, colour: int) -> int:
    return cubes >> 8 * city + 2 * colour & 3


def packed(graph: CityGraph, cubes: Mapping[str, Mapping[str, int]]) -> int:
    return sum(
        min(number, FULL_CITY) * cube(graph.number[city], COLOURS.index(colour))
        for colour, cities in cubes.items()
        for city, number in cities.items()
    )


_PILES = [
    tuple((colour, count(byte, 0, colour)) for colour in range(len(COLOURS)) if count(byte, 0, colour))
    for byte in range(256)
]


def piles_in(cubes: int, city: int) -> tuple[tuple[int, int], ...]:
    """Each colour in a city, with its number of cubes."""
    return _PILES[cubes >> 8 * city & 255]


def piles(cubes: int) -> Iterator[tuple[int, int, int]]:
    """A city, a colour and a number of cubes, for every pile on the board."""
    for city, byte in enumerate(cubes.to_bytes(cubes.bit_length() // 8 + 1, "little")):
        if byte:
            for colour, number in _PILES[byte]:
                yield city, colour, number
