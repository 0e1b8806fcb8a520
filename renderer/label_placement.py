"""Finding clear spots on a crowded map."""

from collections.abc import Iterable
from math import dist, inf

from renderer.shapes import Bounds, Point

CELL = 6


def centred(at: Point, wide: float, high: float) -> Bounds:
    x, y = at
    return x - wide / 2, y - high / 2, x + wide / 2, y + high / 2


def inside(point: Point, outline: list[Point]) -> bool:
    x, y = point
    crossings = sum(
        (y1 > y) != (y2 > y) and x < x1 + (x2 - x1) * (y - y1) / (y2 - y1)
        for (x1, y1), (x2, y2) in zip(outline, outline[1:] + outline[:1], strict=True)
    )
    return crossings % 2 == 1


class Crowding:
    """A coarse grid of how much it would hurt to cover each part of the map."""

    def __init__(self, size: tuple[int, int]) -> None:
        self._size = size
        self._rows = [[0] * (size[0] // CELL + 1) for _ in range(size[1] // CELL + 1)]

    def copy(self) -> "Crowding":
        twin = Crowding((0, 0))
        twin._size, twin._rows = self._size, [row.copy() for row in self._rows]
        return twin

    def claim(self, bounds: Bounds, weight: int) -> None:
        """Add `weight` to the cost of covering a rectangle."""
        left, top, right, bottom = (max(0, round(edge / CELL)) for edge in bounds)
        for row in self._rows[top:bottom]:
            row[left:right] = [cost + weight for cost in row[left:right]]

    def claim_line(self, start: Point, end: Point, weight: int) -> None:
        steps = round(dist(start, end) / CELL)
        for step in range(steps):
            x, y = (a + (b - a) * step / steps for a, b in zip(start, end, strict=True))
            self.claim(centred((x, y), 2 * CELL, 2 * CELL), weight)

    def take(
        self, spots: Iterable[tuple[Point, float]], wide: float, high: float, weight: int, origin: Point = (0, 0)
    ) -> Point:
        """Claim the cheapest spot for something of this size. Each is given from `origin`, with a cost of its own."""
        best, least = None, inf
        across, down, (map_width, map_height) = wide / 2, high / 2, self._size
        for (x, y), cost in spots:
            if cost >= least:  # most spots lose before the map is looked at
                continue
            x, y = x + origin[0], y + origin[1]
            best = best or (x, y)
            if across + 2 <= x <= map_width - across - 2 and down + 2 <= y <= map_height - down - 2:
                columns = slice(round((x - across) / CELL), round((x + across) / CELL))
                for row in self._rows[round((y - down) / CELL) : round((y + down) / CELL)]:
                    if (cost := cost + sum(row[columns])) >= least:
                        break
                else:
                    best, least = (x, y), cost
        assert best
        self.claim(centred(best, wide, high), weight)
        return best
