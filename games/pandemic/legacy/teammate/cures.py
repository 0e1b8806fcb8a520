"""The worth of the team's cards, where mutations change a cure and the objectives may not need every one."""

from collections.abc import Sequence
from typing import Any

from games.pandemic.board import COLOURS
from games.pandemic.legacy.board import COMMON_STRUCTURE
from games.pandemic.legacy.teammate.edition_state import WEIGHTS, BoardFacts
from games.pandemic.teammate.collecting import Collector
from games.pandemic.teammate.cures import Cures, Prospects, Trip
from games.pandemic.teammate.hands import Hands, Holding
from games.pandemic.teammate.search_state import SearchState

ANYWHERE = 1 << 200
"""A site that is on no map and always built, for the cures that need no station."""


class LegacyHands(Hands):
    """Values hands, given each disease's own cure cost and the places where it can be cured."""

    def __init__(
        self,
        facts: BoardFacts,
        collectors: Sequence[Collector],
        next_seat: int,
        undrawn: int,
        turns_left: int,
        settled: int,
    ) -> None:
        state, graph, at_home = facts.state, facts.graph, facts.unlocked.cured_at_home
        self._needs = [[state.cards_to_cure(seat, colour) for seat in state.seats] for colour in COLOURS]
        serving = [
            suit if colour in at_home else ANYWHERE if state.mutation(colour) >= COMMON_STRUCTURE else graph.city_cards
            for colour, suit in zip(COLOURS, graph.of_colour, strict=True)
        ]
        super().__init__(graph, WEIGHTS, collectors, next_seat, serving, undrawn, turns_left, settled)

    def needs_for(self, colour: int) -> Sequence[int]:
        return self._needs[colour]


class LegacyCures(Cures):
    """Values progress towards cures, counting laboratories and ignoring the cures that no objective needs."""

    def __init__(self, hands: Hands, facts: BoardFacts, unwanted: int) -> None:
        super().__init__(hands)
        self.unwanted, self.labs = unwanted, facts.labs | ANYWHERE
        self._seen: dict[tuple[tuple[int, ...], int, int], Prospects] = {}

    def prospects(self, node: SearchState[Any]) -> Prospects:
        key = node.hands, node.sites, node.cured
        if (found := self._seen.get(key)) is None:
            as_if = node._replace(sites=node.sites | self.labs, cured=node.cured | self.unwanted)
            found = self._seen[key] = super().prospects(as_if)
        return found

    def _trips(self, node: SearchState[Any], holding: Holding, colour: int) -> list[Trip]:
        return [] if self.hands.serving[colour] == ANYWHERE else super()._trips(node, holding, colour)
