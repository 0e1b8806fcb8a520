"""The computer teammate's evaluation: where things stand, and what any other position would be worth."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import product
from typing import Any, ClassVar, Generic

from games.pandemic.board import COLOURS
from games.pandemic.position import View
from games.pandemic.state import Asked
from games.pandemic.teammate.collecting import Collector
from games.pandemic.teammate.cures import Cures
from games.pandemic.teammate.distances import CityGraph, members
from games.pandemic.teammate.expectation import Expectation, expectation
from games.pandemic.teammate.hands import ROOMY_HAND, Hands
from games.pandemic.teammate.search_state import ALL_CURED, Extra, SearchState, Step, Words, changed, handed, packed
from games.pandemic.teammate.threats import Danger, Threats
from games.pandemic.teammate.weights import WHOLE_GAME, Weights

VICTORY = 10_000.0


class Planner(ABC, Generic[Extra]):
    """Scores positions for one seat, from its view alone. Each game adds its own pieces and roles."""

    graph: CityGraph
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
        state, graph, weights = view.state, self.graph, self.weights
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
        self.start = SearchState(
            actions=state.actions if self.acting else 0,
            # A pawn that has yet to be placed is taken to be in a city of its hand.
            pawns=tuple(graph.number[p.city] if p.city else self._likely_start(p.hand) for p in state.players),
            hands=tuple(graph.bits(player.hand) for player in state.players),
            cubes=packed(graph, state.cubes),
            sites=graph.bits(sites),
            cured=sum(1 << COLOURS.index(colour) for colour in cured),
            extra=extra,
        )
        self.undrawn = graph.city_cards & ~sum(self.start.hands) & ~graph.bits(state.player_discards)
        self.expected = self.look_ahead(view)
        turns, players = self.expected.turns_left, len(self.roles)
        self.future = turns / WHOLE_GAME
        """How much of the game is left to repay what is built."""
        self._keeping = min(1.0, turns / weights.event_turns)
        if self.acting and self.start.hands[self.seat].bit_count() > ROOMY_HAND:
            self._keeping *= weights.crowded_event
        self.card_event = weights.card_event * self.future
        """Keeping an Event that passes cards is worth more, until it is clear who needs which."""
        self.threats = Threats(graph, weights, self.expected, state, self.start.cured.bit_count(), self.distances)
        if state.protecting:
            self.threats.protect(graph.number[state.protecting])
        self.next_seat = (state.active + 1) % players
        self.hands = Hands(graph, weights, collectors, self.next_seat, serving, self.undrawn, turns, self.start.cured)
        self.hands.collecting = state.collecting
        self.cures = Cures(self.hands)
        self._spare: dict[tuple[tuple[int, ...], int, int], list[int]] = {}

    def _likely_start(self, hand: Iterable[str]) -> int:
        return min(members(self.graph.bits(hand) & self.graph.city_cards), default=0)

    @abstractmethod
    def extra_worth(self, node: SearchState[Extra], danger: Danger) -> float:
        """Return the worth of whatever this game adds to cards, cubes and pawns."""

    @abstractmethod
    def explain(self, words: Words, before: SearchState[Extra], after: SearchState[Extra]) -> str | None:
        """The reason for a move that this game adds."""

    @abstractmethod
    def moving(self, node: SearchState[Extra], seat: int, city: int) -> SearchState[Extra]:
        """Return the node with a pawn moved, and whatever its role does on arriving."""

    def describe(self, words: Words) -> str:
        """Word a move that this game adds, as a step of a plan."""
        return f'make the move "{" ".join(words)}"'

    def guarded(self, node: SearchState[Extra]) -> tuple[int, ...]:
        """The cities that a role keeps all cubes off."""
        return ()

    def aims(self, end: SearchState[Extra]) -> list[tuple[float, str]]:
        """Return this game's other reasons for moving, each as what the move has gained and a sentence."""
        return []

    def look_ahead(self, view: View[Any]) -> Expectation:
        return expectation(view, self.graph, self.weights)

    def seat_of(self, role: str) -> int | None:
        return self.roles.index(role) if role in self.roles else None

    def wins(self, node: SearchState[Extra]) -> bool:
        return node.cured == ALL_CURED

    def score(self, node: SearchState[Extra]) -> float:
        if self.wins(node):
            return VICTORY
        danger = self.threats.of(node.cubes)
        return (
            node.credit
            + self.cures.worth(node)
            - danger.cost
            + self.threats.nearness(danger, node.pawns)
            + self.extra_worth(node, danger)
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
        """The harm to expect from the next infection step."""
        harm, safe = self.threats.of(self.start.cubes).harm, self.guarded(self.start)
        return sum(chance * harm[city] for city, chance in enumerate(self.expected.now) if city not in safe)

    def cheapest(self, cards: int, here: int) -> int:
        """Of cards of one colour, the one least likely to be handed over or built with."""
        return max(members(cards), key=self.graph.by_road[here].__getitem__)

    def spare_colours(self, node: SearchState[Extra]) -> list[int]:
        """Return the colours in this seat's hand, beginning with the one that can best spare a card."""
        key = node.hands, node.sites, node.cured
        if key not in self._spare:
            hand = node.hands[self.seat]
            without = {
                colour: self.hands.holding(self.spending(node, held & -held), node.sites, node.cured).worth
                for colour, suit in enumerate(self.graph.of_colour)
                if (held := hand & suit)
            }
            self._spare[key] = sorted(without, key=without.__getitem__, reverse=True)
        return self._spare[key]

    def one_of_each_colour(self, node: SearchState[Extra], seat: int) -> tuple[int, ...]:
        hand = node.hands[seat]
        return tuple(self.cheapest(hand & suit, node.pawns[seat]) for suit in self.graph.of_colour if hand & suit)

    def spending(self, node: SearchState[Extra], cards: int) -> tuple[int, ...]:
        """The hands, once this seat has paid these cards."""
        return changed(node.hands, self.seat, node.hands[self.seat] & ~cards)

    def paying(self, node: SearchState[Extra], cards: int) -> SearchState[Extra]:
        """Return the node without these cards of this seat's."""
        return node._replace(hands=self.spending(node, cards))

    def event_worth(self, event: str) -> float:
        """Return the worth of keeping an Event for a better moment."""
        return self._keeping * self.weights.events.get(event, self.weights.event)

    def playing(self, event: str) -> SearchState[Extra]:
        """The start, once this seat has given up an Event."""
        return self.paying(self.start, 1 << self.graph.number[event])._replace(credit=-self.event_worth(event))

    def sharing(self, node: SearchState[Extra], card: int, giver: int, taker: int) -> SearchState[Extra]:
        return node._replace(hands=handed(node.hands, 1 << card, giver, taker))

    def sending_anywhere(self, node: SearchState[Extra]) -> Iterator[Step[Extra]]:
        """Yield a move of each willing pawn to each city that might be worth it."""
        for seat, city in product(self.willing, self.places_of_interest):
            if node.pawns[seat] != city:
                yield (self.roles[seat], self.graph.ids[city]), self.moving(node, seat, city)

    def paying_for_cure(self, node: SearchState[Extra], colour: int) -> Step[Extra] | None:
        """Return the words for any cards kept and the node without those spent, or None if this seat cannot cure."""
        held = members(node.hands[self.seat] & self.graph.of_colour[colour])
        needs = self.hands.needs_for(colour)[self.seat]
        if len(held) < needs or node.cured >> colour & 1:
            return None
        keeping = ("keep", *(self.graph.ids[card] for card in held[needs:])) if held[needs:] else ()
        return keeping, self.paying(node, sum(1 << card for card in held[:needs]))
