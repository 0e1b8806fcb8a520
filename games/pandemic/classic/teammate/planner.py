"""What Pandemic adds to the teammate's picture of a game."""

from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from games.pandemic.board import COLOURS, FULL_CITY
from games.pandemic.classic.actions import cards_to_cure
from games.pandemic.classic.cards import BOX, RESILIENT_POPULATION
from games.pandemic.classic.state import State
from games.pandemic.position import View
from games.pandemic.teammate.atlas import Atlas, distances_with, members, nearest
from games.pandemic.teammate.cures import Collector
from games.pandemic.teammate.expectation import SOON, Expectation
from games.pandemic.teammate.planner import Planner
from games.pandemic.teammate.sketch import Sketch, Words, changed, cube
from games.pandemic.teammate.threats import Danger
from games.pandemic.teammate.weights import Weights


@dataclass(frozen=True, eq=False)
class ClassicWeights(Weights):
    stations: float = 14.0
    """Over a whole game, each action less from the average city to a station."""
    eradication: float = 8.0
    """Over a whole game."""
    forecast: float = 0.8
    """The share of the next infection's harm that a Forecast avoids."""
    resilience: float = 1.0
    early_resilience: float = 0.25
    """The share of a city's next cube that removing its card saves: in an epidemic, and before one."""
    storing: float = 0.9
    """The share of an Event's worth that the Contingency Planner wins back."""


# Cures come easier here than in Iberia, and outbreaks are harder to stop.
WEIGHTS = ClassicWeights(cures=0.55, hurry=1.2, crowding=1.8, last_outbreaks=2.4, nearness=0.3, beam=24)
ATLAS = Atlas(BOX)


class Used(NamedTuple):
    """Abilities that cannot be used again for now."""

    flight: bool
    store: bool


@lru_cache(maxsize=4096)
def _to_a_station(stations: int) -> float:
    return sum(nearest(ATLAS.by_road, stations)) / len(ATLAS.cities)


@lru_cache(maxsize=1024)
def _cubes_of(colours: int, city: int) -> int:
    """Every bit that these colours' cubes can set in a city."""
    return sum(FULL_CITY * cube(city, colour) for colour in members(colours))


class ClassicPlanner(Planner[Used]):
    atlas = ATLAS
    weights = WEIGHTS
    cure_verb = "cure"
    site_name = "research station"

    def __init__(self, view: View[State]) -> None:
        self.state = state = view.state
        distances = distances_with(ATLAS, (ATLAS.bits(state.stations),))
        collectors = [
            Collector(cards_to_cure(player.role), distances, gives_any_card=player.role == "researcher")
            for player in state.players
        ]
        anywhere = [ATLAS.city_cards] * len(COLOURS)
        super().__init__(view, collectors, anywhere, state.stations, state.cured, Used(state.flew, bool(state.stored)))
        self.medic, self.specialist = self.seat_of("medic"), self.seat_of("quarantine")

    def look_ahead(self, view: View[State]) -> Expectation:
        expected, state = super().look_ahead(view), view.state
        for place, card in enumerate(view.seen):
            expected.now[ATLAS.number[card]] = float(place < state.infection_rate and not state.quiet_night)
            expected.heat[ATLAS.number[card]] = float(place < state.infection_rate * SOON)
        gone = ATLAS.bits(state.resilient) | sum(ATLAS.of_colour[COLOURS.index(colour)] for colour in state.eradicated)
        for city in members(gone):
            expected.now[city] = expected.heat[city] = 0.0
        return expected

    def extra_worth(self, sketch: Sketch[Used], danger: Danger) -> float:
        lasting = -WEIGHTS.stations * _to_a_station(sketch.sites)
        for colour in members(sketch.cured):
            if not danger.on_board[colour]:
                lasting += WEIGHTS.eradication
        if self.specialist is None:
            return self.future * lasting
        return self.future * lasting + self.threats.guarded(danger, self.guarded(sketch))

    def guarded(self, sketch: Sketch[Used]) -> tuple[int, ...]:
        if self.specialist is None:
            return ()
        city = sketch.pawns[self.specialist]
        return city, *ATLAS.linked[city]

    def moving(self, sketch: Sketch[Used], seat: int, city: int) -> Sketch[Used]:
        left, pawns, hands, cubes, sites, cured, used, credit = sketch
        if seat == self.medic:
            cubes &= ~_cubes_of(cured, city)
        return Sketch(left, changed(pawns, seat, city), hands, cubes, sites, cured, used, credit)

    def curing(self, sketch: Sketch[Used], colour: int) -> Sketch[Used]:
        cured = sketch._replace(cured=sketch.cured | 1 << colour)
        return cured if self.medic is None else self.moving(cured, self.medic, sketch.pawns[self.medic])

    def explain(self, words: Words, before: Sketch[Used], after: Sketch[Used]) -> str | None:
        if words[0] == "store":
            return f"Storing {BOX.card_name(words[1])} lets you play it once more."
        if "one-quiet-night" in words:
            return f"One Quiet Night skips the next {self.state.infection_rate} Infection cards."
        if "forecast" in words:
            return "Forecast lets you put the most harmful Infection cards last."
        if RESILIENT_POPULATION in words:
            return f"Without its card, {BOX.card_name(words[-1])} can gain cubes only from outbreaks."
        return None
