"""The state of a Legacy game, and its hidden decks."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Self

from games.pandemic.board import COLOURS
from games.pandemic.box import Box
from games.pandemic.classic import state
from games.pandemic.classic.actions import CARDS_TO_CURE
from games.pandemic.classic.board import CITIES
from games.pandemic.decks import HAND_LIMIT, Decks
from games.pandemic.legacy.board import COMMON_STRUCTURE, EASIER, EFFICIENT, PANIC_NAMES, RIOTING
from games.pandemic.legacy.campaign import Campaign
from games.pandemic.legacy.permanent_changes import PermanentChanges
from games.pandemic.legacy.story.format import STATION, Event, Power, Scar, Traits
from games.pandemic.legacy.unlocked import StoryProgress, Unlocked, box_of
from games.pandemic.turn import IN_EPIDEMIC

CURE = "cure"
"""Stands for a free cure in the list that `worth_a_pause` returns."""
Terms = dict[str, str]
"""The parts of a proposal, in the notation's words: {"funding": "4", "character p1": "medic"}."""


@dataclass
class LegacyDecks(Decks):
    """The hidden part of a position: the decks, and the campaign with its sealed story."""

    origin: Campaign
    """The campaign as it stood before this game, with the whole of its story."""


@dataclass(frozen=True)
class Proposal:
    """What the group is asked to agree: characters, Events, a city and funding before a game, or upgrades after it."""

    characters: tuple[str, ...] = ()
    events: tuple[str, ...] = ()
    start: str = ""
    funding: int = 0
    upgrades: tuple[tuple[str, ...], ...] = ()
    """Each is its kind and then its details, in the notation's words."""
    names: dict[str, str] = field(default_factory=dict)
    option: int = 0
    """The place of the option proposed for the story's decision, if one is open after the game."""
    objectors: tuple[int, ...] = ()
    accepted: tuple[Terms, ...] = ()
    """For each seat, the terms that it last accepted. Empty until the first amendment."""
    kept_answers: dict[str, str] = field(default_factory=dict)
    """Answers that outlast the latest amendment, and are about to be given again automatically: {"p2": "agree"}."""


@dataclass(kw_only=True)
class State(state.State):
    """Everything public about a Legacy game. Its field names are stored as JSON keys."""

    unlocked: Unlocked = field(compare=False, repr=False)
    """Derived from `bookmark`, and not stored."""
    bookmark: StoryProgress
    ledger: PermanentChanges
    month: int
    retry: bool
    proposal: Proposal | None = None
    read_in_play: StoryProgress | None = None
    """`bookmark` as it was when the game ended. It is set once the result has been recorded."""
    funded: list[str] = field(default_factory=list)
    met: list[str] = field(default_factory=list)
    scars_due: list[int] = field(default_factory=list)
    """A seat for each scar still to be chosen."""
    structures: dict[str, list[str]] = field(default_factory=dict)
    """The cities with each of the story's structures, except those that follow a route."""
    deeds: dict[str, list[str]] = field(default_factory=dict)
    """The cities where each of the story's actions has been taken."""
    waiting: dict[str, list[str]] = field(default_factory=dict)
    """Where each kind of cargo lies."""
    carried: list[str] = field(default_factory=list)
    """The cargo that each seat carries, or "" for none."""
    delivered: list[str] = field(default_factory=list)
    head_start: list[int] = field(default_factory=list)
    """The extra actions of each seat's next turn."""
    used: list[str] = field(default_factory=list)
    """The once-a-turn actions that have been taken this turn."""
    surveyed: list[str] = field(default_factory=list)
    """The characters that have built their free station."""
    looked: int = 0
    """How many of the top Infection cards the active player has seen as a lookout."""

    def copy(self) -> Self:
        twin = super().copy()
        twin.ledger = self.ledger.copy()
        twin.structures, twin.deeds, twin.waiting = (
            {word: list(cities) for word, cities in places.items()}
            for places in (self.structures, self.deeds, self.waiting)
        )
        return twin

    @property
    def box(self) -> Box:  # type: ignore[override]  # the other games' boxes never change
        return box_of(self.unlocked, tuple(map(self.ledger.names.get, COLOURS)))

    def traits(self, seat: int) -> Traits:
        role = self.players[seat].role
        return self.unlocked.traits((role, *self.stickers_on(role)) if role else ())

    def stickers_on(self, role: str) -> tuple[str, ...]:
        """Return the ids of a character's upgrades and scars."""
        return *self.ledger.upgrades.get(role, ()), *self.ledger.scars.get(role, ())

    def scars_open_to(self, seat: int) -> list[str]:
        return [scar for scar in self.unlocked.every(Scar) if scar not in self.stickers_on(self.players[seat].role)]

    def hand_limit(self, seat: int) -> int:
        return HAND_LIMIT + self.traits(seat).hand_limit

    def panic(self, city: str) -> int:
        return self.ledger.panic.get(city, 0)

    def mutation(self, colour: str) -> int:
        return self.ledger.mutations.get(colour, 0)

    def cities_with(self, structure: str, turns_on: int = 0) -> list[str]:
        """Return where a structure is, now or some turns ahead. A route is at its first city until turn 2."""
        if structure == STATION:
            return self.stations
        if structure not in self.unlocked.structures:
            return []
        if route := self.unlocked.structures[structure].route:
            return [route[max(0, self.turn - 1 + turns_on) % len(route)]]
        return self.structures.get(structure, [])

    def cities_with_power(self, power: Power) -> list[str]:
        having = (word for word, structure in self.unlocked.structures.items() if power in structure.powers)
        return [city for word in having for city in self.cities_with(word)]

    @property
    def shuttle_stops(self) -> list[str]:
        return sorted({*self.stations, *self.cities_with_power("shuttle")})

    @property
    def grounded(self) -> set[str]:
        return {city for centre in self.cities_with_power("grounds") for city in (centre, *self.box.linked[centre])}

    def why_no_station(self, city: str) -> str | None:
        if self.panic(city) >= RIOTING:
            return f"{CITIES[city].name} is {PANIC_NAMES[self.panic(city)]}, so no research station can be built there."
        return super().why_no_station(city)

    def outbreak_links(self) -> Mapping[str, Sequence[str]]:
        return {**self.unlocked.outbreak_links, **dict.fromkeys(self.cities_with_power("contains"), ())}

    def cards_to_cure(self, seat: int, colour: str) -> int:
        return max(1, CARDS_TO_CURE + self.traits(seat).cure_cards - (self.mutation(colour) >= EASIER))

    def why_no_cure(self, seat: int, colour: str) -> str | None:
        player = self.players[seat]
        held = sum(self.box.colour_of(card) == colour for card in player.hand)
        if colour in self.cured:
            return f"{self.box.the_disease(colour)} is already cured."
        if held < (needed := self.cards_to_cure(seat, colour)):
            return f"That cure takes {needed} City cards of its colour, and you hold {held} {colour}."
        labs = (*self.stations, *self.cities_with_power("lab"))
        if self.mutation(colour) < COMMON_STRUCTURE and player.city not in labs:
            return f"That cure is discovered at a research station, and {CITIES[player.city].name} has none."
        if colour in self.unlocked.cured_at_home and CITIES[player.city].colour != colour:
            return f"{self.box.the_disease(colour)} can be cured only in a {colour} city."
        return None

    def free_cures(self, seat: int) -> list[str]:
        """Return the diseases that this seat could cure now for no action, as if playing an Event."""
        if not self.turn or (self.pause and self.pause.moment == IN_EPIDEMIC):
            return []
        efficient = (colour for colour, level in self.ledger.mutations.items() if level >= EFFICIENT)
        return [colour for colour in efficient if not self.why_no_cure(seat, colour)]

    def cards_bearing(self, seat: int, event: str) -> list[str]:
        """Return the cards in a hand that can be played as this Event: its own, and any with its sticker."""
        return sorted(card for card in self.players[seat].hand if event in (card, self.ledger.events.get(card)))

    def events_held(self, seat: int) -> list[str]:
        cards = (self.ledger.events.get(card, card) for card in self.players[seat].hand)
        return list(dict.fromkeys(card for card in cards if card not in CITIES))

    def events_open_to(self, seat: int) -> list[str]:
        held = self.events_held(seat)
        if self.pause and self.pause.moment == IN_EPIDEMIC:
            timely = (event for event in held if self.unlocked.lookup(Event, event).does == "resilience")
            return [event for event in timely if set(self.cards_bearing(seat, event)) - set(self.drawn)]
        return held

    def worth_a_pause(self, seat: int) -> list[str]:
        return self.events_open_to(seat) + ([CURE] if self.free_cures(seat) else [])

    @property
    def looked_at(self) -> tuple[int, int]:
        return 0, max(self.forecast_depth, self.looked)

    def seen_by(self, seat: int, decks: Decks) -> list[str]:
        return max(super().seen_by(seat, decks), decks.infection[: self.looked] if seat == self.active else [], key=len)
