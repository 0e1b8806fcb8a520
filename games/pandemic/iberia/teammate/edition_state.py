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

    token: float = 0.49
    """Wherever it lies, a token is likely to stop a cube in the end."""
    shelter: float = 0.8
    """The share of the risk round a region that its tokens count as removing."""
    railroad: float = 0.53
    """Even one that shortens no journey yet."""
    journeys: float = 33.0
    """How many times in a whole game the railroads' average saving is made."""
    remote_hospital: float = 3.2
    """Each action that the average journey to a hospital takes, while its disease is to be researched."""
    peek: float = 6.3
    free_move: float = 0.43
    """For each teammate, under Government Mobilization."""


WEIGHTS = IberiaWeights(
    cures=0.47,
    missing=(28.0, 11.0, 7.7, 7.2, 6.4),
    cure=31.0,
    hand_over=7.0,
    easy_hand_over=0.75,
    waiting=1.0,
    wasted_draws=0.013,
    hopeless=63.0,
    turns_to_cure=1.4,
    turns_to_hand_over=1.0,
    building=21.0,
    hurry=1.4,
    last_turns=0.59,
    larger_team=0.47,
    trip=3.9,
    early_trip=0.57,
    missed_trip=1.3,
    errand=0.47,
    errand_step=0.77,
    not_waiting=0.65,
    any_card=0.76,
    from_afar=0.81,
    to_build=0.66,
    missed_errand=0.61,
    other_errands=0.31,
    greatest_errand=23.0,
    card=1.5,
    early_card=0.8,
    crowding=5.9,
    forced_discard=0.32,
    event=14.0,
    event_turns=17.0,
    crowded_event=0.6,
    card_event=7.4,
    unseen_heat=0.07,
    buried_heat=0.38,
    epidemic_now=0.39,
    epidemic_soon=0.12,
    covered=0.32,
    horizon=3.0,
    stray_heat=0.15,
    turn_heat=0.12,
    cube=0.5,
    early_cube=0.093,
    shortage=0.23,
    outbreak=1.8,
    spare_turns=5.2,
    per_epidemic=0.15,
    per_link=0.75,
    well_linked=0.11,
    chain=0.63,
    chain_to_two=0.17,
    risk_now=0.67,
    risk_of_three=0.65,
    risk_of_two=0.2,
    risk_of_one=0.057,
    nearness=0.23,
    nearness_step=0.66,
    healer=1.3,
    out_of_reach=0.65,
    own_spot=0.051,
    remote_pawn=0.58,
    guard=0.34,
    skipped_infection=0.87,
    events={
        "good-season": 5.3,
        "government-mobilization": 4.9,
        "hospital-founding": 7.4,
        "one-more-day": 5.0,
        "second-chance": 4.9,
        "ships-arrive": 6.7,
        "travel-day-and-night": 6.7,
    },
)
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
