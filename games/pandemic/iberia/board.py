"""The map of Iberia: cities, ports, links and regions."""

import json
from dataclasses import dataclass
from importlib.resources import files
from itertools import combinations

from games.pandemic import board

RAILROADS = 20
PURIFICATION_TOKENS = 14
DISEASES = {"blue": "Cholera", "red": "Typhus", "black": "Malaria", "yellow": "Yellow Fever"}

Link = tuple[str, str]


@dataclass(frozen=True)
class City(board.City):
    """A city on the map of Iberia."""

    founded: int
    port: bool
    lat: float
    lon: float

    @property
    def year_founded(self) -> str:
        return f"{-self.founded} BC" if self.founded < 0 else f"AD {self.founded}"


@dataclass(frozen=True)
class Region:
    """An area enclosed by links, where purification tokens go."""

    id: str
    """The number on the picture."""
    cities: tuple[str, ...]
    """Clockwise round its border."""
    x: float
    y: float


def link(one: str, other: str) -> Link:
    return (one, other) if one < other else (other, one)


_DATA = json.loads(files(__package__).joinpath("board.json").read_text(encoding="utf-8"))

CITIES = {
    city["id"]: City(**{**city, "aliases": tuple(city["aliases"])})
    for city in sorted(_DATA["cities"], key=lambda city: city["id"])
}
SOLID_LINKS = frozenset(link(*ends) for ends in _DATA["solid"])
DASHED_LINKS = frozenset(link(*ends) for ends in _DATA["dashed"])
LINKED = board.neighbours(SOLID_LINKS | DASHED_LINKS)
REGIONS = {region["id"]: Region(**{**region, "cities": tuple(region["cities"])}) for region in _DATA["regions"]}
BORDERING = {city: [region.id for region in REGIONS.values() if city in region.cities] for city in CITIES}


def _three_corners(region: Region) -> tuple[str, ...]:
    return next(
        corners
        for corners in combinations(region.cities, 3)
        if sum(set(corners) <= set(other.cities) for other in REGIONS.values()) == 1
    )


_REGION_NAMES = {
    region.id: "–".join(CITIES[city].name for city in _three_corners(region)) for region in REGIONS.values()
}


def region_name(region: str) -> str:
    """Return a region's number, with three cities that no other region has on its border."""
    return f"{region} ({_REGION_NAMES[region]})"


def link_name(one: str, other: str) -> str:
    return f"{CITIES[one].name}–{CITIES[other].name}"
