"""Railroads, purification tokens and the Nurse's token: how the search holds them, and what they are worth."""

from dataclasses import dataclass
from functools import lru_cache
from itertools import combinations
from math import hypot
from typing import NamedTuple

from games.pandemic.iberia.board import BORDERING, CITIES, REGIONS, SOLID_LINKS
from games.pandemic.iberia.cards import BOX
from games.pandemic.teammate.distances import CityGraph, nearest
from games.pandemic.teammate.search_state import SearchState
from games.pandemic.teammate.threats import Danger, Threats
from games.pandemic.teammate.weights import Weights


@dataclass(frozen=True, eq=False)
class IberiaWeights(Weights):
    """The extra weights for Iberia."""

    token: float = 0.82
    """Wherever it lies, a token is likely to stop a cube in the end."""
    shelter: float = 0.9
    """The share of the risk round a region that its tokens count as removing."""
    railroad: float = 0.45
    """Even one that shortens no journey yet."""
    journeys: float = 22.0
    """How many times in a whole game the railroads' average saving is made."""
    peek: float = 1.2
    free_move: float = 0.6
    """For each teammate, under Government Mobilization."""


WEIGHTS = IberiaWeights()
GRAPH = CityGraph(BOX)
PORTS = GRAPH.bits(city.id for city in CITIES.values() if city.port)
ROUND = {region.id: tuple(GRAPH.number[city] for city in region.cities) for region in REGIONS.values()}
BESIDE = [BORDERING[city] for city in CITIES]
TRACKS = [GRAPH.bits(ends) for ends in sorted(SOLID_LINKS)]
"""Where railroads can go, each as its two cities."""
TRACKS_FROM = [[track for track in TRACKS if track >> city & 1] for city in GRAPH.cities]
# Every seventh pair of cities judges a railway nearly as well as all of them.
SAMPLE_JOURNEYS = [(one, other, GRAPH.by_road[one][other]) for one, other in combinations(GRAPH.cities, 2)][::7]


class EditionState(NamedTuple):
    """Iberia's part of a `SearchState`."""

    railroads: frozenset[int]
    tokens: tuple[str, ...]
    """A region for each, sorted."""
    prevention: str
    """Empty once the Nurse has moved, and may choose."""
    built_double: bool
    peeked: bool

    def laying(self, *tracks: int) -> "EditionState":
        return self._replace(railroads=self.railroads.union(tracks))

    def purifying(self, *regions: str) -> "EditionState":
        return self._replace(tokens=tuple(sorted(self.tokens + regions)))


Node = SearchState[EditionState]


@lru_cache(maxsize=4096)
def railways(railroads: frozenset[int]) -> tuple[int, ...]:
    """The cities on each unbroken run of railroads."""
    runs: list[int] = []
    for track in railroads:
        joined = track | sum(run for run in runs if run & track)
        runs = [*(run for run in runs if not run & track), joined]
    return tuple(sorted(runs))


@lru_cache(maxsize=8192)
def _saving(railway: int) -> float:
    """Actions saved on an average journey."""
    near = nearest(GRAPH.by_road, railway)
    savings = [by_road - near[one] - near[other] - 1 for one, other, by_road in SAMPLE_JOURNEYS]
    return sum([saving for saving in savings if saving > 0]) / len(savings)


@lru_cache(maxsize=4096)
def railroads_worth(railroads: frozenset[int]) -> float:
    """Return what these railroads are worth over a whole game."""
    runs = railways(railroads)
    useful = sum(run.bit_count() - 1 for run in runs)
    return WEIGHTS.railroad * useful + WEIGHTS.journeys * sum(map(_saving, runs))


class Shelter:
    """Estimates the harm that tokens are likely to prevent."""

    def __init__(self, threats: Threats) -> None:
        self.threats = threats
        self.hits = {region: sum(threats.expected.heat[city] for city in cities) for region, cities in ROUND.items()}
        self._tokens: dict[tuple[int, tuple[str, ...]], float] = {}
        self._cover: dict[tuple[str, ...], list[tuple[int, float]]] = {}
        self._prevention: dict[tuple[int, str], float] = {}

    def of_tokens(self, cubes: int, danger: Danger, tokens: tuple[str, ...]) -> float:
        if (worth := self._tokens.get((cubes, tokens))) is None:
            if (cover := self._cover.get(tokens)) is None:
                cover = self._cover[tokens] = self._stopped(tokens)
            harm = danger.harm
            worth = self._tokens[cubes, tokens] = WEIGHTS.shelter * sum([harm[city] * cube for city, cube in cover])
        return worth

    def _stopped(self, tokens: tuple[str, ...]) -> list[tuple[int, float]]:
        """Cities, each with the cubes that will be kept off it."""
        exposed: dict[int, float] = {}
        for region in dict.fromkeys(tokens):
            number = tokens.count(region)
            # The more cubes a region expects, the likelier that its tokens are gone when one comes.
            through = 1 - number / hypot(number, self.hits[region])
            for city in ROUND[region]:
                exposed[city] = exposed.get(city, 1.0) * through
        return [(city, self.threats.exposure[city] * (1 - share)) for city, share in exposed.items()]

    def of_prevention(self, cubes: int, danger: Danger, region: str) -> float:
        if (worth := self._prevention.get((cubes, region))) is None:
            worth = self._prevention[cubes, region] = self.threats.guarded(danger, ROUND[region])
        return worth
