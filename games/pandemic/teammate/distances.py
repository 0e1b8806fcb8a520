"""The map in a form that is quick to search: cities as numbers, sets as bits, and tables of distances."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

from games.pandemic.board import COLOURS, distances_from
from games.pandemic.box import Box
from games.pandemic.turn import ACTIONS

Distances = Sequence[Sequence[int]]
REACH = ACTIONS - 1
"""How far a pawn can go in a turn, and still act there."""


@lru_cache(maxsize=8192)
def members(bits: int) -> tuple[int, ...]:
    """Return the numbers of the bits that are set."""
    found = []
    while bits:
        found.append((bits & -bits).bit_length() - 1)
        bits &= bits - 1
    return tuple(found)


class CityGraph:
    """The cities, cards and links by number. A City card has its city's number, and the Events come after them."""

    def __init__(self, box: Box) -> None:
        cities, linked = box.cities, box.linked
        self.ids = (*cities, *box.events)
        self.number = {card: number for number, card in enumerate(self.ids)}
        self.cities = range(len(cities))
        self.city_cards = self.bits(cities)
        self.names = [box.card_name(card) for card in self.ids]
        self.colour = [COLOURS.index(city.colour) for city in cities.values()]
        self.of_colour = [self.bits(c.id for c in cities.values() if c.colour == colour) for colour in COLOURS]
        self.linked = [tuple(self.number[other] for other in linked[city]) for city in cities]
        walks = (distances_from(city, linked) for city in cities)
        self.by_road: Distances = [[walk.get(other, len(cities)) for other in cities] for walk in walks]

    def bits(self, cards: Iterable[str]) -> int:
        return sum(1 << self.number[card] for card in set(cards))


def nearest(distances: Distances, cities: int) -> Sequence[int]:
    """How far each city is from the nearest of these."""
    rows = [distances[city] for city in members(cities)]
    return list(map(min, *rows)) if len(rows) > 1 else rows[0]


@lru_cache(maxsize=64)
def distances_with(graph: CityGraph, networks: tuple[int, ...]) -> Distances:
    """Actions from city to city without spending a card, where any two cities of a network are one action apart."""
    if not networks:
        return graph.by_road
    before = distances_with(graph, networks[:-1])
    near = nearest(before, networks[-1])
    return [
        [direct if direct <= on + off else on + off + 1 for direct, off in zip(row, near, strict=True)]
        for row, on in zip(before, near, strict=True)
    ]
