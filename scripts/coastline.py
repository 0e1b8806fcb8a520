"""Rebuild renderer/iberia/land.json from Natural Earth's public-domain outlines.

    npm pack world-atlas && tar xzf world-atlas-*.tgz
    .venv/bin/python scripts/coastline.py package/countries-10m.json

The board spreads its cities out, so the outlines are bent until each city's true place meets its place on the board.
"""

import json
import sys
from math import dist, exp
from pathlib import Path
from statistics import linear_regression
from typing import Any

from games.pandemic.iberia.board import CITIES

Point = tuple[float, float]
COUNTRIES = {"Spain", "Portugal", "France", "Andorra", "Gibraltar", "Morocco", "Algeria"}
IN_PLAY = {"Spain", "Portugal", "Andorra", "Gibraltar"}
FINEST = 0.0022  # of the board's width

ACROSS = linear_regression([city.lon for city in CITIES.values()], [city.x for city in CITIES.values()])
DOWN = linear_regression([city.lat for city in CITIES.values()], [city.y for city in CITIES.values()])
PORTS = [city for city in CITIES.values() if city.port or city.id in ("andorra", "bilbao", "girona")]


def flat(lon: float, lat: float) -> Point:
    return ACROSS.slope * lon + ACROSS.intercept, DOWN.slope * lat + DOWN.intercept


def bent(lon: float, lat: float) -> Point:
    x, y = here = flat(lon, lat)
    pulls = [(exp(-((dist(here, flat(city.lon, city.lat)) / 0.06) ** 2)), city) for city in PORTS]
    total = sum(pull for pull, _ in pulls) + 0.02
    return (
        x + sum(pull * (city.x - flat(city.lon, city.lat)[0]) for pull, city in pulls) / total,
        y + sum(pull * (city.y - flat(city.lon, city.lat)[1]) for pull, city in pulls) / total,
    )


def ring_points(atlas: dict[str, Any], ring: list[int]) -> list[Point]:
    """Undo TopoJSON's shared, delta-coded arcs."""
    (wide, high), (west, south) = atlas["transform"]["scale"], atlas["transform"]["translate"]
    points: list[Point] = []
    for index in ring:
        x = y = 0
        arc = []
        for across, up in atlas["arcs"][index if index >= 0 else ~index]:
            x, y = x + across, y + up
            arc.append((x * wide + west, y * high + south))
        points += arc if index >= 0 else arc[::-1]
    return points


def outline(points: list[Point]) -> list[Point]:
    kept: list[Point] = []
    for point in points:
        x, y = (round(min(max(value, -0.02), 1.02), 4) for value in bent(*point))
        if not kept or dist((x, y), kept[-1]) > FINEST:
            kept.append((x, y))
    return kept if sum(0 < x < 1 and 0 < y < 1 for x, y in kept) > 5 else []


def main() -> None:
    atlas = json.loads(Path(sys.argv[1]).read_text(encoding="utf-8"))
    land: dict[str, list[list[Point]]] = {"abroad": [], "iberia": []}
    for country in atlas["objects"]["countries"]["geometries"]:
        if (name := country["properties"]["name"]) in COUNTRIES:
            for polygon in country["arcs"] if country["type"] == "MultiPolygon" else [country["arcs"]]:
                if points := outline(ring_points(atlas, polygon[0])):
                    land["iberia" if name in IN_PLAY else "abroad"].append(points)
    target = Path(__file__).parent.parent / "renderer" / "iberia" / "land.json"
    target.write_text(json.dumps({"source": "Natural Earth, public domain", **land}, separators=(",", ":")) + "\n")


if __name__ == "__main__":
    main()
