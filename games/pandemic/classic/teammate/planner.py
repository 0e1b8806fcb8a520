"""How the computer teammate scores a position of Pandemic."""

from functools import lru_cache
from typing import NamedTuple

from games.pandemic.board import COLOURS
from games.pandemic.classic.actions import cards_to_cure
from games.pandemic.classic.cards import BOX, RESILIENT_POPULATION
from games.pandemic.classic.state import State
from games.pandemic.classic.teammate.world import WorldPlanner, WorldWeights
from games.pandemic.position import View
from games.pandemic.teammate.collecting import Collector
from games.pandemic.teammate.distances import CityGraph, distances_with, members, nearest
from games.pandemic.teammate.search_state import SearchState, Words
from games.pandemic.teammate.threats import Danger

WEIGHTS = WorldWeights(
    events={"airlift": 12.0, "government-grant": 2.7, "one-quiet-night": 8.0, "resilient-population": 6.7}
)
GRAPH = CityGraph(BOX)


class EditionState(NamedTuple):
    """Which abilities cannot be used again for now."""

    flight: bool
    store: bool


Node = SearchState[EditionState]


@lru_cache(maxsize=4096)
def _to_a_station(stations: int) -> float:
    return sum(nearest(GRAPH.by_road, stations)) / len(GRAPH.cities)


class ClassicPlanner(WorldPlanner[EditionState]):
    """Adds research stations, eradication and the Quarantine Specialist to the score."""

    graph = GRAPH
    weights = WEIGHTS

    def __init__(self, view: View[State]) -> None:
        self.state = state = view.state
        distances = distances_with(GRAPH, (GRAPH.bits(state.stations),))
        collectors = [
            Collector(cards_to_cure(player.role), distances, gives_any_card=player.role == "researcher")
            for player in state.players
        ]
        anywhere = [GRAPH.city_cards] * len(COLOURS)
        super().__init__(
            view, collectors, anywhere, state.stations, state.cured, EditionState(state.flew, bool(state.stored))
        )
        self.specialist = self.seat_of("quarantine")

    def extra_worth(self, node: Node, danger: Danger) -> float:
        lasting = -WEIGHTS.stations * _to_a_station(node.sites)
        for colour in members(node.cured):
            if not danger.on_board[colour]:
                lasting += WEIGHTS.eradication
        if self.specialist is None:
            return self.future * lasting
        return self.future * lasting + self.threats.guarded(danger, self.guarded(node))

    def guarded(self, node: Node) -> tuple[int, ...]:
        if self.specialist is None:
            return ()
        city = node.pawns[self.specialist]
        return city, *GRAPH.linked[city]

    def describe(self, words: Words) -> str:
        return f"store {BOX.card_name(words[1])}" if words[0] == "store" else super().describe(words)

    def explain(self, words: Words, before: Node, after: Node) -> str | None:
        if words[0] == "store":
            return f"Storing {BOX.card_name(words[1])} lets you play it once more."
        if "one-quiet-night" in words:
            return f"One Quiet Night skips the next {self.state.infection_rate} Infection cards."
        if "forecast" in words:
            return "Forecast lets you put the most harmful Infection cards last."
        if RESILIENT_POPULATION in words:
            return f"Without its card, {BOX.card_name(words[-1])} can gain cubes only from outbreaks."
        return None
