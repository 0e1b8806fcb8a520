"""How the computer teammate scores a position of Iberia."""

from functools import cached_property, partial
from statistics import fmean

from games.pandemic.board import COLOURS
from games.pandemic.iberia.actions import CARDS_PEEKED, CARDS_TO_RESEARCH
from games.pandemic.iberia.board import region_name
from games.pandemic.iberia.state import State
from games.pandemic.iberia.teammate.edition_state import (
    BESIDE,
    GRAPH,
    PORTS,
    ROUND,
    WEIGHTS,
    EditionState,
    Node,
    Shelter,
    railroads_worth,
    railways,
)
from games.pandemic.position import View
from games.pandemic.teammate.collecting import Collector
from games.pandemic.teammate.distances import distances_with, members
from games.pandemic.teammate.planner import Planner
from games.pandemic.teammate.reasons import infected
from games.pandemic.teammate.search_state import Words, changed, piles_in
from games.pandemic.teammate.threats import Danger

REGIONS_TO_TRY = 2
"""Of those beside one city."""


class IberiaPlanner(Planner[EditionState]):
    """Adds railroads, purification tokens and the Nurse to the score."""

    graph = GRAPH
    weights = WEIGHTS
    cure_verb = "research"
    site_name = "hospital"

    def __init__(self, view: View[State]) -> None:
        self.state = state = view.state
        extra = EditionState(
            railroads=frozenset(map(GRAPH.bits, state.railroads)),
            tokens=tuple(sorted(region for region, tokens in state.tokens.items() for _ in range(tokens))),
            prevention=state.prevention,
            built_double=state.built_double,
            peeked=state.peeked >= min(CARDS_PEEKED, view.player_cards),
        )
        runs = railways(extra.railroads)
        collectors = [
            Collector(
                CARDS_TO_RESEARCH,
                distances_with(GRAPH, (PORTS, *runs) if player.role == "sailor" else runs),
                gives_from_afar=player.role == "politician",
            )
            for player in state.players
        ]
        super().__init__(view, collectors, GRAPH.of_colour, state.hospitals.values(), state.researched, extra)
        self.tokens_in_game = state.tokens_left + len(extra.tokens)
        self.typhus = "red" in state.historical
        self.nurse = self.seat_of("nurse")
        self.shelter = Shelter(self.threats)
        journeys = [fmean(row) for row in distances_with(GRAPH, runs)]
        usual = fmean(journeys)
        self.remoteness = [journey - usual for journey in journeys]
        """How much longer than usual the average journey to each city is."""

    def extra_worth(self, node: Node, danger: Danger) -> float:
        railroads, tokens, prevention, _, _ = node.extra
        cubes, shelter = node.cubes, self.shelter
        worth = self.future * (railroads_worth(railroads) + WEIGHTS.token * len(tokens))
        for hospital in members(node.sites):
            if not node.cured >> GRAPH.colour[hospital] & 1:
                worth -= WEIGHTS.remote_hospital * self.remoteness[hospital]
        if tokens:
            worth += shelter.of_tokens(cubes, danger, tokens)
        if self.nurse is not None:
            regions = [prevention] if prevention else BESIDE[node.pawns[self.nurse]]
            worth += max([shelter.of_prevention(cubes, danger, region) for region in regions])
        return worth

    def moving(self, node: Node, seat: int, city: int) -> Node:
        extra = node.extra._replace(prevention="") if seat == self.nurse else node.extra
        return node._replace(pawns=changed(node.pawns, seat, city), extra=extra)

    def guarded(self, node: Node) -> tuple[int, ...]:
        if self.nurse is None:
            return ()
        return ROUND[node.extra.prevention or self.best_prevention(node, node.pawns[self.nurse])]

    def best_prevention(self, node: Node, city: int) -> str:
        return max(BESIDE[city], key=partial(self.shelter.of_prevention, node.cubes, self.threats.of(node.cubes)))

    @cached_property
    def regions_at_risk(self) -> list[str]:
        """Every region, the one most at risk first."""
        harm, exposure = self.threats.of(self.start.cubes).harm, self.threats.exposure
        return sorted(ROUND, key=lambda region: -sum([harm[city] * exposure[city] for city in ROUND[region]]))

    def worth_purifying(self, city: int) -> list[str]:
        return sorted(BESIDE[city], key=self.regions_at_risk.index)[:REGIONS_TO_TRY]

    def explain(self, words: Words, before: Node, after: Node) -> str | None:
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
                f"A hospital in {GRAPH.names[city]} gives the team a place to research {COLOURS[GRAPH.colour[city]]}."
            )
        return None

    def describe(self, words: Words) -> str:
        match words:
            case "railroad", *cities:
                return f"build a railroad to {' and on to '.join(GRAPH.names[GRAPH.number[city]] for city in cities)}"
            case (("purify" | "irrigate") as verb, region, *_):
                return f"{verb} region {region}"
            case ("peek",):
                return "look at the next Player cards"
            case "swap", _, taken:
                return f"swap for {GRAPH.names[GRAPH.number[taken]]}"
        return super().describe(words)

    def guarding(self, what: str, region: str) -> str:
        start = f"{what} region {region_name(region)}"
        piles = [(city, *pile) for city in ROUND[region] for pile in piles_in(self.start.cubes, city)]
        if not piles:
            return f"{start} guards {len(ROUND[region])} cities against new cubes."
        return f"{start} guards against new cubes where {infected(self, *max(piles, key=lambda pile: pile[2]))}."
