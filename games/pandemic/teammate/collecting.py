"""How much work one colour's cure still needs, if hand-overs and waiting for draws are mixed as well as can be."""

from dataclasses import dataclass
from functools import lru_cache

from games.pandemic.teammate.distances import Distances
from games.pandemic.teammate.weights import Weights

Holdings = tuple[tuple[int, int, bool, int], ...]
"""For each player: the cards that they would need, the cards that they hold, whether their role makes giving easy,
and how many turns before the game's end their last turn comes. Sorted, as seats don't matter."""


@dataclass(frozen=True)
class Collector:
    """What a seat's role means for cures."""

    needs: int
    distances: Distances
    gives_any_card: bool = False
    gives_from_afar: bool = False


def _adding(holdings: Holdings, place: int, cards: int) -> Holdings:
    needed, held, gives_easily, early = holdings[place]
    return tuple(sorted((*holdings[:place], (needed, held + cards, gives_easily, early), *holdings[place + 1 :])))


def _finishing(weights: Weights, hand_overs: float, turns: int) -> float:
    """Return the cost of passing that many cards and going to cure, with the risk that the deck runs out first."""
    needed = weights.turns_to_cure + weights.turns_to_hand_over * hand_overs
    too_late = needed**2 / (needed**2 + turns**2)
    return weights.hand_over * hand_overs * (1 - too_late) + weights.hopeless * too_late


@lru_cache(maxsize=8192)
def work_left(weights: Weights, holdings: Holdings, undrawn: int, turns: int, built: bool) -> float:
    """Return the cost of one colour's cure.

    The `undrawn` cards come evenly over the `turns`. Until the place is `built`, it takes a card too.
    """
    best = weights.hopeless
    if built:
        in_hands = sum([held for _, held, _, _ in holdings])
        easily_given = sum([held for _, held, gives_easily, _ in holdings if gives_easily])
        for needed, held, gives_easily, early in holdings:
            if turns > early and held >= needed:
                return _finishing(weights, 0, turns - early)
            if turns > early and in_hands >= needed:
                easy = 0 if gives_easily else min(easily_given, needed - held)
                best = min(
                    best, _finishing(weights, needed - held - easy * (1 - weights.easy_hand_over), turns - early)
                )
    else:
        for place, (_, held, _, _) in enumerate(holdings):
            if held:
                paid = _adding(holdings, place, -1)
                best = min(best, weights.building + work_left(weights, paid, undrawn, turns, True))
        if any(held > needed for needed, held, _, _ in holdings):
            return best
    if undrawn and turns:
        wait = round(turns / (undrawn + 1))
        later = [_adding(holdings, place, 1) for place in range(len(holdings))]
        drawn = sum([work_left(weights, hands, undrawn - 1, turns - wait, built) for hands in later]) / len(later)
        wasted = work_left(weights, holdings, undrawn - 1, turns - wait, built)
        # A card comes after its player's actions, so one that is drawn in the last round is of no use.
        too_late = min(1.0, ((len(holdings) + 1) / 2 / (turns - wait + 1)) ** 2)
        best = min(best, weights.waiting * wait + drawn + max(weights.wasted_draws, too_late) * (wasted - drawn))
    return best
