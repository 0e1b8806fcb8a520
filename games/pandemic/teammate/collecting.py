"""How much work one colour's cure still needs, if hand-overs and waiting for draws are mixed as well as can be."""

from functools import lru_cache

from games.pandemic.teammate.weights import Weights

Holdings = tuple[tuple[int, int], ...]
"""For each player, the cards that they would need and the cards that they hold. Sorted, as seats don't matter."""


def adding(holdings: Holdings, place: int, cards: int) -> Holdings:
    needed, held = holdings[place]
    return tuple(sorted((*holdings[:place], (needed, held + cards), *holdings[place + 1 :])))


@lru_cache(maxsize=60_000)
def work_left(weights: Weights, holdings: Holdings, undrawn: int, gap: int, built: bool) -> float:
    """One of the `undrawn` cards comes every `gap` turns. Until the place is `built`, it takes a card too."""
    best = weights.hopeless
    if built:
        in_hands = sum(held for _, held in holdings)
        for needed, held in holdings:
            if held >= needed:
                return 0.0
            if in_hands >= needed:
                best = min(best, weights.hand_over * (needed - held))
    else:
        for place, (_, held) in enumerate(holdings):
            if held:
                best = min(best, weights.building + work_left(weights, adding(holdings, place, -1), undrawn, gap, True))
    if undrawn and best > weights.building * (not built):
        drawn = sum(
            work_left(weights, adding(holdings, place, 1), undrawn - 1, gap, built) for place in range(len(holdings))
        ) / len(holdings)
        wasted = work_left(weights, holdings, undrawn - 1, gap, built)
        best = min(best, weights.waiting * gap + drawn + weights.wasted_draws * (wasted - drawn))
    return best
