"""The orders in which a train could visit its waypoints if track were never in the way, and what they could earn.

A route is walked from a station: out along its shorter arm, then back to the station and out along the other.
"""

from dataclasses import dataclass, field
from typing import NamedTuple

from games.rail.routes import Runner
from games.rail.search.budget import Budget
from games.rail.search.layout import Layout, Node
from games.rail.search.links import Link, Links


class Move(NamedTuple):
    """A way from one stage to the next, and the value that it adds."""

    link: Link | None
    """None to go back to the station and begin the other arm."""
    value: int
    to: "Stage"


@dataclass(slots=True, eq=False)
class Stage:
    """Part of the way through a route. Routes with the same future share one, however they came to it."""

    at: Node
    station: Node | None
    """Where the second arm will begin, until it has."""
    unvisited: int
    range_left: int
    ceiling: int
    """The rest of the route is worth no more than this. It comes down as the search learns."""
    moves: list[Move] | None = None
    failures: list[tuple[int, int]] = field(default_factory=list)
    """Sets of track and towns, each with a value that the rest of the route cannot reach without some of it."""


class Itineraries:
    """The graph of stages for one kind of train, built as the search needs it."""

    def __init__(self, layout: Layout, train: Runner, links: Links, budget: Budget) -> None:
        self._train, self._links, self._budget, self._places = train, links, budget, layout.places
        network, nodes = layout.network, range(len(layout.places))
        stops = {node: place for node, place in enumerate(layout.places) if place}
        self.values = [network.value(stops[node], diesel=train.diesel) if links.pays[node] else 0 for node in nodes]
        self._richest_first = sorted((node for node in nodes if self.values[node]), key=lambda node: -self.values[node])

        groups: dict[str | Node, int] = {}
        group_of = {node: network.stop(place).group or node for node, place in stops.items()}
        for node, group in group_of.items():
            groups[group] = groups.get(group, 0) | 1 << node
        self._rules_out = [groups[group_of[node]] if node in stops else 0 for node in nodes]

        self._next, entered_from = [0] * len(nodes), [0] * len(nodes)
        self._waypoints = 0
        self._free = 0
        """The waypoints that may use none of the range."""
        for link in (link for leaving in links.leaving for link in leaving):
            self._next[link.start] |= 1 << link.end
            entered_from[link.end] |= 1 << link.start
            self._waypoints |= 1 << link.end
            self._free |= (not link.length) << link.end
        # A ceiling counts a group as one stop, which a route can pass through if it can through any member.
        beside = dict.fromkeys(groups, 0)
        for node, group in group_of.items():
            if len(links.exits[node]) > 1:
                beside[group] |= -1 if train.counts_hexes else self._next[node] | entered_from[node]
        self._beside = {node: beside[group] for node, group in group_of.items()}
        self._stages: dict[tuple[Node, Node | None, int, int], Stage] = {}
        budget.spend(4 * len(nodes))

    def beginning(self, station: Node, without: int) -> Stage:
        unvisited = self._waypoints & ~(without | self._rules_out[station])
        return self._stage(station, station, unvisited, self._train.range - self._links.counts[station])

    def moves(self, stage: Stage) -> list[Move]:
        """List the moves from a stage, the most promising first."""
        station, unvisited, moves = stage.station, stage.unvisited, []
        kept_for_other_arm = 0 if station is None else (self._train.range - self._links.counts[station] + 1) // 2
        for link in self._links.leaving[stage.at]:
            end, left = link.end, stage.range_left - link.length
            if unvisited >> end & 1 and left >= kept_for_other_arm:
                after = self._stage(end, station, unvisited & ~self._rules_out[end], left)
                moves.append(Move(link, self.values[end], after))
        if stage.at == station:
            # A route with one arm sets out from here too, as only the second of two arms passes through the station.
            moves += self.moves(self._stage(station, None, unvisited, stage.range_left))
        elif station is not None and self._places[stage.at]:
            moves.append(Move(None, 0, self._stage(station, None, unvisited, stage.range_left)))
        self._budget.spend(2 + len(moves))
        return sorted(moves, key=lambda move: -move.value - move.to.ceiling)

    def _stage(self, at: Node, station: Node | None, unvisited: int, range_left: int) -> Stage:
        if not (stage := self._stages.get((at, station, unvisited, range_left))):
            ends = (at,) if station is None else (at, station)
            key = at, station, self._within_range(ends, unvisited, range_left), range_left
            if not (stage := self._stages.get(key)):
                stage = self._stages[key] = Stage(*key, self._ceiling(ends, key[2], range_left))
            self._stages[at, station, unvisited, range_left] = stage
        return stage

    def _within_range(self, ends: tuple[Node, ...], unvisited: int, range_left: int) -> int:
        """Return the unvisited waypoints still in range. Forgetting the others lets more routes share a stage."""
        onward, beyond = self._next[ends[0]] | self._next[ends[-1]], unvisited
        while True:
            if not (fresh := onward & beyond & self._free):
                if not range_left or not (fresh := onward & beyond):
                    break
                range_left -= 1
            beyond ^= fresh
            while fresh and beyond & ~onward:
                node = fresh.bit_length() - 1
                fresh ^= 1 << node
                onward |= self._next[node]
        reached = unvisited ^ beyond
        self._budget.spend(2 + reached.bit_count() // 4)
        return reached

    def _ceiling(self, ends: tuple[Node, ...], unvisited: int, range_left: int) -> int:
        """The richest stops that the range allows, with at most one dead end for each arm still to finish."""
        around = unvisited | 1 << ends[0] | 1 << ends[-1]
        dead_ends = free_dead_ends = len(ends) - (not self._next[ends[0]])
        ceiling = 0
        for node in self._richest_first:
            if not unvisited >> node & 1:
                continue
            through = (self._beside[node] & around).bit_count() > 1
            if self._free >> node & 1:
                if through or free_dead_ends:
                    ceiling += self.values[node]
                    free_dead_ends -= not through
            elif range_left and (through or dead_ends):
                ceiling += self.values[node]
                range_left -= 1
                dead_ends -= not through
                unvisited &= ~self._rules_out[node]
        self._budget.spend(3 + len(self._richest_first) // 6)
        return ceiling
