"""Grids of hexes. A coordinate is a letter and a number, and edges are numbered clockwise from 0 to 5."""

from dataclasses import dataclass, field

Hex = str
Place = tuple[Hex, int]
"""A hex and the number of a stop in it."""

EDGES = range(6)
_POINTS = {"n": "north", "e": "east", "s": "south", "w": "west"}


def opposite(edge: int) -> int:
    return (edge + 3) % 6


def clockwise_from_north(edge: int) -> int:
    """A sort key that puts edges in the order in which people list them, on either grid."""
    return opposite(edge)


@dataclass(frozen=True, eq=False)
class Grid:
    """One way of laying hexes out and of naming their edges."""

    pointy: bool
    """Hexes have a corner at the top, and letters name rows. Otherwise the top is flat and letters name columns."""
    compass: tuple[str, ...]
    """Each edge's direction in short, such as "sw"."""
    steps: tuple[tuple[int, int], ...]
    """How the letter and the number change across each edge."""
    _neighbours: dict[Hex, tuple[Hex, ...]] = field(default_factory=dict)

    @property
    def directions(self) -> tuple[str, ...]:
        """Each edge's direction in words, such as "south-west"."""
        return tuple("-".join(_POINTS[letter] for letter in short) for short in self.compass)

    def column_and_row(self, hex: Hex) -> tuple[int, int]:
        """Return where a hex lies. The letter counts from 0, and the number goes up in twos along its line."""
        letter, number = ord(hex[0]) - ord("A"), int(hex[1:])
        return (number, letter) if self.pointy else (letter, number)

    def neighbours(self, hex: Hex) -> tuple[Hex, ...]:
        """Return the six hexes around this one, in order of edge, whether or not the map has them."""
        if hex not in self._neighbours:
            letter, number = ord(hex[0]), int(hex[1:])
            self._neighbours[hex] = tuple(f"{chr(letter + by)}{number + along}" for by, along in self.steps)
        return self._neighbours[hex]


FLAT = Grid(False, ("s", "sw", "nw", "n", "ne", "se"), ((0, 2), (-1, 1), (-1, -1), (0, -2), (1, -1), (1, 1)))
POINTY = Grid(True, ("sw", "w", "nw", "ne", "e", "se"), ((1, -1), (0, -2), (-1, -1), (-1, 1), (0, 2), (1, 1)))
