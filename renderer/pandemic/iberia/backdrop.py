"""The empty map of Iberia."""

from collections.abc import Iterable, Iterator
from functools import cache

from games.pandemic.iberia.board import CITIES, DASHED_LINKS, REGIONS, SOLID_LINKS, Link
from renderer.compose import Backdrop
from renderer.label_placement import centred
from renderer.pandemic.base_map import SOLID, BaseMap, land_and_sea, map_crowding, place_names
from renderer.pandemic.iberia.pieces import PAWN, port_label
from renderer.pandemic.pieces import ABROAD, FAINT, LAND, PAPER, ROAD, dashes, label, palette_with
from renderer.shapes import Box, Point, Shape, Stroke

SIZE = WIDTH, HEIGHT = 1500, 1200
TRACKS = (1104, 770, 1488, 1188)
CITY_AT: dict[str, Point] = {city.id: (round(city.x * WIDTH), round(city.y * HEIGHT)) for city in CITIES.values()}
REGION_AT = {region.id: (round(region.x * WIDTH), round(region.y * HEIGHT)) for region in REGIONS.values()}


def roads(links: Iterable[Link]) -> Iterator[Shape]:
    for one, other in links:
        if (one, other) in SOLID_LINKS:
            yield Stroke((CITY_AT[one], CITY_AT[other]), ROAD, 4.5)
        else:
            yield from dashes(CITY_AT[one], CITY_AT[other], ROAD, 4.5, 9)


@cache
def base_map() -> BaseMap:
    links = sorted(SOLID_LINKS | DASHED_LINKS)
    land = land_and_sea(__package__, SIZE, {"abroad": ABROAD, "iberia": LAND}, shallows=26)
    shapes = (*land, *roads(links), Box(TRACKS, PAPER, 14, FAINT))
    backdrop = Backdrop(SIZE, shapes, PAPER, palette_with(*PAWN.values()))
    crowding = map_crowding(SIZE, CITY_AT.values(), ((CITY_AT[one], CITY_AT[other]) for one, other in links))
    for at in REGION_AT.values():
        crowding.claim(centred(at, 30, 26), SOLID)
    crowding.claim(TRACKS, SOLID)
    labels = {city.id: port_label(city.name) if city.port else label(city.name) for city in CITIES.values()}
    return BaseMap(backdrop, CITY_AT, labels, place_names(crowding, CITY_AT, labels, {}), crowding)
