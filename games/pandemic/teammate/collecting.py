"""How much work one colour's cure still needs, if hand-overs and waiting for draws are mixed as well as can be."""

from functools import lru_cache

from games.pandemic.teammate.weights import Weights

Holdings = tuple[tuple[int, int], ...]
"""For each player, the cards that they would need and the cards that they hold. Sorted, as seats don't matter."""


def adding(holdings: Holdings, place: int, cards: int) -> Holdings:
    needed, held = holdings[place]
    return tuple(sorted((*holdings[:place], (needed, held + cards), *holdings[place + 1 :])))


def _finishing(weights: Weights, hand_overs: int, turns: int) -> float:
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
        in_hands = sum(held for _, held in holdings)
        for needed, held in holdings:
            if held >= needed:
                return _finishing(weights, 0, turns)
            if in_hands >= needed:
                best = min(best, _finishing(weights, needed - held, turns))
    else:
        for place, (_, held) in enumerate(holdings):
            if held:
                paid = adding(holdings, place, -1)
                best = min(best, weights.building + work_left(weights, paid, undrawn, turns, True))
        if max(held - needed for needed, held in holdings) > 0:
            return best
    if undrawn and turns:
        wait = round(turns / (undrawn + 1))
        later = [adding(holdings, place, 1) for place in range(len(holdings))]
        drawn = sum(work_left(weights, hands, undrawn - 1, turns - wait, built) for hands in later) / len(later)
        wasted = work_left(weights, holdings, undrawn - 1, turns - wait, built)
        best = min(best, weights.waiting * wait + drawn + weights.wasted_draws * (wasted - drawn))
    return best
