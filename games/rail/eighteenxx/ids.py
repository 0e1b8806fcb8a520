"""18xx.games numbers every certificate and tile. The rules only count them, so the numbers are followed here."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from games.rail.board import Board
from games.rail.hexes import Hex, Place
from games.rail.shares import NOBODY, TREASURY, Holder
from games.rail.state import Transfer
from games.refusals import Refusal
from games.text import quoted

DIRECTORS = 0


class Certificates:
    """Who holds each numbered certificate of one company. Each holder keeps theirs in order of arrival."""

    def __init__(self, size: int, certificate: int) -> None:
        self.piles: defaultdict[Holder, list[int]] = defaultdict(list)
        self._certificate, self._printed = certificate, 0
        self.grow_to(size)

    def grow_to(self, size: int) -> None:
        count = size - self._certificate + 1
        self.piles[TREASURY] += range(self._printed, count)
        self._printed = count

    def worth(self, numbers: Sequence[int]) -> int:
        """Return how many shares these certificates stand for."""
        return len(numbers) + (self._certificate - 1 if DIRECTORS in numbers else 0)

    def holder(self, number: int) -> Holder:
        return next(holder for holder, pile in self.piles.items() if number in pile)

    def first(self, holder: Holder, shares: int) -> list[int]:
        """Choose a holder's certificates for so many shares. The director's is used only if the others are too few."""
        ordinary = [number for number in self.piles[holder] if number != DIRECTORS]
        return [*ordinary, DIRECTORS][:shares]

    def move(self, numbers: Sequence[int], transfer: Transfer) -> None:
        """Hand over certificates, swap the director's if need be, and give change for any part of it not sold."""
        self._hand(numbers, transfer.to)
        if transfer.director != NOBODY and (had_it := self.holder(DIRECTORS)) != transfer.director:
            self._hand(self.first(transfer.director, self._certificate), had_it)
            self._hand([DIRECTORS], transfer.director)
        self._hand(self.piles[transfer.to][: self.worth(numbers) - transfer.shares], transfer.source)

    def _hand(self, numbers: Sequence[int], to: Holder) -> None:
        for number in numbers:
            self.piles[self.holder(number)].remove(number)
            self.piles[to].append(number)


class TileCopies:
    """Which numbered copy of a tile, such as "57-0", is on each hex."""

    def __init__(self, board: Board) -> None:
        self._board, self._counts = board, board.tile_set.counts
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
        return f"{self._on_map.get(hex) or self._board.hexes[hex].file_id}-{stop}"

    def city(self, city_id: str, cities: Sequence[Place]) -> Place:
        for place in cities:
            if self.city_id(place) == city_id:
                return place
        raise Refusal(f"There is no city {quoted(city_id)} on the map.")
