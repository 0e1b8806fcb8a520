"""The empty map: land, sea, links, and where each city's name goes."""

import json
from collections.abc import Iterable, Iterator
from functools import cache
from importlib.resources import files

from games.pandemic.iberia.board import CITIES, DASHED_LINKS, REGIONS, SOLID_LINKS, Link
from renderer.iberia import pieces
from renderer.iberia.pieces import ABROAD, COAST, FAINT, LAND, PALETTE, PAPER, ROAD, SEA, SHALLOWS
from renderer.painting import Backdrop
from renderer.shapes import Box, Point, Polygon, Shape, Stroke
from renderer.spacing import Crowding, centred

WIDTH, HEIGHT = 1500, 1200
TRACKS = (1104, 770, 1488, 1188)
CITY_AT: dict[str, Point] = {city.id: (round(city.x * WIDTH), round(city.y * HEIGHT)) for city in CITIES.values()}
REGION_AT = {region.id: (round(region.x * WIDTH), round(region.y * HEIGHT)) for region in REGIONS.values()}
ELBOW_ROOM = 70  # two names side by side would read as one
SOLID = 40
"""The cost of covering something that must be read. Covering a link costs 2."""


def roads(links: Iterable[Link]) -> Iterator[Shape]:
    for one, other in links:
        if (one, other) in SOLID_LINKS:
            yield Stroke((CITY_AT[one], CITY_AT[other]), ROAD, 4.5)
        else:
            yield from pieces.dashes(CITY_AT[one], CITY_AT[other], ROAD, 4.5, 9)


@cache
def backdrop() -> Backdrop:
    stored = json.loads(files(__package__).joinpath("land.json").read_text(encoding="utf-8"))
    land = [
        (tuple((x * WIDTH, y * HEIGHT) for x, y in ring), fill)
        for part, fill in (("abroad", ABROAD), ("iberia", LAND))
        for ring in stored[part]
    ]
    shapes: list[Shape] = [Box((0, 0, WIDTH, HEIGHT), SEA)]
    shapes += [Polygon(ring, None, SHALLOWS, 26) for ring, _ in land]
    shapes += [Polygon(ring, None, COAST, 3.5) for ring, _ in land]
    shapes += [Polygon(ring, fill, ABROAD, 1) for ring, fill in land]
    shapes += roads(sorted(SOLID_LINKS | DASHED_LINKS))
    shapes.append(Box(TRACKS, PAPER, 14, FAINT))
    return Backdrop((WIDTH, HEIGHT), tuple(shapes), PAPER, PALETTE)


def _bare_map() -> Crowding:
    crowding = Crowding((WIDTH, HEIGHT))
    for one, other in SOLID_LINKS | DASHED_LINKS:
        crowding.claim_line(CITY_AT[one], CITY_AT[other], 2)
    for x, y in CITY_AT.values():
        crowding.claim(centred((x, y), 50, 50), SOLID)
        crowding.claim(centred((x, y), 90, 80), 1)
    for x, y in REGION_AT.values():
        crowding.claim(centred((x, y), 30, 26), SOLID)
    crowding.claim(TRACKS, SOLID)
    return crowding


@cache
def labelled_map() -> tuple[dict[str, Point], Crowding]:
    """Names stay in one place all game, clear of the largest that their city can grow."""
    crowding = _bare_map()
    places: dict[str, Point] = {}
    for _ in range(3):  # later rounds let early names make way for later ones
        for city in CITIES.values():
            (x, y), wide = CITY_AT[city.id], pieces.label_width(city.name, city.port)
            if city.id in places:
                crowding.claim(centred(places[city.id], wide, 26), -SOLID)
                crowding.claim(centred(places[city.id], wide + ELBOW_ROOM, 40), -3)
            spots: list[tuple[Point, float]] = [
                ((x + side * (wide / 2 + 29), y + rise), abs(rise)) for side in (1, -1) for rise in (0, -14, 14)
            ]
            spots += [
                ((x + slide * wide, y + side * 41), abs(slide) * 40)
                for side in (1, -1)
                for slide in (0, 0.1, -0.1, 0.25, -0.25, 0.4, -0.4, 0.55, -0.55)
            ]
            places[city.id] = crowding.take(spots, wide, 26, SOLID)
            crowding.claim(centred(places[city.id], wide + ELBOW_ROOM, 40), 3)
    return places, crowding
