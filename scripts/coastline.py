"""Rebuild the land.json of both Pandemic maps from Natural Earth's public-domain outlines.

    npm pack world-atlas && tar xzf world-atlas-*.tgz
    .venv/bin/python scripts/coastline.py package

A board spreads its cities out, so the outlines are bent until each city's true place meets its place on the board.
"""

import json
import sys
from collections.abc import Callable, Iterable
from math import dist, exp, log
from pathlib import Path
from statistics import linear_regression
from typing import Any

from games.pandemic.classic.board import CITIES as WORLD_CITIES
from games.pandemic.iberia.board import CITIES

Point = tuple[float, float]
Land = dict[str, list[list[Point]]]
COUNTRIES = {"Spain", "Portugal", "France", "Andorra", "Gibraltar", "Morocco", "Algeria"}
IN_PLAY = {"Spain", "Portugal", "Andorra", "Gibraltar"}
FINEST = 0.0022  # of the board's width

ACROSS = linear_regression([city.lon for city in CITIES.values()], [city.x for city in CITIES.values()])
DOWN = linear_regression([city.lat for city in CITIES.values()], [city.y for city in CITIES.values()])
PORTS = [city for city in CITIES.values() if city.port or city.id in ("andorra", "bilbao", "girona")]

# Longitude and latitude, then a place on the board. They hold the coasts in shape where there is no city to.
CAPES = [
    ((-124, 49), (0.075, 0.14)),
    ((-150, 61), (-0.04, 0.02)),
    ((-95, 60), (0.155, 0.04)),
    ((-53, 47), (0.305, 0.14)),
    ((-44, 60), (0.29, -0.02)),
    ((-19, 65), (0.335, -0.06)),
    ((-5, 58), (0.348, 0.05)),
    ((-9, 43), (0.335, 0.29)),
    ((-17, 15), (0.335, 0.55)),
    ((-35, -7), (0.325, 0.69)),
    ((-69, -55), (0.18, 1.08)),
    ((20, -35), (0.475, 0.96)),
    ((51, 12), (0.595, 0.64)),
    ((47, -20), (0.575, 0.845)),
    ((16, 38), (0.487, 0.35)),
    ((90, 60), (0.72, 0.07)),
    ((142, 46), (0.96, 0.13)),
    ((137, 37), (0.925, 0.25)),
    ((131, 31), (0.94, 0.385)),
    ((115, -34), (0.78, 0.93)),
    ((142, -11), (0.89, 0.79)),
]
STIFFNESS = 0.5  # at 0 every pin is met exactly, and the coasts between close ones buckle


def flat(lon: float, lat: float) -> Point:
    """Project a place onto Iberia's board, without bending."""
    return ACROSS.slope * lon + ACROSS.intercept, DOWN.slope * lat + DOWN.intercept


def bent(lon: float, lat: float) -> Point:
    """Project a place onto Iberia's board, shifted as the cities near it are."""
    x, y = here = flat(lon, lat)
    pulls = [(exp(-((dist(here, flat(city.lon, city.lat)) / 0.06) ** 2)), city) for city in PORTS]
    total = sum(pull for pull, _ in pulls) + 0.02
    return (
        x + sum(pull * (city.x - flat(city.lon, city.lat)[0]) for pull, city in pulls) / total,
        y + sum(pull * (city.y - flat(city.lon, city.lat)[1]) for pull, city in pulls) / total,
    )


def _solved(rows: list[list[float]]) -> list[list[float]]:
    """Gauss-Jordan elimination. Each row ends with its right-hand sides."""
    for column in range(len(rows)):
        pivot = max(range(column, len(rows)), key=lambda row: abs(rows[row][column]))
        rows[column], rows[pivot] = rows[pivot], rows[column]
        unit = [value / rows[column][column] for value in rows[column]]
        rows = [[value - row[column] * step for value, step in zip(row, unit, strict=True)] for row in rows]
        rows[column] = unit
    return [row[len(rows) :] for row in rows]


def spline(pins: list[tuple[Point, Point]]) -> Callable[[float, float], Point]:
    """The thin-plate spline: the smoothest bending that takes each pin's first point close to its second."""

    def terms(point: Point) -> list[float]:
        gaps = (dist(point, source) for source, _ in pins)
        return [*(gap * gap * log(gap) if gap else 0 for gap in gaps), 1, *point]

    rows = [[*terms(source), *target] for source, target in pins]
    for index, row in enumerate(rows):
        row[index] += STIFFNESS
    rows += [[*(row[len(pins) + term] for row in rows), 0, 0, 0, 0, 0] for term in range(3)]
    weights = _solved(rows)

    def bend(lon: float, lat: float) -> Point:
        pulls = list(zip(terms((lon, lat)), weights, strict=True))
        return sum(term * x for term, (x, _) in pulls), sum(term * y for term, (_, y) in pulls)

    return bend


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


def unbroken(points: list[Point]) -> list[Point]:
    """Keep a coast that crosses the date line, as Siberia's does, on one side of the map."""
    lons = [lon for lon, _ in points]
    return [(lon + 360 * (lon < -150), lat) for lon, lat in points] if max(lons) - min(lons) > 300 else points


def outline(points: Iterable[Point]) -> list[Point]:
    kept: list[Point] = []
    for point in points:
        x, y = (round(min(max(value, -0.02), 1.02), 4) for value in point)
        if not kept or dist((x, y), kept[-1]) > FINEST:
            kept.append((x, y))
    return kept if sum(0 < x < 1 and 0 < y < 1 for x, y in kept) > 5 else []


def iberia(atlas: dict[str, Any]) -> Land:
    land: Land = {"abroad": [], "iberia": []}
    for country in atlas["objects"]["countries"]["geometries"]:
        if (name := country["properties"]["name"]) in COUNTRIES:
            for polygon in country["arcs"] if country["type"] == "MultiPolygon" else [country["arcs"]]:
                if points := outline(bent(*point) for point in ring_points(atlas, polygon[0])):
                    land["iberia" if name in IN_PLAY else "abroad"].append(points)
    return land


def world(atlas: dict[str, Any]) -> Land:
    bend = spline([*(((city.lon, city.lat), (city.x, city.y)) for city in WORLD_CITIES.values()), *CAPES])
    land: Land = {"land": [], "lakes": []}
    for polygon in atlas["objects"]["land"]["geometries"][0]["arcs"]:
        for index, ring in enumerate(polygon):
            true = unbroken(ring_points(atlas, ring))
            if max(lat for _, lat in true) > -55 and (points := outline(bend(*point) for point in true)):
                land["lakes" if index else "land"].append(points)
    return land


def main() -> None:
    for package, source, make in (("iberia", "countries-10m.json", iberia), ("classic", "land-50m.json", world)):
        land = make(json.loads((Path(sys.argv[1]) / source).read_text(encoding="utf-8")))
        target = Path(__file__).parent.parent / "renderer/pandemic" / package / "land.json"
        target.write_text(json.dumps({"source": "Natural Earth, public domain", **land}, separators=(",", ":")) + "\n")


if __name__ == "__main__":
    main()
