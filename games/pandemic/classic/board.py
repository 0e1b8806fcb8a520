"""The world map."""

import json
from dataclasses import dataclass
from importlib.resources import files

from games.pandemic import board

STATIONS = 6
HOME = "atlanta"


@dataclass(frozen=True)
class City(board.City):
    """A city on the world map."""

    population: int
    lat: float
    lon: float
    label: str
    """The side where its name fits."""


_DATA = json.loads(files(__package__).joinpath("board.json").read_text(encoding="utf-8"))

CITIES = {
    city["id"]: City(**{**city, "aliases": tuple(city["aliases"])})
    for city in sorted(_DATA["cities"], key=lambda city: city["id"])
}
PACIFIC_LINKS = [(one, other) for one, other in _DATA["across_the_pacific"]]
"""They leave one edge of the map and come back at the other."""
LINKS = [*((one, other) for one, other in _DATA["links"]), *PACIFIC_LINKS]
LINKED = board.neighbours(LINKS)
