"""The track on the map as one company sees it, and the stretches between its stops."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from games.rail.board import Board
from games.rail.hexes import Hex, Place, opposite
from games.rail.tiles import FIRST_STOP, JUNCTION, Stop, Tile


class Leg(NamedTuple):
    """A way from one stop to the next."""

    to: Place
    hexes: tuple[Hex, ...]
    """Both ends included. A leg within one tile has one."""
    track: int
    """A bit for each piece of track that no two trains may share."""


@dataclass(frozen=True, eq=False)
class Network:
    """The map as one company's trains see it: tiles, its own stations, and the cities closed to it."""

    board: Board
    tiles: Mapping[Hex, Tile]
    """What is on every hex of the map."""
    stations: frozenset[Place]
    blocked: frozenset[Place]
    """Cities that other companies fill."""
    phase: int
    citations: Mapping[str, str]
    """The title's printed rules, by subject."""
    _legs: dict[tuple[Place, int], list[Leg]] = field(default_factory=dict)

    @property
    def names(self) -> Mapping[Hex, str]:
        return self.board.names

    def cite(self, subject: str) -> str:
        """Return where a refusal sends the player for a rule about routes."""
        return self.citations.get(subject, "rules topic: routes")

    def stop(self, place: Place) -> Stop:
        return self.tiles[place[0]].stops[place[1]]

    def value(self, place: Place, *, diesel: bool = False) -> int:
        stop = self.stop(place)
        return stop.diesel_value if diesel and stop.diesel_value else stop.value_in(self.phase)

    def lets_through(self, place: Place) -> bool:
        return place not in self.blocked and not self.stop(place).ends_routes

    def legs(self, start: Place, gauge: int) -> list[Leg]:
        """Every way from a stop to another, over track of this gauge."""
        if (legs := self._legs.get((start, gauge))) is None:
            legs = self._legs[start, gauge] = self._find_legs(start, gauge)
        return legs

    def _find_legs(self, start: Place, gauge: int) -> list[Leg]:
        tiles, track_bits, beyond, legs = self.tiles, self.board.track_bits, self.board.beyond, []

        def onward(hexes: tuple[Hex, ...], at: int, came_from: int | None, used: int) -> None:
            hex = hexes[-1]
            for end, laid in tiles[hex].links.get(at, ()):
                if end == came_from or not laid & gauge:
                    continue
                if end >= FIRST_STOP:
                    if (place := (hex, end - FIRST_STOP)) != start:
                        legs.append(Leg(place, hexes, used or track_bits[hex][JUNCTION]))
                elif end == JUNCTION:
                    onward(hexes, end, at, used)
                elif not used & (side := track_bits[hex][end]) and (next_hex := beyond[hex][end]):
                    onward((*hexes, next_hex), opposite(end), None, used | side)

        onward((start[0],), FIRST_STOP + start[1], None, 0)
        return legs
