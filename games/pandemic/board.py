"""Cities and the links between them."""

from collections.abc import Iterable
from dataclasses import dataclass

COLOURS = ("blue", "red", "black", "yellow")
CUBES_PER_COLOUR = 24
FULL_CITY = 3
LAST_OUTBREAK = 8
INFECTION_RATES = (2, 2, 2, 3, 3, 4, 4)


@dataclass(frozen=True)
class City:
    id: str
    name: str
    aliases: tuple[str, ...]
    colour: str
    x: float
    y: float
    """Where it is drawn, from 0 to 1 across and down the board."""


def neighbours(links: Iterable[tuple[str, str]]) -> dict[str, list[str]]:
    linked: dict[str, list[str]] = {}
    for one, other in links:
        linked.setdefault(one, []).append(other)
        linked.setdefault(other, []).append(one)
    return {city: sorted(others) for city, others in linked.items()}


def reachable(start: str, linked: dict[str, list[str]]) -> set[str]:
    """Every other city on the same unbroken run of links."""
    found, edge = {start}, [start]
    while edge:
        new = set(linked.get(edge.pop(), ())) - found
        found |= new
        edge += new
    return found - {start}
