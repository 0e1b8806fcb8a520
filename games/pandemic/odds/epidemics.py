"""Where the Player deck's Epidemics can be, given how it was built and what has been drawn."""

from collections import defaultdict
from fractions import Fraction
from functools import lru_cache
from itertools import accumulate, permutations
from math import comb
from typing import Any, NamedTuple

from games.pandemic.decks import CARDS_DRAWN, pile_sizes
from games.pandemic.odds.rules import odds_rules
from games.pandemic.position import View
from games.pandemic.state import State
from games.pandemic.turn import draw_is_to_come

Tops = dict[tuple[bool, ...], Fraction]
"""Each way that the top few cards could lie, with True for an Epidemic, and its weight."""


class History(NamedTuple):
    """What everyone knows of the Player deck's past. A moment is named by how many cards the deck then held."""

    dealt: int
    left: int
    epidemic_cards: int
    epidemics_drawn: tuple[int, ...]
    reordered: tuple[tuple[int, int], ...]
    """When the top cards were put in a secret order, and how many."""


def epidemic_chance(view: View[Any]) -> float:
    """The chance of at least one Epidemic in the next draw, which is the next player's once this turn's is made."""
    return chance_of_any(dict(enumerate(draw_chances(view))))


def chance_of_any(chances: dict[Any, float]) -> float:
    """The chance of the outcomes that are not empty. Dividing makes a certainty exactly 1."""
    some = sum(chance for outcome, chance in chances.items() if outcome)
    return some / (some + sum(chance for outcome, chance in chances.items() if not outcome))


def draw_chances(view: View[Any]) -> tuple[float, ...]:
    """The chances of no Epidemic in the next draw, one and two."""
    if view.player_cards < CARDS_DRAWN:
        return (1.0,)
    state: State = view.state
    unseen = state.epidemic_cards - state.epidemics - state.steps.count("epidemic")
    return known_draw_chances(view) or blind_draw(view.player_cards, unseen)


def known_draw_chances(view: View[Any]) -> tuple[float, ...] | None:
    """The exact chances, or None for a game whose Epidemics were drawn before positions kept track of them."""
    state: State = view.state
    if len(state.epidemics_drawn) != state.epidemics + state.steps.count("epidemic"):
        return None
    if view.player_cards < CARDS_DRAWN:
        return (1.0,)
    reordered = [(moment, cards) for moment, cards in state.reordered]
    if cards := odds_rules(state).being_reordered():
        reordered.append((view.player_cards, cards))
    drawn = (*state.epidemics_drawn,)
    return next_draw(History(_dealt(view), view.player_cards, state.epidemic_cards, drawn, (*reordered,)))


def _dealt(view: View[Any]) -> int:
    """Return the size of the Player deck as it was built."""
    return view.player_cards + CARDS_DRAWN * max(0, int(view.state.turn) - draw_is_to_come(view.state))


def rough_chance_within(view: View[Any], cards: int) -> float:
    """Return the chance that the next Epidemic is among that many cards, if nobody has reordered any."""
    state: State = view.state
    if state.epidemics >= state.epidemic_cards:
        return 0.0
    sizes = pile_sizes(_dealt(view), state.epidemic_cards)
    below = sum(sizes[state.epidemics + 1 :])
    unseen = min(view.player_cards - below, sizes[state.epidemics])
    above = view.player_cards - below - unseen
    return max(0.0, min(1.0, (cards - above) / max(1, unseen)))


@lru_cache(maxsize=1024)
def next_draw(history: History) -> tuple[float, ...] | None:
    """The chances of no Epidemic, one and two. None if no deck built by the rules could have this history."""
    sizes = pile_sizes(history.dealt, history.epidemic_cards)
    floors = [history.dealt - cards for cards in accumulate(sizes)]
    tops: Tops = {(): Fraction(1)}
    for left in range(history.dealt, history.left - 1, -1):
        drawn = sum(moment > left for moment in history.epidemics_drawn)
        for moment, cards in history.reordered:
            if moment == left:
                tops = _shuffled(_deepened(tops, cards, left, drawn, floors))
        if left > history.left:
            was_one = left in history.epidemics_drawn
            tops = {top[1:]: w for top, w in _deepened(tops, 1, left, drawn, floors).items() if top[0] == was_one}
    tops = _deepened(tops, CARDS_DRAWN, history.left, len(history.epidemics_drawn), floors)
    if not (total := sum(tops.values())):
        return None
    return tuple(
        float(sum(weight for top, weight in tops.items() if sum(top[:CARDS_DRAWN]) == count) / total)
        for count in range(CARDS_DRAWN + 1)
    )


def blind_draw(cards: int, epidemics: int) -> tuple[float, ...]:
    """Return the chances of no Epidemic, one and two, if those Epidemics could be anywhere in the deck."""
    epidemics = max(0, min(epidemics, cards))
    return tuple(
        comb(epidemics, count) * comb(cards - epidemics, CARDS_DRAWN - count) / comb(cards, CARDS_DRAWN)
        for count in range(CARDS_DRAWN + 1)
    )


def _deepened(tops: Tops, depth: int, left: int, drawn: int, floors: list[int]) -> Tops:
    """Extend each top to at least `depth` cards. Those below were never moved, so they lie as they were dealt."""
    while tops and (known := len(next(iter(tops)))) < depth:
        place = left - known
        pile = next(pile for pile, floor in enumerate(floors) if floor < place)
        deeper: Tops = {}
        for top, weight in tops.items():
            # Every earlier pile has given up its one Epidemic, so a further one was this pile's.
            chance = Fraction(drawn + sum(top) <= pile, place - floors[pile])
            deeper[(*top, True)], deeper[(*top, False)] = weight * chance, weight * (1 - chance)
        tops = {top: weight for top, weight in deeper.items() if weight}
    return tops


def _shuffled(tops: Tops) -> Tops:
    mixed: Tops = defaultdict(Fraction)
    for top, weight in tops.items():
        for order in permutations(top):
            mixed[order] += weight
    return mixed
