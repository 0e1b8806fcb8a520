"""Tiles, and what one must keep of another to replace it. What is printed on a hex is a tile too."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cache, cached_property
from typing import Any, NamedTuple

from games.rail.hexes import EDGES

# Bits, so that two gauges meet if they share one.
BROAD, METRE, DUAL = 1, 2, 3
GAUGES = {BROAD: "broad", METRE: "metre", DUAL: "dual"}

# An end of a path is an edge (0 to 5), the junction in the middle of a tile, or a stop.
JUNCTION = 6
FIRST_STOP = 10

EMPTY = "empty"
COLOURS = (EMPTY, "yellow", "green", "brown", "grey")
"""In the order that they replace each other."""


class Stop(NamedTuple):
    """A place on a tile where trains earn revenue."""

    number: int
    kind: str
    """A city, town, port or offboard."""
    value: int
    slots: int = 0
    group: str = ""
    """A route visits at most one stop of a group."""
    by_phase: tuple[tuple[int, int], ...] = ()
    """If its value changes, each phase in which a new value begins, and that value. The first is `value`."""
    diesel_value: int = 0
    """What a diesel earns here in any phase, if that differs from other trains."""

    def value_in(self, phase: int) -> int:
        return next((value for first, value in reversed(self.by_phase) if first <= phase), self.value)

    @property
    def ends_routes(self) -> bool:
        return self.kind in ("port", "offboard")


class Path(NamedTuple):
    """One piece of track on a tile, between two ends."""

    edge: int
    """The lower end: an edge, except between two stops."""
    to: int
    gauge: int


@dataclass(frozen=True, eq=False)
class Tile:
    """A tile in one rotation. There is one object for each, so they compare and hash quickly."""

    name: str
    colour: str
    label: str
    stops: Mapping[int, Stop]
    paths: tuple[Path, ...]
    rotation: int = 0
    terrain: tuple[str, ...] = ()
    """Any of "mountain" and "water". A tile can have a cost with no terrain."""
    terrain_cost: int = 0
    """What it costs to cover this tile with another."""

    @cached_property
    def exits(self) -> frozenset[int]:
        return frozenset(end for path in self.paths for end in path[:2] if end < JUNCTION)

    @cached_property
    def links(self) -> dict[int, list[tuple[int, int]]]:
        """From each end, the other ends of its paths and their gauges."""
        links: dict[int, list[tuple[int, int]]] = {}
        for one, other, gauge in self.paths:
            links.setdefault(one, []).append((other, gauge))
            links.setdefault(other, []).append((one, gauge))
        return links

    @cached_property
    def cities(self) -> tuple[Stop, ...]:
        return tuple(stop for stop in self.stops.values() if stop.kind == "city")

    @cached_property
    def towns(self) -> int:
        return sum(stop.kind == "town" for stop in self.stops.values())

    @cached_property
    def shape(self) -> frozenset[object]:
        """A value that is equal for two rotations that a player could not tell apart."""
        plain = (path for path in self.paths if path.to < FIRST_STOP)
        at_stops = (
            frozenset((min(end, FIRST_STOP), gauge) for end, gauge in self.links.get(FIRST_STOP + number, ()))
            for number in self.stops
        )
        return frozenset((*plain, *at_stops))

    def exits_of(self, stop: int) -> frozenset[int]:
        return frozenset(end for end, _ in self.links.get(FIRST_STOP + stop, ()) if end < JUNCTION)


@cache
def rotations(tile: Tile) -> tuple[Tile, ...]:
    """Return an unturned tile in all six rotations, clockwise."""

    def turned(path: Path, by: int) -> Path:
        one, other = sorted((end + by) % 6 if end < JUNCTION else end for end in path[:2])
        return Path(one, other, path.gauge)

    return tile, *(replace(tile, paths=tuple(turned(path, by) for path in tile.paths), rotation=by) for by in EDGES[1:])


def next_colour(tile: Tile) -> str | None:
    """Return the colour of the tiles that replace this one, or None if its colour is never replaced."""
    return COLOURS[COLOURS.index(tile.colour) + 1] if tile.colour in COLOURS[:-1] else None


def stop_after(old: Tile, number: int, new: Tile) -> int | None:
    """Return which stop of the new tile takes over from one of the old."""
    if not old.paths and number in new.stops:
        return number
    return next((stop for stop in new.stops if old.exits_of(number) <= new.exits_of(stop)), None)


@cache
def added_track(old: Tile, new: Tile) -> tuple[Path, ...] | None:
    """The paths that `new` adds or makes dual, or None if it loses any of the old or joins stops that stay apart."""
    if len(new.stops) == len(old.stops) > len({stop_after(old, stop, new) for stop in old.stops}):
        return None

    def has(one: int, other: int, gauge: int) -> bool:
        return any(end == other and laid & gauge == gauge for end, laid in new.links.get(one, ()))

    kept = set()
    for one, other, gauge in old.paths:
        if other >= FIRST_STOP:
            if (stop := stop_after(old, other - FIRST_STOP, new)) is None:
                return None
            other = FIRST_STOP + stop
        if not has(one, other, gauge) and not (has(one, JUNCTION, gauge) and has(other, JUNCTION, gauge)):
            return None
        kept.add(Path(one, other, gauge))
    return tuple(path for path in new.paths if path not in kept)


def read_tile(name: str, stored: Mapping[str, Any]) -> Tile:
    """Build a tile from its JSON.

    Track is written by gauge, as in {"broad": "e0-s0 e3-s0"}: edges, stops and a "hub". Terrain is its kinds and
    then its cost, as in ["water", 80].
    """

    def end(text: str) -> int:
        return JUNCTION if text == "hub" else int(text[1:]) + FIRST_STOP * (text[0] == "s")

    paths = (
        Path(min(ends), max(ends), gauge)
        for gauge, word in GAUGES.items()
        for path in stored.get("track", {}).get(word, "").split()
        for ends in [list(map(end, path.split("-")))]
    )
    stops = {stop["number"]: _read_stop(stop) for stop in stored.get("stops", ())}
    *terrain, cost = stored.get("terrain", (0,))
    colour, label = stored.get("colour", EMPTY), stored.get("label", "")
    return Tile(name, colour, label, stops, tuple(paths), terrain=tuple(terrain), terrain_cost=cost)


def _read_stop(stored: Mapping[str, Any]) -> Stop:
    by_phase = tuple((int(phase), value) for phase, value in stored.get("by_phase", {}).items())
    return Stop(**{**stored, "by_phase": by_phase})
