"""A grid of flat-topped hexes. A coordinate is a column letter and a row, and rows go up in twos."""

from functools import cache

Hex = str
Place = tuple[Hex, int]
"""A hex and the number of a stop in it."""

EDGES = range(6)
DIRECTIONS = ("south", "south-west", "north-west", "north", "north-east", "south-east")
COMPASS = ("s", "sw", "nw", "n", "ne", "se")
STEPS = ((0, 2), (-1, 1), (-1, -1), (0, -2), (1, -1), (1, 1))


def column_and_row(hex: Hex) -> tuple[int, int]:
    return ord(hex[0]) - ord("A"), int(hex[1:])


@cache
def neighbours(hex: Hex) -> tuple[Hex, ...]:
    """Return the six hexes around this one, in order of edge, whether or not the map has them."""
    column, row = column_and_row(hex)
    return tuple(f"{chr(ord('A') + column + across)}{row + down}" for across, down in STEPS)


def opposite(edge: int) -> int:
    return (edge + 3) % 6


def clockwise_from_north(edge: int) -> int:
    """A sort key that puts edges in the order in which people list them."""
    return opposite(edge)
