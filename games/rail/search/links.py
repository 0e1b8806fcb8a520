"""How one kind of train gets from each waypoint to the next.

Waypoints are the nodes that matter to its revenue or range. There may be thousands of ways between two of them,
through junctions and unpaid towns, so a link finds one only when asked and remembers what it has learnt.
"""

from bisect import insort
from dataclasses import dataclass, field

from games.rail.routes import Runner
from games.rail.search.budget import Budget
from games.rail.search.layout import Layout, Node, Stretch, bits

Trail = dict[Node, tuple[int, Stretch] | None]
"""How each node was reached: what the last stretch takes, and the stretch."""


@dataclass(slots=True)
class Link:
    """The connection between two neighbouring waypoints, with what is known so far of the ways along it."""

    start: Node
    end: Node
    length: int
    """What it uses of the train's range."""
    ways: list[int] = field(default_factory=list)
    """What each known way takes, least first: its track, and its unpaid towns, which a route may pass only once."""
    cuts: list[int] = field(default_factory=list)
    """Known sets of track and towns that together close every way, least first."""


class Links:
    """All the links for one kind of train."""

    def __init__(self, layout: Layout, train: Runner, budget: Budget) -> None:
        self._budget = budget
        kinds = [place and layout.network.stop(place).kind for place in layout.places]
        self.pays = [bool(kind) and (train.towns_pay or kind != "town") for kind in kinds]
        self.counts = [int(kind is not None and train.counts(kind)) for kind in kinds]
        self._is_waypoint = [pays or train.counts_hexes for pays in self.pays]
        self.unpaid_towns = {node for node, kind in enumerate(kinds) if kind and not self._is_waypoint[node]}
        self.exits: list[list[tuple[Node, int, Stretch]]] = [[] for _ in kinds]
        self._entries: list[list[tuple[Node, int]]] = [[] for _ in kinds]
        for stretch in layout.stretches[train.gauge]:
            takes = layout.track_of[stretch.sides]
            if not self._is_waypoint[stretch.start]:
                takes |= layout.passages[stretch.start]  # The driver sees to those of waypoints.
            if stretch.end in self.unpaid_towns:
                takes |= 1 << layout.track_bits + stretch.end
            self.exits[stretch.start].append((stretch.end, takes, stretch))
            self._entries[stretch.end].append((stretch.start, takes))
        self.stretches: dict[tuple[Node, int], tuple[Stretch, ...]] = {}
        """The stretches of each known way, by where it starts and what it takes."""
        self.leaving = [
            self._one_stretch_each(node) if train.counts_hexes else self._to_each_waypoint(node)
            for node in range(len(kinds))
        ]

    def _one_stretch_each(self, start: Node) -> list[Link]:
        """Make a link of each stretch from a node, for a train that counts hexes and so cares which way it goes."""
        self.stretches |= {(start, takes): (stretch,) for _, takes, stretch in self.exits[start]}
        return [
            Link(start, end, len(stretch.hexes) - 1, [takes], list(bits(takes)))
            for end, takes, stretch in self.exits[start]
        ]

    def _to_each_waypoint(self, start: Node) -> list[Link]:
        reached = self.spread(start) if self._is_waypoint[start] else {}
        return [Link(start, end, self.counts[end]) for end in reached if self._is_waypoint[end] and end != start]

    def spread(self, start: Node, closed: int = 0, goal: Node | None = None) -> Trail:
        """Search breadth first from a node, as far as the next waypoints."""
        trail: Trail = {start: None}
        queue = [start]
        for node in queue:
            for end, takes, stretch in self.exits[node]:
                if end not in trail and not takes & closed:
                    trail[end] = takes, stretch
                    if not self._is_waypoint[end]:
                        queue.append(end)
            if goal in trail:
                break
        self._budget.spend(2 + len(queue) // 2)
        return trail

    def way(self, link: Link, closed: int) -> tuple[int, int]:
        """A way that takes nothing closed, and 0. Failing that, 0 and a cut within what is closed."""
        for cut in link.cuts:
            if cut & closed == cut:
                return 0, cut
        for way in link.ways:
            if not way & closed:
                return way, 0
        trail = self.spread(link.start, closed, link.end)
        if link.end in trail:
            return self._way_along(link, closed, trail)
        insort(link.cuts, cut := self._cut(link, closed, trail), key=int.bit_count)
        return 0, cut

    def _way_along(self, link: Link, closed: int, trail: Trail) -> tuple[int, int]:
        node, way, passed = link.end, 0, dict[int, Stretch]()
        while step := trail[node]:
            takes, stretch = step
            if takes & way:
                return self._way_without_one(link, closed, takes, next(other for other in passed if other & takes))
            node, way, passed[takes] = stretch.start, way | takes, stretch
        self.stretches[link.start, way] = tuple(reversed(passed.values()))
        insort(link.ways, way, key=int.bit_count)
        return way, 0

    def _way_without_one(self, link: Link, closed: int, *overlapping: int) -> tuple[int, int]:
        """Find a way that avoids one of two overlapping stretches. Using both would mean reversing at points."""
        cuts = 0
        for takes in overlapping:
            way, cut = self.way(link, closed | takes & -takes)
            if way:
                return way, 0
            cuts |= cut
        return 0, cuts & closed

    def _cut(self, link: Link, closed: int, trail: Trail) -> int:
        """Return closed track that blocks every way.

        Searching back from the goal leaves out what blocks only others.
        """
        cut, queue, seen = 0, [link.end], {link.end}
        for node in queue:
            for before, takes in self._entries[node]:
                if self._is_waypoint[before] and before != link.start:
                    continue
                if before in trail:
                    # Towns have the highest bits, and one town says more than one of the stretches into it.
                    cut |= 1 << (takes & closed).bit_length() - 1
                elif before not in seen:
                    seen.add(before)
                    queue.append(before)
        self._budget.spend(1 + len(queue) // 2)
        return cut
