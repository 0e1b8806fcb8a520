"""What pictures are made of. Shapes are values, so whatever is drawn from them can be cached."""

from math import cos, pi, sin
from typing import NamedTuple

from PIL import ImageDraw

from renderer.typography import advance, letter_mask, width

Point = tuple[float, float]
Bounds = tuple[float, float, float, float]
Colour = tuple[int, int, int]

THINNEST_JOINT = 4
"""In a line no thicker than this, when enlarged, a corner's notch cannot be seen."""


class Pen(NamedTuple):
    """Converts a picture's coordinates to those of an enlarged image whose corner is at `left` and `top`."""

    draw: ImageDraw.ImageDraw
    scale: int
    left: float
    top: float
    rows: int
    """The image's height."""

    def at(self, x: float, y: float) -> Point:
        return (x - self.left) * self.scale, (y - self.top) * self.scale


def _around(points: tuple[Point, ...], margin: float) -> Bounds:
    xs, ys = [x for x, _ in points], [y for _, y in points]
    return min(xs) - margin, min(ys) - margin, max(xs) + margin, max(ys) + margin


def _times(points: tuple[Point, ...], by: float) -> tuple[Point, ...]:
    return tuple((x * by, y * by) for x, y in points)


class Box(NamedTuple):
    """A rectangle, which may have rounded corners and an edge."""

    bounds: Bounds
    fill: Colour | None
    radius: float = 0
    edge: Colour | None = None
    thickness: float = 2

    def paint(self, pen: Pen) -> None:
        corners = (*pen.at(*self.bounds[:2]), *pen.at(*self.bounds[2:]))
        thickness = round(self.thickness * pen.scale)
        pen.draw.rounded_rectangle(corners, self.radius * pen.scale, self.fill, self.edge, thickness)

    def enlarged(self, by: float) -> "Box":
        left, top, right, bottom = (side * by for side in self.bounds)
        return Box((left, top, right, bottom), self.fill, self.radius * by, self.edge, self.thickness * by)


class Stroke(NamedTuple):
    """A line through some points."""

    points: tuple[Point, ...]
    colour: Colour
    thickness: float

    @property
    def bounds(self) -> Bounds:
        return _around(self.points, self.thickness)

    def paint(self, pen: Pen) -> None:
        thickness = round(self.thickness * pen.scale)
        points = [pen.at(*point) for point in self.points]
        pen.draw.line(points, self.colour, thickness)
        # Pillow's own round joints take several times as long. Most of a coast is outside the band being painted.
        reach = (thickness - 1) / 2
        for x, y in points[1:-1] if thickness > THINNEST_JOINT else ():
            if -reach < y < pen.rows + reach:
                pen.draw.ellipse((x - reach, y - reach, x + reach, y + reach), self.colour)

    def enlarged(self, by: float) -> "Stroke":
        return Stroke(_times(self.points, by), self.colour, self.thickness * by)


class Polygon(NamedTuple):
    """A closed shape, filled or outlined or both."""

    points: tuple[Point, ...]
    fill: Colour | None
    edge: Colour | None = None
    thickness: float = 2

    @property
    def bounds(self) -> Bounds:
        return _around(self.points, self.thickness)

    def paint(self, pen: Pen) -> None:
        if self.fill:
            pen.draw.polygon([pen.at(*point) for point in self.points], self.fill)
        if self.edge:
            Stroke(self.points + self.points[:2], self.edge, self.thickness).paint(pen)

    def enlarged(self, by: float) -> "Polygon":
        return Polygon(_times(self.points, by), self.fill, self.edge, self.thickness * by)


class Text(NamedTuple):
    """One line of text. `y` is the middle of the line, and `x` its left, middle or right, as `align` says."""

    x: float
    y: float
    text: str
    size: int
    colour: Colour
    bold: bool = False
    align: str = "m"
    halo: Colour | None = None
    """An outline, to part the letters from whatever is under them."""

    @property
    def bounds(self) -> Bounds:
        wide = width(self.text, self.size, self.bold)
        left = self.x - wide * "lmr".index(self.align) / 2
        return left - 6, self.y - self.size * 0.8, left + wide + 6, self.y + self.size * 0.8

    def paint(self, pen: Pen) -> None:
        if self.halo:
            self._write(pen, self.halo, round(self.size * pen.scale / 9))
        self._write(pen, self.colour)

    def _write(self, pen: Pen, ink: Colour, spread: int = 0) -> None:
        size = self.size * pen.scale
        steps = [advance(letter, size, self.bold) for letter in self.text]
        start, middle = pen.at(self.x, self.y)
        x, y = round(start - sum(steps) * "lmr".index(self.align) / 2), round(middle)
        for letter, step in zip(self.text, steps, strict=True):
            mask, left, top = letter_mask(letter, size, self.bold, spread)
            pen.draw.bitmap((x + left, y + top), mask, ink)
            x += step

    def enlarged(self, by: float) -> "Text":
        return self._replace(x=self.x * by, y=self.y * by, size=round(self.size * by))


class Clip(NamedTuple):
    """The outline beyond which a piece is cut off, with no smoothing. Where two such pieces meet, no seam shows.

    It comes last in its piece.
    """

    points: tuple[Point, ...]
    background: Colour
    """What the piece lies on."""

    @property
    def bounds(self) -> Bounds:
        return 0, 0, 0, 0

    def paint(self, pen: Pen) -> None:
        """Do nothing, since the cut is made after the piece is scaled down."""

    def enlarged(self, by: float) -> "Clip":
        return Clip(_times(self.points, by), self.background)


Shape = Box | Stroke | Polygon | Text | Clip
Piece = tuple[Shape, ...]
"""Shapes around an origin, placed on a picture as one."""
Placed = tuple[Piece, float, float]


def disc(
    radius: float, fill: Colour | None, edge: Colour | None = None, thickness: float = 2, at: Point = (0, 0)
) -> Box:
    x, y = at
    return Box((x - radius, y - radius, x + radius, y + radius), fill, radius, edge, thickness)


def corners(count: int, *radii: float, turn: float = 0, at: Point = (0, 0)) -> tuple[Point, ...]:
    """Return the corners of a regular polygon with one at the top or, given two radii, of a star."""
    angles = (2 * pi * (corner + turn) / count for corner in range(count))
    return tuple(
        (at[0] + radii[corner % len(radii)] * sin(angle), at[1] - radii[corner % len(radii)] * cos(angle))
        for corner, angle in enumerate(angles)
    )
