"""What Iberia adds to the teammate's picture of a game."""

from functools import cached_property, partial

from games.pandemic.board import COLOURS
from games.pandemic.iberia.actions import CARDS_PEEKED, CARDS_TO_RESEARCH
from games.pandemic.iberia.board import region_name
from games.pandemic.iberia.state import State
from games.pandemic.iberia.teammate.works import (
    ATLAS,
    BESIDE,
    PORTS,
    ROUND,
    WEIGHTS,
    Shelter,
    Works,
    railroads_worth,
    railways,
)
from games.pandemic.position import View
from games.pandemic.teammate.atlas import distances_with
from games.pandemic.teammate.cures import Collector
from games.pandemic.teammate.planner import Planner
from games.pandemic.teammate.reasons import infected
from games.pandemic.teammate.sketch import Sketch, Words, changed, piles_in
from games.pandemic.teammate.threats import Danger

REGIONS_TO_TRY = 2
"""Of those beside one city."""


class IberiaPlanner(Planner[Works]):
    atlas = ATLAS
    weights = WEIGHTS
    cure_verb = "research"
    site_name = "hospital"

    def __init__(self, view: View[State]) -> None:
        self.state = state = view.state
        works = Works(
            railroads=frozenset(map(ATLAS.bits, state.railroads)),
            tokens=tuple(sorted(region for region, tokens in state.tokens.items() for _ in range(tokens))),
            prevention=state.prevention,
            built_double=state.built_double,
            peeked=state.peeked >= min(CARDS_PEEKED, view.player_cards),
        )
        runs = railways(works.railroads)
        collectors = [
            Collector(
                CARDS_TO_RESEARCH,
                distances_with(ATLAS, (PORTS, *runs) if player.role == "sailor" else runs),
                gives_from_afar=player.role == "politician",
            )
            for player in state.players
        ]
        super().__init__(view, collectors, ATLAS.of_colour, state.hospitals.values(), state.researched, works)
        self.tokens_in_game = state.tokens_left + len(works.tokens)
        self.typhus = "red" in state.historical
        self.nurse = self.seat_of("nurse")
        self.shelter = Shelter(self.threats)

    def extra_worth(self, sketch: Sketch[Works], danger: Danger) -> float:
        railroads, tokens, prevention, _, _ = sketch.extra
        cubes, shelter = sketch.cubes, self.shelter
        worth = self.future * (railroads_worth(railroads) + WEIGHTS.token * len(tokens))
        if tokens:
            worth += shelter.of_tokens(cubes, danger, tokens)
        if self.nurse is not None:
            regions = [prevention] if prevention else BESIDE[sketch.pawns[self.nurse]]
            worth += max([shelter.of_prevention(cubes, danger, region) for region in regions])
        return worth

    def moving(self, sketch: Sketch[Works], seat: int, city: int) -> Sketch[Works]:
        works = sketch.extra._replace(prevention="") if seat == self.nurse else sketch.extra
        return sketch._replace(pawns=changed(sketch.pawns, seat, city), extra=works)

    def guarded(self, sketch: Sketch[Works]) -> tuple[int, ...]:
        if self.nurse is None:
            return ()
        return ROUND[sketch.extra.prevention or self.best_prevention(sketch, sketch.pawns[self.nurse])]

    def best_prevention(self, sketch: Sketch[Works], city: int) -> str:
        return max(BESIDE[city], key=partial(self.shelter.of_prevention, sketch.cubes, self.threats.of(sketch.cubes)))

    @cached_property
    def regions_at_risk(self) -> list[str]:
        """The worst first."""
        harm, exposure = self.threats.of(self.start.cubes).harm, self.threats.exposure
        return sorted(ROUND, key=lambda region: -sum([harm[city] * exposure[city] for city in ROUND[region]]))

    def worth_purifying(self, city: int) -> list[str]:
        beside = BESIDE[city]
        return sorted(beside, key=self.regions_at_risk.index)[:REGIONS_TO_TRY]

    def explain(self, words: Words, before: Sketch[Works], after: Sketch[Works]) -> str | None:
        was, now = before.extra, after.extra
        if "one-more-day" in words:
            return "One More Day adds 2 actions to a turn that has good use for them."
        if regions := [region for region in now.tokens if now.tokens.count(region) > was.tokens.count(region)]:
            return self.guarding("A token in", regions[0])
        if now.railroads != was.railroads:
            return "Railroads shorten the journeys to come, as a train crosses any number of them in one action."
        if now.peeked != was.peeked:
            return "A look at the next Player cards lets you draw the useful ones and put off an Epidemic."
        if "good-season" in words:
            return f"Good Season cuts the next infection from {self.state.infection_rate} cards to 1."
        if built := after.sites & ~before.sites:
            city = built.bit_length() - 1
            return (
                f"A hospital in {ATLAS.names[city]} gives the team a place to research {COLOURS[ATLAS.colour[city]]}."
            )
        return None

    def guarding(self, what: str, region: str) -> str:
        start = f"{what} region {region_name(region)}"
        piles = [(city, *pile) for city in ROUND[region] for pile in piles_in(self.start.cubes, city)]
        if not piles:
            return f"{start} guards {len(ROUND[region])} cities against new cubes."
        return f"{start} guards against new cubes where {infected(self, *max(piles, key=lambda pile: pile[2]))}."
