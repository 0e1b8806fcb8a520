"""The worth of the team's cards, where mutations change a cure and the objectives may not need every one."""

from collections.abc import Sequence
from typing import Any

from games.pandemic.board import COLOURS
from games.pandemic.legacy.board import COMMON_STRUCTURE
from games.pandemic.legacy.teammate.works import WEIGHTS, Ground
from games.pandemic.teammate.cures import Collector, Cures, Prospects, Trip
from games.pandemic.teammate.hands import Hands, Holding
from games.pandemic.teammate.sketch import Sketch

ANYWHERE = 1 << 200
"""A site that is on no map and always built, for the cures that need no station."""


class LegacyHands(Hands):
    def __init__(self, ground: Ground, undrawn: int, turns_left: int, settled: int) -> None:
        state, atlas, at_home = ground.state, ground.atlas, ground.kit.ruled("cured_at_home")
        self._needs = [[state.cards_to_cure(seat, colour) for seat in state.seats] for colour in COLOURS]
        serving = [
            suit if colour in at_home else ANYWHERE if state.mutation(colour) >= COMMON_STRUCTURE else atlas.city_cards
            for colour, suit in zip(COLOURS, atlas.of_colour, strict=True)
        ]
        super().__init__(atlas, WEIGHTS, self._needs[0], serving, undrawn, turns_left, settled)

    def needs_for(self, colour: int) -> Sequence[int]:
        return self._needs[colour]


class LegacyCures(Cures):
    def __init__(self, hands: Hands, collectors: Sequence[Collector], ground: Ground, unwanted: int) -> None:
        super().__init__(hands, collectors, (ground.state.active + 1) % len(collectors))
        self.unwanted, self.labs = unwanted, ground.labs | ANYWHERE
        self._seen: dict[tuple[tuple[int, ...], int, int], Prospects] = {}

    def prospects(self, sketch: Sketch[Any]) -> Prospects:
        key = sketch.hands, sketch.sites, sketch.cured
        if (found := self._seen.get(key)) is None:
            as_if = sketch._replace(sites=sketch.sites | self.labs, cured=sketch.cured | self.unwanted)
            found = self._seen[key] = super().prospects(as_if)
        return found

    def _trips(self, sketch: Sketch[Any], holding: Holding, colour: int) -> list[Trip]:
        return [] if self.hands.serving[colour] == ANYWHERE else super()._trips(sketch, holding, colour)
