"""The track that a company can reach, as a graph. Its nodes are the stops and the junctions.

The legs between stops multiply through a cluster of junctions, but the stretches between nodes do not.
"""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from games.rail.hexes import Hex, Place, opposite
from games.rail.network import Leg, Network
from games.rail.routes import Route
from games.rail.tiles import FIRST_STOP, JUNCTION

Node = int


class Stretch(NamedTuple):
    """Track from one node to the next."""

    start: Node
    end: Node
    hexes: tuple[Hex, ...]
    sides: int
    """The hex sides that it uses, as in `Leg.track`."""

    def backwards(self) -> "Stretch":
        return Stretch(self.end, self.start, self.hexes[::-1], self.sides)


def bits(mask: int) -> Iterator[int]:
    while mask:
        yield (lowest := mask & -mask)
        mask ^= lowest


class Layout:
    """The graph of one company's track, with its nodes and pieces of track numbered for use in bit masks."""

    def __init__(self, network: Network, gauges: Iterable[int]) -> None:
        self.network = network
        self._nodes: dict[tuple[Hex, int], Node] = {}
        self.stretches = {gauge: self._explore(gauge) for gauge in gauges}
        self.places: list[Place | None] = [
            None if end == JUNCTION else (hex, end - FIRST_STOP) for hex, end in self._nodes
        ]
        """Each node's place, or None for a junction."""
        self.stations = [node for node, place in enumerate(self.places) if place in network.stations]
        self.track_of, self.track_bits = self._number_the_track()
        self.passages = [0] * len(self.places)
        """Only one route can pass through a node with three exits, so the way through counts as a piece of track."""
        for node in self._with_three_exits():
            self.passages[node] = 1 << self.track_bits
            self.track_bits += 1

    def _node(self, spot: tuple[Hex, int]) -> Node:
        return self._nodes.setdefault(spot, len(self._nodes))

    def _explore(self, gauge: int) -> list[Stretch]:
        spots = [(hex, FIRST_STOP + stop) for hex, stop in sorted(self.network.stations)]
        seen, stretches = set(spots), []
        for hex, at in spots:
            start = self._node((hex, at))
            if at != JUNCTION and not self.network.lets_through((hex, at - FIRST_STOP)):
                continue
            for spot, hexes, sides in self._onward((hex,), at, 0, gauge):
                if spot != (hex, at):
                    stretches.append(Stretch(start, self._node(spot), hexes, sides))
                if spot not in seen:
                    seen.add(spot)
                    spots.append(spot)
        return stretches

    def _onward(
        self, hexes: tuple[Hex, ...], at: int, sides: int, gauge: int
    ) -> Iterator[tuple[tuple[Hex, int], tuple[Hex, ...], int]]:
        hex, board = hexes[-1], self.network.board
        for end, laid in self.network.tiles[hex].links.get(at, ()):
            if not laid & gauge:
                continue
            if end >= JUNCTION:
                yield (hex, end), hexes, sides or board.track_bits[hex][JUNCTION]
            elif not sides & (side := board.track_bits[hex][end]) and (beyond := board.beyond[hex][end]):
                yield from self._onward((*hexes, beyond), opposite(end), sides | side, gauge)

    def _number_the_track(self) -> tuple[dict[int, int], int]:
        """Short masks for `Stretch.sides`. A stretch's lowest bit is its own, and it shares others at points."""
        distinct = dict.fromkeys(stretch.sides for stretches in self.stretches.values() for stretch in stretches)
        track = {sides: 1 << number for number, sides in enumerate(distinct)}
        seen = shared = 0
        for sides in distinct:
            shared |= seen & sides
            seen |= sides
        for number, side in enumerate(bits(shared), len(distinct)):
            for sides in distinct:
                if sides & side:
                    track[sides] |= 1 << number
        return track, len(distinct) + shared.bit_count()

    def _with_three_exits(self) -> list[Node]:
        """List the nodes with three exits. Stretches that leave for the same hex share track, and count as one."""
        exits: list[set[tuple[Hex, ...]]] = [set() for _ in self.places]
        for stretches in self.stretches.values():
            for start, end, hexes, _ in stretches:
                exits[start].add(hexes[1:2])
                exits[end].add(hexes[-2:-1])
        return [node for node, towards in enumerate(exits) if len(towards) == 3]

    def route_along(self, stretches: tuple[Stretch, ...]) -> Route:
        start = self.places[stretches[0].start]
        assert start
        route, hexes, sides = Route(start), [start[0]], 0
        for stretch in stretches:
            hexes += stretch.hexes[1:]
            sides |= stretch.sides
            if place := self.places[stretch.end]:
                route, hexes, sides = route.then(Leg(place, tuple(hexes), sides)), [place[0]], 0
        return route
