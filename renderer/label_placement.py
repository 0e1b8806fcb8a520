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

    def _cost(self, bounds: Bounds, too_much: float) -> float:
        """Return the cost of covering a rectangle. Counting stops once it passes `too_much`."""
        left, top, right, bottom = bounds
        if left < 2 or top < 2 or right > self._size[0] - 2 or bottom > self._size[1] - 2:
            return inf
        columns, cost = slice(round(left / CELL), round(right / CELL)), 0
        for row in self._rows[round(top / CELL) : round(bottom / CELL)]:
            cost += sum(row[columns])
            if cost > too_much:
                break
        return cost

    def take(self, spots: Iterable[tuple[Point, float]], wide: float, high: float, weight: int) -> Point:
        """Claim the cheapest spot for something of this size. Each spot comes with a cost of its own."""
        best, least = None, inf
        for spot, own_cost in spots:
            if best is None or own_cost < least:  # most spots lose before the map is looked at
                cost = own_cost + self._cost(centred(spot, wide, high), least - own_cost)
                if best is None or cost < least:
                    best, least = spot, cost
        assert best
        self.claim(centred(best, wide, high), weight)
        return best
