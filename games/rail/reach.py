"""How far a company can trace track, which decides where it may build."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cache

from games.rail.hexes import Hex, Place, opposite
from games.rail.network import Network
from games.rail.tiles import BROAD, FIRST_STOP, JUNCTION, METRE, Tile

Start = tuple[Hex, int]
"""A hex and an end of a path in it."""


@dataclass
class Reach:
    """The stops, hexes and track ends that a company or private can trace to."""

    stops: set[Place] = field(default_factory=set)
    hexes: set[Hex] = field(default_factory=set)
    """Those where it runs on some track."""
    arrivals: dict[Hex, dict[int, int]] = field(default_factory=dict)
    """The edges by which track comes to each hex and its gauges, whether or not any track meets it there."""

    def ends_on(self, hex: Hex, tile: Tile) -> set[tuple[int, int]]:
        """The ends of paths that it would come to on this tile if it were laid, each with the gauge."""
        found = set()
        waiting = [
            (edge, gauge)
            for edge, gauges in self.arrivals.get(hex, {}).items()
            for gauge in (BROAD, METRE)
            if gauges & gauge
        ]
        while waiting:
            at, gauge = waiting.pop()
            for end, laid in tile.links.get(at, ()):
                if laid & gauge and (end, gauge) not in found:
                    found |= {(at, gauge), (end, gauge)}
                    if end >= JUNCTION:
                        waiting.append((end, gauge))
        return found


def trace(network: Network, starts: Iterable[Start], closed: int = 0) -> Reach:
    """Follow the track from some starts, keeping off the hex sides whose bits are in `closed`.

    Each gauge is traced by itself, so gauge can change only at a start.
    """
    reach, starts = Reach(), list(starts)
    reach.stops.update((hex, end - FIRST_STOP) for hex, end in starts if end >= FIRST_STOP)
    for gauge in (BROAD, METRE) if network.board.has_gauges else (BROAD,):
        _trace(network, starts, gauge, closed, reach)
    return reach


@cache
def _across(tile: Tile, start: int, gauge: int, blocked: tuple[int, ...]) -> tuple[list[int], list[int]]:
    """Return the edges by which a train can leave a tile from one end of a path, and the stops on the way."""
    edges, stops, inside = [], [], [start]
    for at in inside:
        for end, laid in tile.links.get(at, ()):
            if not laid & gauge or end in inside:
                continue
            if end < JUNCTION:
                edges.append(end)
                continue
            if stop := tile.stops.get(end - FIRST_STOP):
                stops.append(stop.number)
            if not stop or not (stop.ends_routes or stop.number in blocked):
                inside.append(end)
    return edges, stops


def _trace(network: Network, starts: list[Start], gauge: int, closed: int, reach: Reach) -> None:
    """Add to `reach` all that a train could come to without crossing any hex side twice.

    A plain flood would run out through a fork's stem, round a loop, back in and up the other branch. So this is
    Edmonds' blossom search, in which the two faces of a side are a matched pair. The sides crossed form a tree. When
    two of its branches meet head on they make a loop, whose sides can then be crossed the other way too.
    """
    tiles, beyond, bits = network.tiles, network.board.beyond, network.board.track_bits
    blocked: dict[Hex, tuple[int, ...]] = {}
    for hex, stop in network.blocked:
        blocked[hex] = (*blocked.get(hex, ()), stop)

    # Sides are numbered as they are first crossed. Number 0 stands for all the starts.
    numbers: dict[int, int] = {}
    left_from: list[Start] = [("", 0)]
    parents, loop_bases = [0], [0]

    def base(side: int) -> int:
        while loop_bases[side] != side:
            side = loop_bases[side]
        return side

    waiting = [(hex, end, 0) for hex, end in starts]
    for hex, at, side in waiting:
        if side:
            arrivals = reach.arrivals.setdefault(hex, {})
            arrivals[at] = arrivals.get(at, 0) | gauge
        edges, stops = _across(tiles[hex], at, gauge, blocked.get(hex, ()))
        if edges or stops:
            reach.hexes.add(hex)
        for stop in stops:
            reach.stops.add((hex, stop))
        for edge in edges:
            if (bit := bits[hex][edge]) & closed or not (next_hex := beyond[hex][edge]):
                continue
            if not (met := numbers.get(bit, 0)):
                numbers[bit] = new = len(parents)
                left_from.append((hex, edge))
                parents.append(side)
                loop_bases.append(new)
                waiting.append((next_hex, opposite(edge), new))
            elif left_from[met][0] != hex or loop_bases[met] != met:
                one, other = base(side), base(met)
                while one != other:
                    one, other = max(one, other), min(one, other)
                    waiting.append((*left_from[one], one))
                    loop_bases[one] = base(parents[one])
                    one = loop_bases[one]
