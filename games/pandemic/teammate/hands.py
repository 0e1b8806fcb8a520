"""What the team's hands are worth, wherever the pawns stand."""

import math
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from games.pandemic.board import COLOURS
from games.pandemic.decks import CARDS_DRAWN, HAND_LIMIT
from games.pandemic.teammate.collecting import Holdings, work_left
from games.pandemic.teammate.distances import CityGraph
from games.pandemic.teammate.search_state import changed
from games.pandemic.teammate.weights import Weights

ROOMY_HAND = HAND_LIMIT - CARDS_DRAWN
WORTHWHILE = 1.0
NOT_THE_COLLECTOR = 4
"""How many more cards a player is taken to need, of a colour that somebody else has been told to collect."""
FILLING = 0.7
"""Below 1, so that each card added to a set counts for more than the last."""


class Progress(NamedTuple):
    """How far the team's hands have got towards one colour's cure."""

    colour: int
    worth: float
    losses: list[float]
    """What it would cost for each seat to lose a card of the colour."""
    useful: list[tuple[int, int]]
    """Givers and takers for whom passing a card would help. A seat is both if it should build with one."""


class Holding(NamedTuple):
    """The team's hands and their worth."""

    worth: float
    hands: tuple[int, ...]
    """Cut down to the hand limit."""
    colours: list[Progress]
    """Those not yet cured."""


class Hands:
    """Scores the team's hands. `serving` has, for each colour, the cities where a building would do for its cure."""

    def __init__(
        self,
        graph: CityGraph,
        weights: Weights,
        needs: Sequence[int],
        serving: Sequence[int],
        undrawn: int,
        turns_left: int,
        cured: int,
    ) -> None:
        self.graph, self.weights, self.needs, self.serving = graph, weights, needs, serving
        self.undrawn = [(undrawn & suit).bit_count() for suit in graph.of_colour]
        self.turns_left = turns_left
        self.collecting: Mapping[str, int] = {}
        """The seat that the players want to collect each colour. Set it before scoring."""
        self.urgency = weights.cures + weights.hurry * (len(COLOURS) - cured.bit_count()) / (turns_left + 2)
        self.urgency *= 1 + weights.larger_team * (len(needs) - 2)
        self._progress: dict[tuple[int, bool, tuple[int, ...]], Progress] = {}
        self._known: dict[tuple[tuple[int, ...], int, int], Holding] = {}

    def needs_for(self, colour: int) -> Sequence[int]:
        return self.needs

    def holding(self, hands: tuple[int, ...], sites: int, cured: int) -> Holding:
        key = hands, sites, cured
        if (found := self._known.get(key)) is None:
            found = self._known[key] = self._weigh(hands, sites, cured)
        return found

    def _weigh(self, hands: tuple[int, ...], sites: int, cured: int) -> Holding:
        weights, suits = self.weights, self.graph.of_colour
        for seat, hand in enumerate(hands):
            if hand.bit_count() > HAND_LIMIT and hand & self.graph.city_cards:
                trimmed = [changed(hands, seat, hand ^ (held & -held)) for suit in suits if (held := hand & suit)]
                return max((self.holding(kept, sites, cured) for kept in trimmed), key=lambda found: found.worth)
        colours, wanted, worth = [], 0, 0.0
        for colour, suit in enumerate(suits):
            if not cured >> colour & 1:
                key = colour, bool(sites & self.serving[colour]), tuple([(hand & suit).bit_count() for hand in hands])
                if (progress := self._progress.get(key)) is None:
                    progress = self._progress[key] = self._one_colour(*key)
                colours.append(progress)
                wanted |= suit
                worth += progress.worth
        for seat, hand in enumerate(hands):
            worth += weights.card * hand.bit_count()
            if (over := hand.bit_count() - ROOMY_HAND) > 0:
                worth -= weights.crowding * over
                # Once the spare cards are gone, the next draw pushes out one that matters.
                if (over := (hand & wanted).bit_count() - ROOMY_HAND) > 0:
                    worth -= weights.squeeze * over * min([progress.losses[seat] for progress in colours])
        return Holding(worth, hands, colours)

    def _one_colour(self, colour: int, built: bool, held: tuple[int, ...]) -> Progress:
        needs, undrawn = tuple(self.needs_for(colour)), self.undrawn[colour]
        if (collector := self.collecting.get(COLOURS[colour])) is not None:
            needs = tuple(cards if seat == collector else cards + NOT_THE_COLLECTOR for seat, cards in enumerate(needs))
        return _progress(self.weights, self.urgency, self.turns_left, colour, needs, undrawn, built, held)


@lru_cache(maxsize=2048)  # every action of a turn asks about much the same hands
def _progress(
    weights: Weights,
    urgency: float,
    turns: int,
    colour: int,
    needs: tuple[int, ...],
    undrawn: int,
    built: bool,
    held: tuple[int, ...],
) -> Progress:
    def work(cards: tuple[int, ...], built: bool = built) -> float:
        return urgency * _work(weights, tuple(sorted(zip(needs, cards, strict=True))), undrawn, turns, built)

    now, seats = work(held), range(len(held))
    progress = Progress(colour, -now - weights.cure * urgency, [weights.hopeless] * len(held), [])
    for giver in (seat for seat in seats if held[seat]):
        fewer = changed(held, giver, held[giver] - 1)
        progress.losses[giver] = work(fewer) - now
        for taker in seats:
            after = work(fewer, built=True) if taker == giver else work(changed(fewer, taker, held[taker] + 1))
            if now - after > WORTHWHILE:
                progress.useful.append((giver, taker))
    return progress


@lru_cache(maxsize=4096)
def _work(weights: Weights, holdings: Holdings, undrawn: int, turns: int, built: bool) -> float:
    """Return the cost of one colour's cure, with that of its cards being scattered."""
    short = max(0, min(needed - held for needed, held in holdings))
    return weights.scattered * math.pow(short, FILLING) + work_left(weights, holdings, undrawn, turns, built)
