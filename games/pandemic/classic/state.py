"""What Pandemic adds to the table."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import TypeVar

from games.pandemic import state
from games.pandemic.classic.board import CITIES, HOME, LINKED
from games.pandemic.classic.cards import BOX, RESILIENT_POPULATION
from games.pandemic.decks import Decks
from games.pandemic.turn import IN_EPIDEMIC


@dataclass
class State(state.State):
    """The public state of a game on the world map."""

    box = BOX
    pauses_in_epidemics = True

    stations: list[str] = field(default_factory=lambda: [HOME])
    cured: list[str] = field(default_factory=list)
    eradicated: list[str] = field(default_factory=list)
    stored: str = ""
    """The Contingency Planner's Event."""
    spent_events: list[str] = field(default_factory=list)
    """The Events played from that store, which have left the game."""
    resilient: list[str] = field(default_factory=list)
    """Infection cards that have left the game."""
    quiet_night: bool = False
    flew: bool = False
    """The Operations Expert has taken the special flight this turn."""
    drawn: list[str] = field(default_factory=list)
    """The Player cards of the latest draw."""
    forecaster: int = 0
    foreseen: int = 0
    """How many of the top Infection cards that seat knows."""
    forecast_depth: int = 0
    """How far down lies the last card that a Forecast showed, even after an epidemic has buried it."""

    @property
    def shuttle_stops(self) -> list[str]:
        return self.stations

    def landmarks(self, city: str) -> list[str]:
        return ["research station"] if city in self.stations else []

    def why_no_station(self, city: str) -> str | None:
        return f"{CITIES[city].name} has a research station already." if city in self.stations else None

    def outbreak_links(self) -> Mapping[str, Sequence[str]]:
        """Where each city's outbreak sends cubes."""
        return LINKED

    @property
    def infection_cards(self) -> int:
        return len(CITIES) - len(self.infection_discards) - len(self.resilient)

    @property
    def removed_cities(self) -> list[str]:
        return self.resilient

    @property
    def looked_at(self) -> tuple[int, int]:
        return 0, self.forecast_depth

    def events_held(self, seat: int) -> list[str]:
        stores_one = self.stored and self.players[seat].role == "planner"
        return super().events_held(seat) + ([self.stored] if stores_one else [])

    def events_open_to(self, seat: int) -> list[str]:
        held = self.events_held(seat)
        if self.pause and self.pause.moment == IN_EPIDEMIC:
            return [card for card in held if card == RESILIENT_POPULATION and card not in self.drawn]
        return held

    def seen_by(self, seat: int, decks: Decks) -> list[str]:
        return decks.infection[: self.foreseen] if seat == self.forecaster else []

    def protectors(self, colour: str) -> dict[str, str]:
        """The cities where no cube of this colour can be placed, each with the role to thank, or "eradicated"."""
        if colour in self.eradicated:
            return dict.fromkeys(CITIES, "eradicated")
        medic, specialist = self.player_with("medic"), self.player_with("quarantine")
        cities = dict.fromkeys((specialist.city, *LINKED[specialist.city]) if specialist else (), "quarantine")
        return cities | ({medic.city: "medic"} if medic and colour in self.cured else {})


W = TypeVar("W", bound=State)
"""The state of any game on the world map."""
