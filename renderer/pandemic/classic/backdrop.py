"""The empty map of the world."""

from collections.abc import Iterable
from functools import cache

from games.pandemic.classic.board import CITIES, LINKS, PACIFIC_LINKS
from renderer.compose import Backdrop
from renderer.label_placement import centred
from renderer.pandemic.base_map import SOLID, BaseMap, land_and_sea, map_crowding, place_names
from renderer.pandemic.classic.pieces import PAWN, sign_width, signpost
from renderer.pandemic.pieces import LAND, PAPER, ROAD, SHALLOWS, WATER, label, palette_with
from renderer.shapes import Colour, Placed, Point, Stroke

SIZE = WIDTH, HEIGHT = 1600, 1200
HEADING = (0, 0, 440, 110)
CITY_AT: dict[str, Point] = {city.id: (round(city.x * WIDTH), round(city.y * HEIGHT)) for city in CITIES.values()}
CROSSINGS = {
    ("san-francisco", "tokyo"): 295,
    ("san-francisco", "manila"): 385,
    ("los-angeles", "sydney"): 515,
    ("tokyo", "san-francisco"): 110,
    ("manila", "san-francisco"): 645,
    ("sydney", "los-angeles"): 1150,
}
"""How far down its edge of the map each end of a Pacific link leaves."""


def _direction(city: str) -> int:
    return 1 if CITY_AT[city][0] > WIDTH / 2 else -1


def _edge(city: str, bound_for: str) -> Point:
    return WIDTH - 2 if _direction(city) > 0 else 2, CROSSINGS[city, bound_for]


def far_end(city: str, bound_for: str) -> Point:
    """Return where a link's line ends: at the other city, or at the signpost to it."""
    if (city, bound_for) not in CROSSINGS:
        return CITY_AT[bound_for]
    x, y = _edge(city, bound_for)
    return x - _direction(city) * 40, y


SIGNPOSTS: list[Placed] = [
    (signpost(CITIES[bound_for].name, _direction(city)), *_edge(city, bound_for)) for city, bound_for in CROSSINGS
]


@cache
def base_map() -> BaseMap:
    return world(LINKS, PAWN.values())


def world(printed: Iterable[tuple[str, str]], colours: Iterable[Colour]) -> BaseMap:
    """Build the world map with these links, and room in its palette for these colours."""
    roads = [(CITY_AT[one], CITY_AT[other]) for one, other in printed if (one, other) not in PACIFIC_LINKS]
    crossings = [(CITY_AT[city], far_end(city, bound_for)) for city, bound_for in CROSSINGS]
    links = [*(Stroke(ends, ROAD, 4.5) for ends in roads), *(Stroke(ends, WATER, 6) for ends in crossings)]
    land = land_and_sea(__package__, SIZE, {"land": LAND, "lakes": SHALLOWS}, shallows=16)
    backdrop = Backdrop(SIZE, (*land, *links), PAPER, palette_with(*colours))
    crowding = map_crowding(SIZE, CITY_AT.values(), roads + crossings)
    crowding.claim(HEADING, SOLID)
    for city, bound_for in CROSSINGS:
        crowding.claim(centred(_edge(city, bound_for), 2 * sign_width(CITIES[bound_for].name), 36), SOLID)
    labels = {city.id: label(city.name) for city in CITIES.values()}
    sides = {city.id: city.label for city in CITIES.values()}
    return BaseMap(backdrop, CITY_AT, labels, place_names(crowding, CITY_AT, labels, sides), crowding)
