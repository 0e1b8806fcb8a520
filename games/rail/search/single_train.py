"""The best route for one train that must keep off some of the track.

Every failure names the closed track that caused it. The search goes back only to a choice that is to blame, and
never fails twice for the same reason, even when it is asked again with different track closed.
"""

from bisect import insort
from typing import NamedTuple

from games.rail.routes import Runner
from games.rail.search.budget import Budget
from games.rail.search.itineraries import Itineraries, Stage
from games.rail.search.layout import Layout, Stretch, bits
from games.rail.search.links import Link, Links

Blame = int
"""The part of what is closed that is enough to cause a failure."""


class Found(NamedTuple):
    """A route that the search found, as one or two arms that leave a station."""

    value: int
    """The total value of its stops."""
    track: int = 0
    arms: tuple[tuple[Stretch, ...], ...] = ((),)

    @property
    def stretches(self) -> tuple[Stretch, ...]:
        """Its stretches from one end to the other."""
        return *(stretch.backwards() for arm in self.arms[1:] for stretch in arm[::-1]), *self.arms[0]


IDLE = Found(0)


class Driver:
    """Finds the best route for one kind of train, and remembers its successes and failures."""

    def __init__(self, layout: Layout, train: Runner, budget: Budget) -> None:
        self._budget, self._places, self._all_track = budget, layout.places, (1 << layout.track_bits) - 1
        self._passages = layout.passages
        self._links = Links(layout, train, budget)
        self._itineraries = Itineraries(layout, train, self._links, budget)
        # Later stations need not look for routes through earlier ones, and leaving out a hub rules out the most.
        self._stations = sorted(layout.stations, key=lambda node: -len(self._links.exits[node]))
        self._found = [IDLE]
        """The routes found so far, best first."""

    def best_known(self, closed: int) -> Found:
        return next(found for found in self._found if not found.track & closed)

    def best(self, closed: int, at_least: int = 0) -> tuple[Found | None, Blame]:
        """The best route, if it is worth that much, and what stands in the way of a better one."""
        self._budget.spend(6 + len(self._found) // 16)
        known = self.best_known(closed)
        best = known if known.value >= at_least else None
        while isinstance(outcome := self._route_worth(best.value + 1 if best else at_least, closed), Found):
            insort(self._found, best := outcome, key=lambda found: -found.value)
        return best, outcome

    def _route_worth(self, need: int, closed: int) -> Found | Blame:
        blame = earlier = 0
        for station in self._stations:
            value = self._itineraries.values[station]
            outcome = self._walk(self._itineraries.beginning(station, earlier), need - value, closed)
            # A lone station earns its value by running to a town that does not pay.
            for town in self._links.spread(station) if need <= value else ():
                if town in self._links.unpaid_towns and not isinstance(outcome, Found):
                    blame |= outcome
                    outcome = self._cross(Link(station, town, 0), None, 0, closed)
            if isinstance(outcome, Found):
                return Found(value + outcome.value, outcome.track & self._all_track, outcome.arms)
            blame |= outcome
            earlier |= 1 << station
        return blame

    def _known_failure(self, stage: Stage, need: int, closed: int) -> Blame | None:
        self._budget.spend(1 + len(stage.failures) // 32)
        for blame, out_of_reach in stage.failures:
            if need >= out_of_reach and blame & closed == blame:
                return blame
        return None

    def _walk(self, stage: Stage, need: int, closed: int) -> Found | Blame:
        """The rest of a route, worth at least `need`."""
        if (known := self._known_failure(stage, need, closed)) is not None:
            return known
        if stage.moves is None:
            stage.moves = self._itineraries.moves(stage)
        self._budget.spend(1 + len(stage.moves) // 8)
        blame = ceiling = 0
        # To leave any waypoint but the one where the route began is to pass through it.
        passage = 0 if stage.at == stage.station else self._passages[stage.at]
        for link, value, after in stage.moves:
            if value + after.ceiling >= need:
                if not link:
                    outcome = self._walk(after, need, closed)
                elif passage & closed:
                    outcome = passage
                else:
                    enough = value >= need and self._places[link.end]
                    outcome = self._cross(link, None if enough else after, need - value, closed)
                if isinstance(outcome, Found):
                    if link:
                        return Found(value + outcome.value, outcome.track | passage, outcome.arms)
                    return Found(outcome.value, outcome.track, ((), *outcome.arms))
                blame |= outcome
            if value + after.ceiling > ceiling:
                ceiling = value + after.ceiling
        stage.ceiling = min(stage.ceiling, ceiling, ceiling if blame else max(need - 1, 0))
        if stage.ceiling < need:
            return 0
        insort(stage.failures, (blame, need), key=lambda failure: failure[0].bit_count())
        return blame

    def _cross(self, link: Link, after: Stage | None, need: int, closed: int) -> Found | Blame:
        """Tries one way, and then only such others as avoid something that it was blamed for."""
        blame, detours = 0, [(0, 0)]
        while detours:
            avoided, tried = detours.pop()
            self._budget.spend(1 + (len(link.cuts) + len(link.ways)) // 32)
            way, cut = self._links.way(link, closed | avoided)
            if not way:
                blame |= cut
                continue
            outcome = self._walk(after, need, closed | way) if after else IDLE
            if isinstance(outcome, Found):
                arm = self._links.stretches[link.start, way] + outcome.arms[0]
                return Found(outcome.value, outcome.track | way, (arm, *outcome.arms[1:]))
            blame |= outcome
            for culprit in bits(outcome & way & ~tried):
                detours.append((avoided | culprit, tried))
                tried |= culprit
        return blame & closed
