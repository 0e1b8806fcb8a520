"""18xx.games numbers every certificate and tile. The rules only count them, so the numbers are followed here."""

from collections import Counter
from collections.abc import Mapping, Sequence

from games.rail.hexes import Hex, Place
from games.rail.shares import DIRECTORS_SHARES, POOL, TREASURY, Shares, Source
from games.refusals import Refusal
from games.text import quoted

Holder = int | Source
DIRECTORS = 0


def worth(certificates: Sequence[int]) -> int:
    """Return how many shares these certificates stand for."""
    return len(certificates) + (DIRECTORS_SHARES - 1) * (DIRECTORS in certificates)


class Certificates:
    """Who holds each numbered certificate of one company. Each holder keeps theirs in order of arrival."""

    def __init__(self, shares: Shares) -> None:
        self.piles: dict[Holder, list[int]] = {TREASURY: [], POOL: []}
        self.piles.update({seat: [DIRECTORS] if seat == shares.director else [] for seat in range(len(shares.held))})
        self.printed = 1
        self.grow_to(shares.size)

    def grow_to(self, size: int) -> None:
        self.piles[TREASURY] += range(self.printed, size - 1)
        self.printed = size - 1

    def holder(self, number: int) -> Holder:
        return next(holder for holder, pile in self.piles.items() if number in pile)

    def first(self, holder: Holder, shares: int) -> list[int]:
        """Choose a holder's certificates for so many shares. The director's is used only if the others are too few."""
        ordinary = [number for number in self.piles[holder] if number != DIRECTORS]
        return [*ordinary, DIRECTORS][:shares]

    def move(self, numbers: Sequence[int], to: Holder, director: int, shares: int) -> None:
        """Transfer certificates, and swap the director's if need be.

        `director` is whoever it is afterwards. `shares` is one short of the list if a share comes back as change.
        """
        giver = self.holder(numbers[0])
        self._hand(numbers, to)
        if (had_it := self.holder(DIRECTORS)) != director:
            self._hand(self.first(director, DIRECTORS_SHARES), had_it)
            self._hand([DIRECTORS], director)
        self._hand(self.piles[to][: worth(numbers) - shares], giver)

    def _hand(self, numbers: Sequence[int], to: Holder) -> None:
        for number in numbers:
            self.piles[self.holder(number)].remove(number)
            self.piles[to].append(number)


class TileCopies:
    """Which numbered copy of a tile, such as "57-0", is on each hex."""

    def __init__(self, counts: Mapping[str, int]) -> None:
        self._counts = counts
        self._times_laid: Counter[str] = Counter()
        self._on_map: dict[Hex, str] = {}

    def spare(self, name: str) -> list[str]:
        """List a tile's copies that are not on the map. The last is the one that is always safe to name."""
        numbers = range(self._counts[name])[::-1] if name in self._counts else range(self._times_laid[name] + 1)
        taken = set(self._on_map.values())
        return [copy for number in numbers if (copy := f"{name}-{number}") not in taken]

    def lay(self, hex: Hex, copy: str) -> None:
        self._on_map[hex] = copy
        self._times_laid[copy.rpartition("-")[0]] += 1

    def city_id(self, place: Place) -> str:
        hex, stop = place
        return f"{self._on_map.get(hex, f'{hex}-0')}-{stop}"

    def city(self, city_id: str, cities: Sequence[Place]) -> Place:
        for place in cities:
            if self.city_id(place) == city_id:
                return place
        raise Refusal(f"There is no city {quoted(city_id)} on the map.")
