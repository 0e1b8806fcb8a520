"""What the cubes on the board are likely to cost."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cache
from math import exp
from operator import mul

from games.pandemic.board import COLOURS, CUBES_PER_COLOUR, FULL_CITY, LAST_OUTBREAK
from games.pandemic.state import State
from games.pandemic.teammate.distances import REACH, CityGraph, Distances
from games.pandemic.teammate.expectation import Expectation
from games.pandemic.teammate.search_state import piles
from games.pandemic.teammate.weights import Weights, by_stage

SAFE_SUPPLY = 8.5
TROUBLE_SPOTS = 6
USUAL_LINKS = 4
HEALERS = ("medic", "doctor")
UNREACHABLE = 100
"""More than any distance."""
PROTECTED = 5
"""How many times more an outbreak counts in the city that the players want kept safe."""


@dataclass
class Danger:
    """The expected cost of one layout of cubes, and its worst cities."""

    cost: float
    harm: list[float]
    """What one more cube would cost in each city."""
    spots: list[tuple[float, int]]
    """The worst cities, each after what treating it would gain."""
    on_board: list[int]
    places: dict[tuple[int, int], tuple[float, list[float]]] = field(default_factory=dict)
    """What a seat's pawn is worth in a city: whatever the others do, and to each of the spots."""


@cache
def _shares(weights: Weights, healer: bool) -> list[float]:
    """Return the share of a treatment's gain that a pawn counts for, by how far away it is."""
    share = weights.nearness * (weights.healer if healer else 1)
    return [
        share * weights.nearness_step**steps * (weights.out_of_reach if steps > REACH else 1)
        for steps in range(UNREACHABLE)
    ]


class Threats:
    """Scores layouts of cubes, and remembers each result."""

    def __init__(
        self,
        graph: CityGraph,
        weights: Weights,
        expected: Expectation,
        state: State,
        cures: int,
        distances: Sequence[Distances],
    ) -> None:
        self.graph, self.weights, self.expected, self.distances = graph, weights, expected, distances
        players = len(distances)
        pressure = (expected.turns_left + weights.spare_turns) / (LAST_OUTBREAK - state.outbreaks - 0.5)
        outbreak = weights.outbreak + weights.last_outbreaks * pressure
        # The worst is to come while Epidemics remain, and the end is near once most cures are found.
        outbreak *= exp(weights.per_epidemic * (expected.epidemics_left - 2) - weights.per_cure * (cures - 1.5))
        self.outbreak = [
            outbreak * (1 - weights.well_linked * (len(linked) - USUAL_LINKS)) + weights.per_link * len(linked)
            for linked in graph.linked
        ]
        self.cube = weights.cube * by_stage(weights.early_cube, expected.turns_left)
        self.all_heat = sum(expected.heat) or 1.0
        self.shares = [_shares(weights, player.role in HEALERS) for player in state.players]
        chances = list(zip(expected.now, expected.heat, strict=True))
        self.risks = [self._risks(now, heat) for now, heat in chances]
        self.exposure = [risks[FULL_CITY] for risks in self.risks]
        """How much each city's next cube counts, by how soon it may come."""
        self.stray_risks = self._risks(0.0, weights.stray_heat)
        self.this_round = [min(1.0, now + heat * (players - 1) * weights.turn_heat) for now, heat in chances]
        self.first_cube = [self.cube + risks[1] * outbreak for risks in self.risks]
        self._known: dict[int, Danger] = {}

    def protect(self, city: int) -> None:
        """Count a city as about to be infected, and its outbreak as far worse. Call it before scoring."""
        self.outbreak[city] *= PROTECTED
        self.risks[city] = self._risks(1.0, 1.0)
        self.exposure[city], self.this_round[city] = self.risks[city][FULL_CITY], 1.0

    def _risks(self, now: float, heat: float) -> tuple[float, ...]:
        """The share of an outbreak's cost that a city bears, by its cubes. A fourth is the outbreak itself."""
        weights = self.weights
        three = weights.risk_of_three * heat + weights.risk_now * now
        return 0.0, weights.risk_of_one * heat, weights.risk_of_two * heat * (1 + now), three, three + 1

    def of(self, cubes: int) -> Danger:
        if (danger := self._known.get(cubes)) is None:
            danger = self._known[cubes] = self._weigh(cubes)
        return danger

    def _weigh(self, cubes: int) -> Danger:
        graph, weights = self.graph, self.weights
        board = list(piles(cubes))
        on_board = [0] * len(COLOURS)
        beside_full: dict[tuple[int, int], list[int]] = {}
        for city, colour, number in board:
            on_board[colour] += number
            if number == FULL_CITY:
                for other in graph.linked[city]:
                    beside_full.setdefault((other, colour), []).append(city)
        short = [max(0, SAFE_SUPPLY - CUBES_PER_COLOUR + number) for number in on_board]
        cost = weights.shortage * sum(number * number for number in short)
        harm, spots = self.first_cube.copy(), []
        for city, colour, number in board:
            native = graph.colour[city] == colour
            risks = self.risks[city] if native else self.stray_risks
            outbreak = self.outbreak[city]
            here = self.cube * number + risks[number] * outbreak
            if number > 1:
                # A neighbour's outbreak would set this city off, or leave it full.
                for other in beside_full.get((city, colour), ()):
                    chain = weights.chain if number == FULL_CITY else weights.chain_to_two
                    here += chain * self.risks[other][FULL_CITY] * outbreak
            cost += here
            if native:
                harm[city] = self.cube + (risks[number + 1] - risks[number]) * outbreak
            spots.append((here + 2 * weights.shortage * short[colour] * number, city))
        return Danger(cost, harm, sorted(spots, reverse=True)[:TROUBLE_SPOTS], on_board)

    def nearness(self, danger: Danger, pawns: tuple[int, ...]) -> float:
        """Return the worth of having somebody close to each trouble spot, and everybody well placed."""
        places = [danger.places.get(place) or self._standing(danger, *place) for place in enumerate(pawns)]
        alone, by_spot = zip(*places, strict=True)
        worth: float = sum(alone) + sum(map(max, *by_spot))
        return worth

    def _standing(self, danger: Danger, seat: int, city: int) -> tuple[float, list[float]]:
        weights, row, shares = self.weights, self.distances[seat][city], self.shares[seat]
        by_spot = [gain * shares[row[spot]] for gain, spot in danger.spots]
        remoteness = sum(map(mul, self.expected.heat, row)) / self.all_heat
        alone = weights.own_spot * max(by_spot, default=0.0) - weights.remote_pawn * remoteness
        danger.places[seat, city] = alone, by_spot
        return alone, by_spot

    def guarded(self, danger: Danger, cities: Iterable[int]) -> float:
        """The worth of keeping all cubes off these cities for a round."""
        return self.weights.guard * sum([self.this_round[city] * danger.harm[city] for city in cities])
