"""The exact chance that each Infection card is turned, found by following one card through the rest of the turn.

It ignores the cubes, which makes it quick enough for the computer teammate.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Any

from games.pandemic.board import FULL_CITY, INFECTION_RATES
from games.pandemic.decks import CARDS_DRAWN
from games.pandemic.odds.epidemics import chance_of_any, draw_chances
from games.pandemic.odds.rules import Handling, OddsRules, odds_rules
from games.pandemic.piles import Pile, Piles, piles_of, sources, topped, without
from games.pandemic.position import View
from games.pandemic.state import State
from games.pandemic.turn import draw_is_to_come

Hits = tuple[int, ...]
"""The cubes sent to a city each time that its card is turned."""
Shape = tuple[tuple[int, int], ...]
"""Each pile's own cards and borrowed cards, counted."""
Table = tuple[Piles, tuple[str, ...], Hits]
"""The deck, the discards, and what has befallen the card so far."""

# All the other cards are alike, which leaves only a handful of cases.
OURS, OTHER = "ours", "other"
DISCARDS = -1


def infection_chances(view: View[Any]) -> dict[str, float]:
    """Each city's chance that its card is turned, once or more, before the next player acts, if the game lasts.

    Where the piles are not known, it is an estimate that takes each deck to be evenly shuffled.
    """
    chances = dict.fromkeys(view.state.box.cities, 0.0)
    for cities, hits in _hits(view):
        chances.update(dict.fromkeys(cities, chance_of_any(hits)))
    return chances


def handlings_of(rules: OddsRules[Any], state: State, steps: Sequence[str]) -> tuple[Handling, ...]:
    """What these steps of a turn do to the Infection deck."""
    rate = INFECTION_RATES[state.epidemics + steps.count("epidemic")]
    effects = {
        "epidemic": [Handling.EPIDEMIC, Handling.INTENSIFY],
        "intensify": [Handling.INTENSIFY],
        "infect": rules.infection(rate),
        "infect city": [Handling.TOP],
    }
    return tuple(handling for step in steps for handling in effects.get(step, ()))


def _courses(view: View[Any]) -> list[tuple[tuple[Handling, ...], float]]:
    """Each way that the rest of the turn could go, with its chance."""
    state: State = view.state
    if not draw_is_to_come(state):
        return [(handlings_of(odds_rules(state), state, state.steps), 1.0)]
    if view.player_cards < CARDS_DRAWN:
        return [((), 1.0)]
    return [
        (handlings_of(odds_rules(state), state, ["epidemic"] * epidemics + ["infect"]), chance)
        for epidemics, chance in enumerate(draw_chances(view))
        if chance
    ]


def _hits(view: View[Any]) -> Iterator[tuple[Sequence[str], dict[Hits, float]]]:
    """The cities of each pile and of the discards, with what could befall any one of them."""
    piles, discards, courses = piles_of(view.state), view.state.infection_discards, _courses(view)
    shape = tuple((len(pile.cards), pile.borrowed) for pile in piles)
    for place, cities in (*enumerate(pile.cards for pile in piles), (DISCARDS, discards)):
        if not cities:
            continue
        chances: dict[Hits, float] = defaultdict(float)
        for handlings, chance in courses:
            for hits, share in hit_chances(shape, len(discards), place, handlings).items():
                chances[hits] += chance * share
        yield cities, chances


@lru_cache(maxsize=8192)
def hit_chances(shape: Shape, discards: int, place: int, handlings: tuple[Handling, ...]) -> dict[Hits, float]:
    """The chance of each run of hits, for a card of the pile in that place or of the `DISCARDS`."""
    piles = tuple(Pile(_cards(cards, at == place), borrowed) for at, (cards, borrowed) in enumerate(shape))
    tables: dict[Table, float] = {(piles, _cards(discards, place == DISCARDS), ()): 1.0}
    for handling in handlings:
        before, tables = tables, defaultdict(float)
        for table, chance in before.items():
            for after, share in _handled(table, handling):
                tables[after] += chance * share
    chances: dict[Hits, float] = defaultdict(float)
    for (_, _, hits), chance in tables.items():
        chances[hits] += chance
    return dict(chances)


def _cards(count: int, with_ours: bool) -> tuple[str, ...]:
    return (OTHER,) * (count - 1) + (OURS,) if with_ours else (OTHER,) * count


def _handled(table: Table, handling: Handling) -> Iterator[tuple[Table, float]]:
    piles, discards, hits = table
    if handling == Handling.INTENSIFY or not piles:
        piles, discards = topped(piles, discards), ()
    if handling == Handling.INTENSIFY:
        yield (piles, discards, hits), 1.0
        return
    from_bottom, cubes = handling != Handling.TOP, FULL_CITY if handling == Handling.EPIDEMIC else 1
    for place, each in sources(piles, from_bottom):
        if others := piles[place].cards.count(OTHER):
            yield (without(piles, place, OTHER, from_bottom), (OTHER, *discards), hits), each * others
        if others < len(piles[place].cards):
            yield (without(piles, place, OURS, from_bottom), (*discards, OURS), (*hits, cubes)), each
