"""What Iberia adds to the table."""

from dataclasses import dataclass, field

from games.pandemic import state
from games.pandemic.board import COLOURS
from games.pandemic.decks import Decks
from games.pandemic.iberia.board import PURIFICATION_TOKENS, RAILROADS, Link
from games.pandemic.iberia.cards import BOX, EVENTS, PLANS
from games.pandemic.iberia.historical import Wave
from games.pandemic.iberia.overrun import crowded

HELD_FOR_A_HOSPITAL = 2


@dataclass
class State(state.State):
    """The public state of a game of Iberia."""

    box = BOX

    patients: bool = False
    """The Influx of Patients challenge is on."""
    admitting: list[str] = field(default_factory=list)
    """The colours whose patient has yet to move, during the patients' step."""
    historical: list[str] = field(default_factory=list)
    """The colours that behave as their Historical Diseases."""
    wave: Wave = field(default_factory=Wave)
    built_double: bool = False
    tokens: dict[str, int] = field(default_factory=dict)
    prevention: str = ""
    railroads: list[Link] = field(default_factory=list)
    hospitals: dict[str, str] = field(default_factory=dict)
    researched: list[str] = field(default_factory=list)
    good_season: bool = False
    peeked: int = 0
    """How many of the top Player cards the Scientist knows."""

    @property
    def tokens_held_back(self) -> int:
        """The tokens kept out of the supply for hospitals not yet built, under Influx of Patients."""
        return HELD_FOR_A_HOSPITAL * (len(COLOURS) - len(self.hospitals)) if self.patients else 0

    @property
    def tokens_left(self) -> int:
        return PURIFICATION_TOKENS - self.tokens_held_back - sum(self.tokens.values())

    @property
    def railroads_left(self) -> int:
        return RAILROADS - len(self.railroads)

    @property
    def looked_at(self) -> tuple[int, int]:
        return self.peeked, 0

    def landmarks(self, city: str) -> list[str]:
        return ["hospital"] if city in self.hospitals.values() else []

    def cubes_left(self, colour: str) -> int:
        left = super().cubes_left(colour)
        if self.patients and self.spread and self.spread.colour == colour:
            left -= len(crowded(self.hospitals.values(), self.cubes[colour], self.spread))
        return left

    def events_open_to(self, seat: int) -> list[str]:
        """Return the Events in hand, and those in the discards if one in hand can repeat them."""
        hand = self.players[seat].hand
        return [card for card in (hand + self.player_discards if PLANS in hand else hand) if card in EVENTS]

    def seen_by(self, seat: int, decks: Decks) -> list[str]:
        return decks.player[: self.peeked] if self.players[seat].role == "scientist" else []
