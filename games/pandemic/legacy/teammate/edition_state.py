"""What Legacy adds to the teammate's search state, and the facts that stay fixed during one search."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from games.pandemic.box import Box
from games.pandemic.classic.teammate.world import WorldWeights
from games.pandemic.legacy.state import State
from games.pandemic.teammate.distances import CityGraph, distances_with, nearest
from games.pandemic.teammate.search_state import SearchState

NOTHING = -1
FAR = 7
"""The cap on distances. A longer journey would be made by spending a card."""


@dataclass(frozen=True, eq=False)
class LegacyWeights(WorldWeights):
    """The weights in a plan's score that only Legacy has."""

    objective: float = 1.5
    """Each action of the work left on an objective that the team is counting on."""
    deadline: float = 2.5
    """Added to that, times the work left for each turn."""
    fallback: float = 0.25
    """The share of that for an objective that the team could do without."""
    endurance: float = 0.5
    """How much more the cubes matter while the team counts on having few outbreaks."""
    scar: float = 5.0
    lost_character: float = 30.0
    calming: float = 3.0
    structure: float = 6.0
    """Over a whole game, for one that has powers."""
    cured: float = 6.0
    """Over a whole game, for a cure that no objective needs."""


WEIGHTS = LegacyWeights(outbreak=4.5, beam=12)


class EditionState(NamedTuple):
    """The story's pieces during a search. Each tuple follows the order in `Unlocked`, or that of the seats."""

    built: tuple[int, ...]
    deeds: tuple[int, ...]
    waiting: tuple[int, ...]
    carried: tuple[int, ...]
    delivered: tuple[int, ...]
    used: frozenset[str]


Node = SearchState[EditionState]


@lru_cache(maxsize=32)
def graph_of(box: Box) -> CityGraph:
    return CityGraph(box)


class BoardFacts:
    """What no plan for one turn can change, worked out once. Sets of cities are bit masks."""

    def __init__(self, state: State) -> None:
        unlocked = state.unlocked
        self.state, self.unlocked, self.graph = state, unlocked, (graph := graph_of(state.box))
        self.structures, self.actions = list(unlocked.structures), list(unlocked.actions)
        self.cargo = list(unlocked.cargo)
        self.traits = [state.traits(seat) for seat in state.seats]
        self.panic = [state.panic(city) for city in graph.ids[: len(graph.cities)]]
        self.labs = graph.bits(state.cities_with_power("lab"))
        self.stops = graph.bits(state.cities_with_power("shuttle"))
        self.grounded = graph.bits(state.grounded)
        network = graph.bits(state.stations)
        self.distances = distances_with(graph, (network,) if network else ())
        self._near: dict[int, Sequence[int]] = {0: [FAR + 1] * len(graph.cities)}

    def edition_state(self) -> EditionState:
        state, bits = self.state, self.graph.bits
        return EditionState(
            built=tuple(bits(state.cities_with(word)) for word in self.structures),
            deeds=tuple(bits(state.deeds.get(word, ())) for word in self.actions),
            waiting=tuple(bits(state.waiting[word]) for word in self.cargo),
            carried=tuple(self.cargo.index(word) if word else NOTHING for word in state.carried),
            delivered=tuple(map(state.delivered.count, self.cargo)),
            used=frozenset([*state.used, *state.surveyed]),
        )

    def near(self, cities: int) -> Sequence[int]:
        """Return each city's distance from the nearest of these."""
        if (row := self._near.get(cities)) is None:
            row = self._near[cities] = [min(FAR, steps) for steps in nearest(self.distances, cities)]
        return row

    def payable(self, costs: str, seat: int, hand: int) -> int:
        """Return the cities where this hand could pay this kind of cost."""
        graph = self.graph
        if costs == "nothing" or self.traits[seat].resourceful:
            return graph.city_cards
        if costs == "city card":
            return hand & graph.city_cards
        suits = self.suits_of(hand)
        return suits if costs == "colour card" or not suits else graph.city_cards

    def suits_of(self, cities: int) -> int:
        return sum(suit for suit in self.graph.of_colour if cities & suit)

    def with_panic(self, level: int) -> int:
        return sum(1 << city for city, panic in enumerate(self.panic) if panic >= level)

    def destinations(self, node: Node, cargo: int) -> int:
        return self.graph.bits(self.unlocked.cargo[self.cargo[cargo]].to) or node.sites | self.labs
