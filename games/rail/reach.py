"""How far a company can trace track, which decides where it may build."""

from collections.abc import Iterable
from dataclasses import dataclass, field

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


def trace(network: Network, starts: Iterable[Start]) -> Reach:
    """Follow the track from some starts. Each gauge is traced by itself, so gauge can change only at a start."""
    reach, starts = Reach(), list(starts)
    for gauge in (BROAD, METRE):
        # Leaving points by their stem and coming back would use that side twice, so the way in is traced without it.
        for stem in _trace(network, starts, gauge, reach, None):
            _trace(network, starts, gauge, reach, stem)
    return reach


def _trace(network: Network, starts: list[Start], gauge: int, reach: Reach, closed: Start | None) -> list[Start]:
    """Add to `reach`, and return the stems by which it left any points."""
    tiles, stems = network.tiles, []
    seen = set(starts)
    waiting: list[tuple[Hex, int, int | None]] = [(hex, end, None) for hex, end in starts]
    reach.stops.update((hex, end - FIRST_STOP) for hex, end in starts if end >= FIRST_STOP)
    while waiting:
        hex, at, came_from = waiting.pop()
        links = tiles[hex].links
        for end, laid in links.get(at, ()):
            if end == came_from or not laid & gauge:
                continue
            reach.hexes.add(hex)
            if end >= JUNCTION:
                if (hex, end) not in seen:
                    seen.add((hex, end))
                    if end >= FIRST_STOP:
                        reach.stops.add((hex, end - FIRST_STOP))
                    if end == JUNCTION or network.lets_through((hex, end - FIRST_STOP)):
                        waiting.append((hex, end, at))
                continue
            beyond, edge = network.board.beyond[hex][end], opposite(end)
            if not beyond or (hex, end) == closed:
                continue
            if len(links[end]) > 1:
                stems.append((hex, end))
            arrivals = reach.arrivals.setdefault(beyond, {})
            arrivals[edge] = arrivals.get(edge, 0) | gauge
            if (beyond, edge) not in seen:
                seen.add((beyond, edge))
                waiting.append((beyond, edge, None))
    return stems
