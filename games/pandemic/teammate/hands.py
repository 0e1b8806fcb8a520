"""What the team's hands are worth, wherever the pawns stand."""

import math
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from games.pandemic.board import COLOURS
from games.pandemic.decks import CARDS_DRAWN, HAND_LIMIT
from games.pandemic.teammate.collecting import Collector, work_left
from games.pandemic.teammate.distances import CityGraph
from games.pandemic.teammate.search_state import changed
from games.pandemic.teammate.weights import Weights, by_stage

ROOMY_HAND = HAND_LIMIT - CARDS_DRAWN
WORTHWHILE = 1.0
ENDING = 4.5
"""Roughly the turns over which cures come to outweigh all else."""
NOT_THE_COLLECTOR = 4
"""How many more cards a player is taken to need, of a colour that somebody else has been told to collect."""
LAST_ROUNDS = 2
"""In these, it matters who has the last turns."""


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
        collectors: Sequence[Collector],
        next_seat: int,
        serving: Sequence[int],
        undrawn: int,
        turns_left: int,
        cured: int,
    ) -> None:
        self.graph, self.weights, self.collectors, self.serving = graph, weights, collectors, serving
        players = len(collectors)
        self.needs = [collector.needs for collector in collectors]
        self.turns_away = [(seat - next_seat) % players for seat in range(players)]
        self._easy = tuple(collector.gives_any_card or collector.gives_from_afar for collector in collectors)
        ending = turns_left <= LAST_ROUNDS * players
        self._early = tuple((turns_left - 1 - away) % players if ending else 0 for away in self.turns_away)
        self.card = weights.card * by_stage(weights.early_card, turns_left)
        self.undrawn = [(undrawn & suit).bit_count() for suit in graph.of_colour]
        self.turns_left = turns_left
        self.collecting: Mapping[str, int] = {}
        """The seat that the players want to collect each colour. Set it before scoring."""
        self.urgency = weights.cures + weights.hurry * (len(COLOURS) - cured.bit_count()) / (turns_left + 1.3)
        self.urgency += weights.last_turns * math.exp(-turns_left / ENDING)
        self.urgency *= weights.pair if players == 2 else 1 + weights.larger_team * (players - 2)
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
            worth += self.card * hand.bit_count()
            if (over := hand.bit_count() - ROOMY_HAND) > 0:
                worth -= weights.crowding * over
                # Once the spare cards are gone, the next draw pushes out one that matters.
                if (over := (hand & wanted).bit_count() - ROOMY_HAND) > 0:
                    worth -= weights.forced_discard * over * min([progress.losses[seat] for progress in colours])
        return Holding(worth, hands, colours)

    def _one_colour(self, colour: int, built: bool, held: tuple[int, ...]) -> Progress:
        needs, undrawn = tuple(self.needs_for(colour)), self.undrawn[colour]
        if (collector := self.collecting.get(COLOURS[colour])) is not None:
            needs = tuple(cards if seat == collector else cards + NOT_THE_COLLECTOR for seat, cards in enumerate(needs))
        seats = tuple(zip(needs, self._easy, self._early, strict=True))
        return _progress(self.weights, self.urgency, self.turns_left, colour, seats, undrawn, built, held)


@lru_cache(maxsize=2048)  # every action of a turn asks about much the same hands
def _progress(
    weights: Weights,
    urgency: float,
    turns: int,
    colour: int,
    team: tuple[tuple[int, bool, int], ...],
    undrawn: int,
    built: bool,
    held: tuple[int, ...],
) -> Progress:
    def work(cards: tuple[int, ...], built: bool = built) -> float:
        holdings = sorted([(needs, has, easy, early) for (needs, easy, early), has in zip(team, cards, strict=True)])
        short = min([needs - has for needs, has, _, early in holdings if early < turns], default=len(weights.missing))
        return urgency * (
            sum(weights.missing[: max(0, short)]) + work_left(weights, (*holdings,), undrawn, turns, built)
        )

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
