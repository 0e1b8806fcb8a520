"""An empty map: its land, and where its cities and their names go."""

import json
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from importlib.resources import files

from renderer.compose import Backdrop
from renderer.label_placement import Crowding, centred
from renderer.pandemic.pieces import ABROAD, COAST, SEA, SHALLOWS
from renderer.shapes import Box, Colour, Piece, Point, Polygon, Shape

NAME_GAP = 70  # two names side by side would read as one
SOLID = 40
"""The cost of covering something that must be read. Covering a link costs 2."""


@dataclass(frozen=True)
class BaseMap:
    """A map with no pieces: its backdrop, and the positions of its cities and their names."""

    backdrop: Backdrop
    city_at: Mapping[str, Point]
    labels: Mapping[str, Piece]
    label_at: Mapping[str, Point]
    crowding: Crowding = field(repr=False)
    """The space in use, names included. Each picture works on a copy."""


def land_and_sea(package: str, size: tuple[int, int], fills: Mapping[str, Colour], shallows: int) -> list[Shape]:
    """Draw the land in a package's land.json, with a colour for each of its parts."""
    stored = json.loads(files(package).joinpath("land.json").read_text(encoding="utf-8"))
    land = [
        (tuple((x * size[0], y * size[1]) for x, y in ring), fill)
        for part, fill in fills.items()
        for ring in stored[part]
    ]
    return [
        Box((0, 0, *size), SEA),
        *(Polygon(ring, None, SHALLOWS, shallows) for ring, _ in land),
        *(Polygon(ring, None, COAST, 3.5) for ring, _ in land),
        *(Polygon(ring, fill, ABROAD, 1) for ring, fill in land),
    ]


def map_crowding(size: tuple[int, int], cities: Iterable[Point], links: Iterable[tuple[Point, Point]]) -> Crowding:
    """Return the space that links and cities take up, for labels and pieces to avoid."""
    crowding = Crowding(size)
    for start, end in links:
        crowding.claim_line(start, end, 2)
    for at in cities:
        crowding.claim(centred(at, 50, 50), SOLID)
        crowding.claim(centred(at, 90, 80), 1)
    return crowding


def _spots(at: Point, wide: float, sides: Sequence[str]) -> list[tuple[Point, float]]:
    x, y = at
    spots: list[tuple[Point, float]] = []
    for side in sides:
        way = 1 if side in ("right", "below") else -1
        if side in ("right", "left"):
            spots += [((x + way * (wide / 2 + 29), y + rise), abs(rise)) for rise in (0, -14, 14)]
        else:
            slides = (0, 0.1, -0.1, 0.25, -0.25, 0.4, -0.4, 0.55, -0.55)
            spots += [((x + slide * wide, y + way * 41), abs(slide) * 40) for slide in slides]
    return spots


def place_names(
    crowding: Crowding, city_at: Mapping[str, Point], labels: Mapping[str, Piece], side_of: Mapping[str, str]
) -> dict[str, Point]:
    """Choose a fixed spot for each city's name, on any side if none is set, clear of the city at its largest."""
    places: dict[str, Point] = {}
    for _ in range(3):  # later rounds let early names make way for later ones
        for city, label in labels.items():
            wide = label[0].bounds[2] - label[0].bounds[0]
            if city in places:
                crowding.claim(centred(places[city], wide, 26), -SOLID)
                crowding.claim(centred(places[city], wide + NAME_GAP, 40), -3)
            sides = [side_of[city]] if city in side_of else ["right", "left", "below", "above"]
            places[city] = crowding.take(_spots(city_at[city], wide, sides), wide, 26, SOLID)
            crowding.claim(centred(places[city], wide + NAME_GAP, 40), 3)
    return places
