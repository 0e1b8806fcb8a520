"""The computer teammate's scoring that Pandemic and Legacy share."""

from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any, ClassVar

from games.pandemic.board import COLOURS, FULL_CITY
from games.pandemic.classic.state import State
from games.pandemic.position import View
from games.pandemic.teammate.distances import members
from games.pandemic.teammate.expectation import SOON, Expectation
from games.pandemic.teammate.planner import Planner
from games.pandemic.teammate.search_state import Extra, SearchState, changed, cube
from games.pandemic.teammate.weights import Weights


@dataclass(frozen=True, eq=False)
class WorldWeights(Weights):
    """The extra weights for games on the world map."""

    stations: float = 9.1
    """Over a whole game, each action less from the average city to a station."""
    eradication: float = 11.0
    """Over a whole game."""
    forecast: float = 0.6
    """The share of the next infection's harm that a Forecast avoids."""
    resilience: float = 0.98
    early_resilience: float = 0.16
    """The share of a city's next cube that removing its card saves: in an epidemic, and before one."""
    storing: float = 1.3
    """The share of an Event's worth that the Contingency Planner wins back."""


@lru_cache(maxsize=1024)
def _cubes_of(colours: int, city: int) -> int:
    """Every bit that these colours' cubes can set in a city."""
    return sum(FULL_CITY * cube(city, colour) for colour in members(colours))


class WorldPlanner(Planner[Extra]):
    """A planner that knows the Medic, Forecast and cities that can no longer be infected."""

    weights: ClassVar[WorldWeights]
    cure_verb = "cure"
    site_name = "research station"
    state: State

    @cached_property
    def medic(self) -> int | None:
        return self.seat_of("medic")

    def look_ahead(self, view: View[Any]) -> Expectation:
        expected, state, graph = super().look_ahead(view), self.state, self.graph
        for place, card in enumerate(view.seen):
            expected.now[graph.number[card]] = float(place < state.infection_rate and not state.quiet_night)
            expected.heat[graph.number[card]] = float(place < state.infection_rate * SOON)
        gone = graph.bits(state.resilient) | sum(graph.of_colour[COLOURS.index(colour)] for colour in state.eradicated)
        for city in members(gone):
            expected.now[city] = expected.heat[city] = 0.0
        return expected

    def moving(self, node: SearchState[Extra], seat: int, city: int) -> SearchState[Extra]:
        left, pawns, hands, cubes, sites, cured, extra, credit = node
        if seat == self.medic:
            cubes &= ~_cubes_of(cured, city)
        return SearchState(left, changed(pawns, seat, city), hands, cubes, sites, cured, extra, credit)

    def curing(self, node: SearchState[Extra], colour: int) -> SearchState[Extra]:
        cured = node._replace(cured=node.cured | 1 << colour)
        return cured if self.medic is None else self.moving(cured, self.medic, node.pawns[self.medic])
