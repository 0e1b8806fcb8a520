"""How near the team is to its cures: the cards in its hands, and the errands that would bring them nearer."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from games.pandemic.board import COLOURS
from games.pandemic.decks import CARDS_DRAWN, HAND_LIMIT
from games.pandemic.teammate.atlas import Atlas, Distances, members
from games.pandemic.teammate.collecting import work_left
from games.pandemic.teammate.sketch import Sketch, changed
from games.pandemic.teammate.weights import Weights

LONGEST_GAP = 6
WORTHWHILE = 1.0
LONGEST_TRIP = 6
"""Beyond this, a card would be spent to shorten it."""


@dataclass(frozen=True)
class Collector:
    """What a seat's role means for cures."""

    needs: int
    distances: Distances
    gives_any_card: bool = False
    gives_from_afar: bool = False


class Errand(NamedTuple):
    """A card to hand over in its city or, if giver and taker are the same, to build with."""

    gain: float
    card: int
    giver: int
    taker: int


class Trip(NamedTuple):
    """A set of cards on its way to where it is spent."""

    per_action: float
    seat: int
    colour: int
    sites: tuple[int, ...]


@dataclass
class Progress:
    """Towards one colour's cure."""

    worth: float
    losses: list[float]
    """What it would cost for each seat to lose a card of the colour."""
    errands: list[Errand] = field(default_factory=list)
    trips: list[Trip] = field(default_factory=list)
    best_promise: dict[tuple[int, ...], float] = field(default_factory=dict)
    """By where the pawns stand."""


class Prospects(NamedTuple):
    worth: float
    with_errands: list[Progress]
    trips: list[Trip]


class Cures:
    def __init__(
        self,
        atlas: Atlas,
        weights: Weights,
        collectors: Sequence[Collector],
        serving: Sequence[int],
        undrawn: int,
        turns_left: int,
        cured: int,
        next_seat: int,
    ) -> None:
        """`serving` has, for each colour, the cities where a building would do for its cure."""
        self.atlas, self.weights, self.collectors, self.serving = atlas, weights, collectors, serving
        self.undrawn = [(undrawn & cards).bit_count() for cards in atlas.of_colour]
        self.gaps = [min(LONGEST_GAP, max(1, round(turns_left / (cards + 1)))) for cards in self.undrawn]
        self.urgency = 1 + weights.hurry * (len(COLOURS) - cured.bit_count()) / (turns_left + 2)
        self.turns_away = [(seat - next_seat) % len(collectors) for seat in range(len(collectors))]
        self._colours: dict[tuple[int, ...], Progress] = {}
        self._known: dict[tuple[tuple[int, ...], int, int], Prospects] = {}

    def worth(self, sketch: Sketch[Any]) -> float:
        worth, with_errands, trips = self.prospects(sketch.hands, sketch.sites, sketch.cured)
        pawns = sketch.pawns
        for per_action, seat, _, sites in trips:
            row = self.collectors[seat].distances[pawns[seat]]
            worth -= per_action * min(LONGEST_TRIP, *[row[site] for site in sites])
        best = total = 0.0
        for progress in with_errands:
            if (promise := progress.best_promise.get(pawns)) is None:
                promise = progress.best_promise[pawns] = max([self.promise(one, pawns) for one in progress.errands])
            total += promise
            if promise > best:
                best = promise
        return worth + best + self.weights.other_errands * (total - best)

    def promise(self, errand: Errand, pawns: tuple[int, ...]) -> float:
        """What an errand is worth already, with the pawns standing here."""
        gain, card, giver, taker = errand
        weights, giving = self.weights, self.collectors[giver]
        if giving.gives_any_card and giver != taker:
            return gain * weights.errand_step ** giving.distances[pawns[giver]][pawns[taker]]
        away = giving.distances[pawns[giver]][card]
        if giver == taker or giving.gives_from_afar:
            return gain * weights.not_waiting * weights.errand_step**away
        also_away = self.collectors[taker].distances[pawns[taker]][card]
        # Whoever moves later must be there already, if the other is to come and share in one turn.
        if away if self.turns_away[giver] > self.turns_away[taker] else also_away:
            gain *= weights.not_waiting
        return gain * weights.errand_step ** (away + also_away)

    def prospects(self, hands: tuple[int, ...], sites: int, cured: int) -> Prospects:
        key = hands, sites, cured
        if (found := self._known.get(key)) is None:
            found = self._known[key] = self._all_colours(hands, sites, cured)
        return found

    def _all_colours(self, hands: tuple[int, ...], sites: int, cured: int) -> Prospects:
        weights, suits = self.weights, self.atlas.of_colour
        for seat, hand in enumerate(hands):
            if hand.bit_count() > HAND_LIMIT and hand & self.atlas.city_cards:
                trimmed = [changed(hands, seat, hand ^ (held & -held)) for suit in suits if (held := hand & suit)]
                return max((self.prospects(kept, sites, cured) for kept in trimmed), key=lambda found: found.worth)
        colours = []
        wanted = 0
        for colour, suit in enumerate(suits):
            if not cured >> colour & 1:
                key = (colour, sites & self.serving[colour], *[hand & suit for hand in hands])
                if (found := self._colours.get(key)) is None:
                    found = self._colours[key] = self._one_colour(colour, key[1], key[2:])
                colours.append(found)
                wanted |= suit
        worth = sum([found.worth for found in colours])
        for seat, hand in enumerate(hands):
            worth += weights.card * hand.bit_count()
            if (over := hand.bit_count() + CARDS_DRAWN - HAND_LIMIT) > 0:
                worth -= weights.crowding * over
                # Once the spare cards are gone, the next draw pushes out one that matters.
                if (over := (hand & wanted).bit_count() + CARDS_DRAWN - HAND_LIMIT) > 0:
                    worth -= weights.squeeze * over * min([found.losses[seat] for found in colours])
        errands = [found for found in colours if found.errands]
        return Prospects(worth, errands, [trip for found in colours for trip in found.trips])

    def _one_colour(self, colour: int, sites: int, hands: tuple[int, ...]) -> Progress:
        weights = self.weights
        held = tuple(hand.bit_count() for hand in hands)
        work = self._work(colour, held, bool(sites))
        progress = Progress(-work - weights.cure * self.urgency, [weights.hopeless] * len(hands))
        for giver, hand in enumerate(hands):
            if not hand:
                continue
            fewer = changed(held, giver, held[giver] - 1)
            progress.losses[giver] = self._work(colour, fewer, bool(sites)) - work
            for taker in range(len(hands)):
                if taker != giver:
                    gain = work - self._work(colour, changed(fewer, taker, held[taker] + 1), bool(sites))
                else:
                    gain = 0.0 if sites else work - self._work(colour, fewer, True)
                if gain > WORTHWHILE:
                    gain = min(gain, weights.greatest_errand * self.urgency) * weights.errand
                    progress.errands += [Errand(gain, card, giver, taker) for card in members(hand)]
            short = self.collectors[giver].needs - held[giver]
            if sites and short <= 1:
                per_action = self.urgency * (weights.early_trip if short == 1 else weights.trip)
                progress.trips.append(Trip(per_action, giver, colour, members(sites)))
                # Counted from a middling distance, or having somewhere to go would look worse than having nowhere.
                progress.worth += per_action * LONGEST_TRIP / 2
        return progress

    def _work(self, colour: int, held: tuple[int, ...], built: bool) -> float:
        holdings = tuple(sorted(zip([collector.needs for collector in self.collectors], held, strict=True)))
        return self.urgency * work_left(self.weights, holdings, self.undrawn[colour], self.gaps[colour], built)
