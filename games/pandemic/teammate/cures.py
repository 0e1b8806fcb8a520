"""How near the team is to its cures: its hands, and how well the pawns stand to share and spend them."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

from games.pandemic.teammate.distances import REACH, members
from games.pandemic.teammate.hands import Hands, Holding, Progress
from games.pandemic.teammate.search_state import SearchState, changed, handed

LONGEST_TRIP = 6
"""Beyond this, a card would be spent to shorten it."""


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
class Prospects:
    """The worth of one set of hands, buildings and cures, with the errands and trips that it offers."""

    worth: float
    errands: list[list[Errand]]
    """For each colour that has any."""
    trips: list[Trip]
    by_pawns: dict[tuple[int, ...], float] = field(default_factory=dict)


class Cures:
    """Scores how near the team is to its cures."""

    def __init__(self, hands: Hands) -> None:
        self.hands, self.weights, self.collectors = hands, hands.weights, hands.collectors
        self.turns_away = hands.turns_away
        self.on_last_turn = [away + len(self.collectors) >= hands.turns_left for away in self.turns_away]
        """Whether each seat's next turn is its last."""
        self._known: dict[tuple[tuple[int, ...], int, int], Prospects] = {}

    def worth(self, node: SearchState[Any]) -> float:
        prospects, pawns = self.prospects(node), node.pawns
        if (worth := prospects.by_pawns.get(pawns)) is None:
            worth = prospects.worth
            for per_action, seat, _, sites in prospects.trips:
                row = self.collectors[seat].distances[pawns[seat]]
                away: float = min(LONGEST_TRIP, *[row[site] for site in sites])
                if away > REACH and self.on_last_turn[seat]:
                    away += self.weights.missed_trip
                # Counted from a middling distance, or having somewhere to go would look worse than having nowhere.
                worth += per_action * (LONGEST_TRIP / 2 - away)
            if gains := [max([self.gain_so_far(one, pawns) for one in errands]) for errands in prospects.errands]:
                best = max(gains)
                worth += best + self.weights.other_errands * (sum(gains) - best)
            prospects.by_pawns[pawns] = worth
        return worth

    def gain_so_far(self, errand: Errand, pawns: tuple[int, ...]) -> float:
        """What an errand is worth already, with the pawns standing here."""
        gain, card, giver, taker = errand
        weights, giving = self.weights, self.collectors[giver]
        if giving.gives_any_card and giver != taker:
            steps = giving.distances[pawns[giver]][pawns[taker]]
            share, this_round = weights.any_card, steps <= REACH
        elif giver == taker or giving.gives_from_afar:
            steps = giving.distances[pawns[giver]][card]
            share, this_round = weights.to_build if giver == taker else weights.from_afar, steps <= REACH
        else:
            first, last = giving.distances[pawns[giver]][card], self.collectors[taker].distances[pawns[taker]][card]
            if self.turns_away[giver] > self.turns_away[taker]:
                first, last = last, first
            steps = first + last
            # Whoever moves later must be there already, if the other is to come and share in one turn.
            if last:
                share, this_round = weights.not_waiting, first <= REACH + 1 and last <= REACH
            else:
                share, this_round = 1.0, first <= REACH
        if not this_round and self.on_last_turn[taker]:
            share *= weights.missed_errand
        return gain * share * weights.errand_step**steps

    def prospects(self, node: SearchState[Any]) -> Prospects:
        key = node.hands, node.sites, node.cured
        if (found := self._known.get(key)) is None:
            holding = self.hands.holding(*key)
            errands = [self._errands(node, holding, progress) for progress in holding.colours]
            trips = [trip for progress in holding.colours for trip in self._trips(node, holding, progress.colour)]
            found = self._known[key] = Prospects(holding.worth, list(filter(None, errands)), trips)
        return found

    def _errands(self, node: SearchState[Any], holding: Holding, progress: Progress) -> list[Errand]:
        errands: list[Errand] = []
        for giver, taker in progress.useful:
            cards = members(holding.hands[giver] & self.hands.graph.of_colour[progress.colour])
            card = 1 << cards[0]
            # Judged on whole hands, or pawns would wait for ever to pass a card that the taker has no room for.
            if giver == taker:
                hands, sites = changed(holding.hands, giver, holding.hands[giver] ^ card), node.sites | card
            else:
                hands, sites = handed(holding.hands, card, giver, taker), node.sites
            gain = self.hands.holding(hands, sites, node.cured).worth - holding.worth
            if gain > 0:
                gain = self.weights.errand * min(gain, self.weights.greatest_errand * self.hands.urgency)
                errands += [Errand(gain, city, giver, taker) for city in cards]
        return errands

    def _trips(self, node: SearchState[Any], holding: Holding, colour: int) -> list[Trip]:
        trips = []
        if sites := node.sites & self.hands.serving[colour]:
            suit = self.hands.graph.of_colour[colour]
            for seat, hand in enumerate(holding.hands):
                if (short := self.hands.needs_for(colour)[seat] - (hand & suit).bit_count()) <= 1:
                    per_action = self.weights.early_trip if short == 1 else self.weights.trip
                    trips.append(Trip(per_action * self.hands.urgency, seat, colour, members(sites)))
        return trips
