"""What lies face up on the table in every Pandemic game. Each game's own state adds to it."""

from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import ClassVar, Self, TypeVar

from games.pandemic.board import COLOURS, CUBES_PER_COLOUR, INFECTION_RATES
from games.pandemic.box import Box
from games.pandemic.decks import HAND_LIMIT, Decks

T = TypeVar("T")


class Asked(StrEnum):
    """The kinds of decision. Their values are stored."""

    CONSENT = "consent"
    ORDER = "order"
    ABSORB = "absorb"
    OUTBREAK = "outbreak"
    PATIENT = "patient"
    FLEE = "flee"
    ROLE = "role"
    START = "start"
    PREVENT = "prevent"
    MOBILIZE = "mobilize"
    DISCARD = "discard"
    PAUSE = "pause"
    TURN = "turn"
    SCAR = "scar"
    PROPOSAL = "proposal"


# Decisions of one rank are open together, and hold back those of later ranks.
RANKS = (
    {Asked.CONSENT, Asked.ORDER, Asked.ABSORB, Asked.OUTBREAK, Asked.PATIENT, Asked.FLEE},
    {Asked.ROLE, Asked.START, Asked.PREVENT, Asked.MOBILIZE, Asked.SCAR, Asked.PROPOSAL},
    {Asked.DISCARD},
    {Asked.PAUSE},
    {Asked.TURN},
)
AT_REST = {Asked.DISCARD, Asked.PAUSE, Asked.TURN}


def take_one(counts: dict[str, int], place: str) -> None:
    counts[place] -= 1
    if not counts[place]:
        del counts[place]


def shallow_copy(original: T) -> T:
    """A copy with its own lists and dicts, whose items are shared. It is far quicker than `dataclasses.replace`."""
    copied = object.__new__(type(original))
    copied.__dict__ = {name: one.copy() if type(one) in (list, dict) else one for name, one in vars(original).items()}
    return copied


@dataclass(frozen=True)
class Ask:
    """A decision that one seat must make. Its `serial` tells it from earlier decisions of the same kind."""

    kind: Asked
    seat: int
    serial: int


@dataclass
class Player:
    """One seat's hand, role and pawn."""

    hand: list[str]
    role: str = ""
    city: str = ""
    """Like the role, empty until it is chosen."""


@dataclass(frozen=True)
class Request:
    """A move that waits for other players' consent."""

    seat: int
    move: str
    wish: str
    """Follows "Ana wants to", with {0}, {1} and so on for the players' names."""


@dataclass
class Spread:
    """The cubes of one Infection card, on their way to the board."""

    colour: str
    due: list[str]
    """A city for each cube still to be placed."""
    waiting: list[str] = field(default_factory=list)
    """Outbreaks set off and not yet begun."""
    burst: list[str] = field(default_factory=list)
    """Cities that have had, or await, their one outbreak from this card."""

    def copy(self) -> "Spread":
        return Spread(self.colour, list(self.due), list(self.waiting), list(self.burst))


@dataclass
class Pause:
    """A moment inside the draw or the infection when Events may be played."""

    moment: str
    serial: int
    declined: list[list[str]]
    """For each seat, the Events that it could have played when it carried on."""


@dataclass
class State:
    """The public part of a position. Its field names are stored, so they must not change."""

    box: ClassVar[Box]
    pauses_in_epidemics: ClassVar[bool] = False
    """Whether the game has an Event that may be played before the discards are shuffled."""

    players: list[Player]
    epidemic_cards: int
    turn: int = 0
    """The turn's number, or 0 during set-up."""
    active: int = 0
    actions: int = 0
    steps: list[str] = field(default_factory=list)
    """What is left of a turn once its actions are over."""
    asks: list[Ask] = field(default_factory=list)
    serial: int = 0
    request: Request | None = None
    refused: list[int] = field(default_factory=list)
    """The seats that have withheld their consent this turn."""
    spread: Spread | None = None
    pause: Pause | None = None
    cubes: dict[str, dict[str, int]] = field(default_factory=lambda: {colour: {} for colour in COLOURS})
    player_discards: list[str] = field(default_factory=list)
    infection_discards: list[str] = field(default_factory=list)
    outbreaks: int = 0
    epidemics: int = 0
    ending: str = ""
    """Empty, "won", or what lost the game: "outbreaks", "cubes" or "cards"."""
    earlier_marks: list[str] = field(default_factory=list)
    marks: list[str] = field(default_factory=list)
    """What changed last turn and this turn, for the picture."""
    infection_piles: list[list[str]] = field(default_factory=list)
    """The Infection deck's piles from the top, each sorted. The bottom one is left out: it is all the other cards."""
    borrowed: list[int] = field(default_factory=list)
    """For each of those piles, how many cards of the next have been secretly mixed into it."""
    epidemics_drawn: list[int] = field(default_factory=list)
    """For each Epidemic, how many cards the Player deck held when it was the top one."""
    reordered: list[list[int]] = field(default_factory=list)
    """For each secret order of the Player deck, how many cards it held and how many were put in order."""
    collecting: dict[str, int] = field(default_factory=dict)
    """The seat that the players have said is collecting each colour. Only the computer teammate heeds it."""
    protecting: str = ""
    """Likewise, the city that they want kept safe."""

    def copy(self) -> Self:
        copied = shallow_copy(self)  # deepcopy would be most of the cost of a move
        copied.players = [Player(list(player.hand), player.role, player.city) for player in self.players]
        copied.cubes = {colour: dict(cities) for colour, cities in self.cubes.items()}
        copied.spread = self.spread and self.spread.copy()
        if pause := self.pause:
            copied.pause = replace(pause, declined=list(pause.declined))
        return copied

    @property
    def seats(self) -> range:
        return range(len(self.players))

    @property
    def open_asks(self) -> list[Ask]:
        """The decisions that can be answered now: those of the first rank that has any."""
        for rank in RANKS:
            if asks := [ask for ask in self.asks if ask.kind in rank]:
                return sorted(asks, key=lambda ask: ask.seat)
        return []

    def asked_of(self, seat: int) -> Asked | None:
        return next((ask.kind for ask in self.open_asks if ask.seat == seat), None)

    @property
    def at_rest(self) -> bool:
        """Whether no card or move is half resolved, so that Events may be played."""
        return self.turn > 0 and not self.ending and all(ask.kind in AT_REST for ask in self.asks)

    @property
    def infection_rate(self) -> int:
        return INFECTION_RATES[self.epidemics]

    @property
    def removed_cities(self) -> list[str]:
        """The cities whose Infection cards have left the game."""
        return []

    @property
    def looked_at(self) -> tuple[int, int]:
        """How far down the Player deck, and the Infection deck, lies the last card that anybody has seen."""
        return 0, 0

    def cubes_left(self, colour: str) -> int:
        return CUBES_PER_COLOUR - sum(self.cubes[colour].values())

    def cubes_in(self, city: str) -> dict[str, int]:
        return {colour: self.cubes[colour][city] for colour in COLOURS if city in self.cubes[colour]}

    def cube_summary(self, city: str) -> str:
        return ", ".join(f"{cubes} {self.box.disease(colour)}" for colour, cubes in self.cubes_in(city).items())

    def landmarks(self, city: str) -> list[str]:
        """Name whatever stands in a city that a player might go there for, besides cubes and pawns."""
        return []

    def hand_limit(self, seat: int) -> int:
        return HAND_LIMIT

    def events_held(self, seat: int) -> list[str]:
        return [card for card in self.players[seat].hand if card in self.box.events]

    def events_open_to(self, seat: int) -> list[str]:
        """Return the Events whose effect this seat could bring about in the present pause."""
        return self.events_held(seat)

    def worth_a_pause(self, seat: int) -> list[str]:
        """What this seat could do in the present pause."""
        return self.events_open_to(seat)

    def seen_by(self, seat: int, decks: Decks) -> list[str]:
        """The hidden cards that this seat has looked at, from the top."""
        return []

    def player_with(self, role: str) -> Player | None:
        return next((player for player in self.players if player.role == role), None)

    def holder(self, card: str) -> int | None:
        return next((seat for seat in self.seats if card in self.players[seat].hand), None)


S = TypeVar("S", bound=State)
