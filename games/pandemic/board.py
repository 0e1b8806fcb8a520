"""Cities and the links between them."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

COLOURS = ("blue", "red", "black", "yellow")
CUBES_PER_COLOUR = 24
FULL_CITY = 3
LAST_OUTBREAK = 8
INFECTION_RATES = (2, 2, 2, 3, 3, 4, 4)


@dataclass(frozen=True)
class City:
    """A city on the map."""

    id: str
    name: str
    aliases: tuple[str, ...]
    colour: str
    x: float
    y: float
    """Where it is drawn, from 0 to 1 across and down the board."""


def neighbours(links: Iterable[tuple[str, str]]) -> dict[str, list[str]]:
    """Return the cities linked to each city, sorted."""
    linked: dict[str, list[str]] = {}
    for one, other in links:
        linked.setdefault(one, []).append(other)
        linked.setdefault(other, []).append(one)
    return {city: sorted(others) for city, others in linked.items()}


def distances_from(start: str, linked: Mapping[str, Iterable[str]]) -> dict[str, int]:
    """Return the number of links from `start` to each city that it can reach, itself included."""
    found, queue = {start: 0}, [start]
    for city in queue:
        for other in linked.get(city, ()):
            if other not in found:
                found[other] = found[city] + 1
                queue.append(other)
    return found


def reachable(start: str, linked: Mapping[str, Iterable[str]]) -> set[str]:
    """Return every other city on the same unbroken run of links."""
    return distances_from(start, linked).keys() - {start}
