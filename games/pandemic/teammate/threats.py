"""What the cubes on the board are likely to cost."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from games.pandemic.board import COLOURS, CUBES_PER_COLOUR, FULL_CITY, LAST_OUTBREAK
from games.pandemic.teammate.distances import CityGraph, Distances
from games.pandemic.teammate.expectation import SOON, Expectation
from games.pandemic.teammate.search_state import piles
from games.pandemic.teammate.weights import Weights

SAFE_SUPPLY = 10
TROUBLE_SPOTS = 6
SPARE_TURNS = 4
"""Added to the turns left, so that outbreaks never come to look free."""
PROTECTED = 5
"""How many times more an outbreak counts in the city that the players want kept safe."""
STRAY = 0.15
"""The heat of cubes outside their own colour's cities, which only an outbreak can add to."""


@dataclass
class Danger:
    """The expected cost of one layout of cubes, and its worst cities."""

    cost: float
    harm: list[float]
    """What one more cube would cost in each city."""
    spots: list[tuple[float, int]]
    """The worst cities, each after what treating it would gain."""
    on_board: list[int]
    nearness: dict[tuple[int, ...], float] = field(default_factory=dict)


class Threats:
    """Scores layouts of cubes, and remembers each result."""

    def __init__(self, graph: CityGraph, weights: Weights, expected: Expectation, outbreaks: int, players: int) -> None:
        self.graph, self.weights, self.expected = graph, weights, expected
        pressure = (expected.turns_left + SPARE_TURNS) / (LAST_OUTBREAK - outbreaks - 0.5)
        outbreak = weights.outbreak + weights.last_outbreaks * pressure
        self.outbreak = [outbreak + weights.cube * len(linked) for linked in graph.linked]
        chances = list(zip(expected.now, expected.heat, strict=True))
        self.risks = [self._risks(now, heat) for now, heat in chances]
        self.exposure = [risks[FULL_CITY] for risks in self.risks]
        """How much each city's next cube counts, by how soon it may come."""
        self.stray_risks = self._risks(0.0, STRAY)
        self.this_round = [min(1.0, now + heat * (players - 1) / SOON) for now, heat in chances]
        self.first_cube = [weights.cube + risks[1] * outbreak for risks in self.risks]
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
            here = weights.cube * number + risks[number] * outbreak
            if number > 1:
                # A neighbour's outbreak would set this city off, or leave it full.
                for other in beside_full.get((city, colour), ()):
                    here += weights.chain * self.risks[other][FULL_CITY] * outbreak / (1 if number == FULL_CITY else 3)
            cost += here
            if native:
                harm[city] = weights.cube + (risks[number + 1] - risks[number]) * outbreak
            spots.append((here + 2 * weights.shortage * short[colour] * number, city))
        return Danger(cost, harm, sorted(spots, reverse=True)[:TROUBLE_SPOTS], on_board)

    def nearness(self, danger: Danger, pawns: tuple[int, ...], distances: Sequence[Distances]) -> float:
        """The worth of having somebody close to each trouble spot."""
        if (worth := danger.nearness.get(pawns)) is None:
            rows = [table[city] for table, city in zip(distances, pawns, strict=True)]
            step, worth = self.weights.nearness_step, 0.0
            for gain, city in danger.spots:
                worth += gain * step ** min([row[city] for row in rows])
            worth = danger.nearness[pawns] = worth * self.weights.nearness
        return worth

    def guarded(self, danger: Danger, cities: Iterable[int]) -> float:
        """The worth of keeping all cubes off these cities for a round."""
        return self.weights.guard * sum([self.this_round[city] * danger.harm[city] for city in cities])
