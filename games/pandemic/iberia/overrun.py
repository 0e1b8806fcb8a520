"""Influx of Patients: the four cubes that flee from an overrun hospital."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping
from itertools import combinations_with_replacement

from games.pandemic.board import FULL_CITY
from games.pandemic.iberia.board import LINKED
from games.pandemic.state import Spread

OVERRUN = FULL_CITY + 1


def crowded(hospitals: Iterable[str], cubes: Mapping[str, int], spread: Spread) -> list[str]:
    """Return the hospitals with a fourth cube. It is neither on the board nor in the supply until it flees."""
    return [city for city in hospitals if city in spread.burst and city in cubes]


def flights(hospital: str, cubes: Mapping[str, int], burst: Collection[str]) -> list[tuple[str, ...]]:
    """Every way to share out the cubes, beginning with those that do the least harm at once."""

    def harm(flight: tuple[str, ...]) -> tuple[int, ...]:
        arrivals = Counter(city for city in flight if city not in burst)
        piles = [cubes.get(city, 0) + arrivals[city] for city in LINKED[hospital]]
        return sum(pile > FULL_CITY for pile in piles), piles.count(FULL_CITY), sum(pile**2 for pile in piles)

    return sorted(combinations_with_replacement(LINKED[hospital], OVERRUN), key=harm)


def flee(hospital: str, flight: Iterable[str], cubes: dict[str, int], spread: Spread) -> None:
    """Move a hospital's cubes to the cities of the `flight`. No token stops them."""
    del cubes[hospital]
    for city in flight:
        if city in spread.burst:
            continue
        if cubes.get(city) == FULL_CITY:
            spread.burst.append(city)
            spread.waiting.append(city)
        else:
            cubes[city] = cubes.get(city, 0) + 1
