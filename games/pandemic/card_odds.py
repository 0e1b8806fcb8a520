"""Following one Infection card through what is left of a turn."""

from collections import defaultdict
from collections.abc import Iterator
from enum import Enum, auto
from functools import lru_cache

from games.pandemic.board import FULL_CITY
from games.pandemic.piles import Pile, Piles, sources, topped, without


class Handling(Enum):
    """One thing that is done to the Infection deck."""

    TOP = auto()
    BOTTOM = auto()
    EPIDEMIC = auto()
    INTENSIFY = auto()


Hits = tuple[int, ...]
"""The cubes sent to a city each time that its card is turned."""
Shape = tuple[tuple[int, int], ...]
"""Each pile's own cards and borrowed cards, counted."""
Table = tuple[Piles, tuple[str, ...], Hits]
"""The deck, the discards, and what has befallen the card so far."""

# All the other cards are alike, which leaves only a handful of cases.
OURS, OTHER = "ours", "other"
DISCARDS = -1


@lru_cache(maxsize=8192)
def fortunes(shape: Shape, discards: int, place: int, handlings: tuple[Handling, ...]) -> dict[Hits, float]:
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
    return (OTHER,) * (count - with_ours) + (OURS,) * with_ours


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
