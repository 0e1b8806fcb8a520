"""One seat's picture of a game: where things stand, and what any other position would be worth."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import product
from typing import Any, ClassVar, Generic

from games.pandemic.board import COLOURS
from games.pandemic.position import View
from games.pandemic.state import Asked
from games.pandemic.teammate.atlas import Atlas, members
from games.pandemic.teammate.cures import Collector, Cures
from games.pandemic.teammate.expectation import Expectation, expectation
from games.pandemic.teammate.hands import ROOMY_HAND, Hands
from games.pandemic.teammate.sketch import ALL_CURED, Extra, Sketch, Step, Words, changed, handed, packed
from games.pandemic.teammate.threats import Danger, Threats
from games.pandemic.teammate.weights import Weights

VICTORY = 10_000.0
WHOLE_GAME = 24
"""Turns."""
LAST_TURNS = 8
"""Over these, an Event that is kept loses its worth."""


class Planner(ABC, Generic[Extra]):
    atlas: Atlas
    weights: ClassVar[Weights]
    cure_verb: ClassVar[str]
    site_name: ClassVar[str]

    def __init__(
        self,
        view: View[Any],
        collectors: Sequence[Collector],
        serving: Sequence[int],
        sites: Iterable[str],
        cured: Iterable[str],
        extra: Extra,
    ) -> None:
        assert view.seat is not None, "advice is for a seat"
        state, atlas, weights = view.state, self.atlas, self.weights
        self.seat = view.seat
        self.roles: list[str] = [player.role for player in state.players]
        self.diseases = [state.box.disease(colour) for colour in COLOURS]
        self.titles = [f"the {state.box.roles[role].name}" if role else "a teammate" for role in self.roles]
        self.role = self.roles[self.seat]
        self.willing = [seat for seat in state.seats if seat == self.seat or seat not in state.refused]
        """Those whose pawns and cards a plan may move."""
        self.partners = [seat for seat in self.willing if seat != self.seat]
        self.acting = state.active == self.seat and state.asked_of(self.seat) == Asked.TURN
        self.collectors = collectors
        self.distances = [collector.distances for collector in collectors]
        self.start = Sketch(
            actions=state.actions if self.acting else 0,
            # A pawn that has yet to be placed is taken to be in a city of its hand.
            pawns=tuple(atlas.number[p.city] if p.city else self._likely_start(p.hand) for p in state.players),
            hands=tuple(atlas.bits(player.hand) for player in state.players),
            cubes=packed(atlas, state.cubes),
            sites=atlas.bits(sites),
            cured=sum(1 << COLOURS.index(colour) for colour in cured),
            extra=extra,
        )
        self.undrawn = atlas.city_cards & ~sum(self.start.hands) & ~atlas.bits(state.player_discards)
        self.expected = self.look_ahead(view)
        turns, players = self.expected.turns_left, len(self.roles)
        self.future = turns / WHOLE_GAME
        """How much of the game is left to repay what is built."""
        self.event_worth = weights.event * min(1.0, turns / LAST_TURNS)
        if self.acting and self.start.hands[self.seat].bit_count() > ROOMY_HAND:
            self.event_worth *= weights.crowded_event
        self.card_event = weights.card_event * self.future
        """Keeping an Event that passes cards is worth more, until it is clear who needs which."""
        self.threats = Threats(atlas, weights, self.expected, state.outbreaks, players)
        needs = [collector.needs for collector in collectors]
        self.hands = Hands(atlas, weights, needs, serving, self.undrawn, turns, self.start.cured)
        self.cures = Cures(self.hands, collectors, next_seat=(state.active + 1) % players)
        self._spare: dict[tuple[tuple[int, ...], int, int], list[int]] = {}

    def _likely_start(self, hand: Iterable[str]) -> int:
        return min(members(self.atlas.bits(hand) & self.atlas.city_cards), default=0)

    @abstractmethod
    def extra_worth(self, sketch: Sketch[Extra], danger: Danger) -> float:
        """Of whatever this game adds to cards, cubes and pawns."""

    @abstractmethod
    def explain(self, words: Words, before: Sketch[Extra], after: Sketch[Extra]) -> str | None:
        """The reason for a move that this game adds."""

    @abstractmethod
    def moving(self, sketch: Sketch[Extra], seat: int, city: int) -> Sketch[Extra]:
        """With a pawn moved, and whatever its role does on arriving."""

    @abstractmethod
    def guarded(self, sketch: Sketch[Extra]) -> tuple[int, ...]:
        """The cities that a role keeps all cubes off."""

    def aims(self, end: Sketch[Extra]) -> list[tuple[float, str]]:
        """What else this game's pawns can be heading for, each after what getting this far has gained."""
        return []

    def look_ahead(self, view: View[Any]) -> Expectation:
        return expectation(view, self.atlas, self.weights)

    def seat_of(self, role: str) -> int | None:
        return self.roles.index(role) if role in self.roles else None

    def wins(self, sketch: Sketch[Extra]) -> bool:
        return sketch.cured == ALL_CURED

    def score(self, sketch: Sketch[Extra]) -> float:
        if self.wins(sketch):
            return VICTORY
        danger = self.threats.of(sketch.cubes)
        return (
            sketch.credit
            + self.cures.worth(sketch)
            - danger.cost
            + self.threats.nearness(danger, sketch.pawns, self.distances)
            + self.extra_worth(sketch, danger)
        )

    @cached_property
    def places_of_interest(self) -> tuple[int, ...]:
        """Where it might pay to go, for moves that could go anywhere."""
        start = self.start
        places = {city for _, city in self.threats.of(start.cubes).spots}
        places.update(start.pawns, members(start.sites))
        for errands in self.cures.prospects(start).errands:
            places.update(errand.card for errand in errands)
        return tuple(sorted(places))

    @cached_property
    def next_infection(self) -> float:
        """The harm to expect from it."""
        harm, safe = self.threats.of(self.start.cubes).harm, self.guarded(self.start)
        return sum(chance * harm[city] for city, chance in enumerate(self.expected.now) if city not in safe)

    def cheapest(self, cards: int, here: int) -> int:
        """Of cards of one colour, the one least likely to be handed over or built with."""
        return max(members(cards), key=self.atlas.by_road[here].__getitem__)

    def spare_colours(self, sketch: Sketch[Extra]) -> list[int]:
        """Those in this seat's hand, beginning with the one that can best spare a card."""
        key = sketch.hands, sketch.sites, sketch.cured
        if key not in self._spare:
            hand = sketch.hands[self.seat]
            without = {
                colour: self.hands.holding(self.spending(sketch, held & -held), sketch.sites, sketch.cured).worth
                for colour, suit in enumerate(self.atlas.of_colour)
                if (held := hand & suit)
            }
            self._spare[key] = sorted(without, key=without.__getitem__, reverse=True)
        return self._spare[key]

    def one_of_each_colour(self, sketch: Sketch[Extra], seat: int) -> tuple[int, ...]:
        hand = sketch.hands[seat]
        return tuple(self.cheapest(hand & suit, sketch.pawns[seat]) for suit in self.atlas.of_colour if hand & suit)

    def spending(self, sketch: Sketch[Extra], cards: int) -> tuple[int, ...]:
        """The hands, once this seat has paid these cards."""
        return changed(sketch.hands, self.seat, sketch.hands[self.seat] & ~cards)

    def playing(self, event: str) -> Sketch[Extra]:
        """The start, once this seat has given up an Event."""
        hands = self.spending(self.start, 1 << self.atlas.number[event])
        return self.start._replace(hands=hands, credit=-self.event_worth)

    def sharing(self, sketch: Sketch[Extra], card: int, giver: int, taker: int) -> Sketch[Extra]:
        return sketch._replace(hands=handed(sketch.hands, 1 << card, giver, taker))

    def sending_anywhere(self, sketch: Sketch[Extra]) -> Iterator[Step[Extra]]:
        """Any willing pawn to any city that might be worth it."""
        for seat, city in product(self.willing, self.places_of_interest):
            if sketch.pawns[seat] != city:
                yield (self.roles[seat], self.atlas.ids[city]), self.moving(sketch, seat, city)

    def paying_for_cure(self, sketch: Sketch[Extra], colour: int) -> Step[Extra] | None:
        """The words for any cards kept, and the sketch without those spent. None if this seat cannot cure it."""
        held, needs = members(sketch.hands[self.seat] & self.atlas.of_colour[colour]), self.collectors[self.seat].needs
        if len(held) < needs or sketch.cured >> colour & 1:
            return None
        keeping = ("keep", *(self.atlas.ids[card] for card in held[needs:])) if held[needs:] else ()
        return keeping, sketch._replace(hands=self.spending(sketch, sum(1 << card for card in held[:needs])))
