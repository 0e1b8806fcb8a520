"""The routes on which a company's trains together earn the most.

Each train takes its own best route. Where two want the same track, either the first does without it or all the others
do. The search tries both, and gives up a branch when even the trains' separate bests cannot beat the best run so far.
"""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple, TypeVar

from games.rail.network import Network
from games.rail.routes import Route, Runner
from games.rail.search.budget import Budget, OutOfSteps
from games.rail.search.layout import Layout, bits
from games.rail.search.single_train import IDLE, Blame, Driver, Found

MOST_STEPS = 3_000_000
KEPT_TO_SETTLE = 1 / 16
"""The share of the steps that is kept for making up a run, should the proof not finish."""

T = TypeVar("T")


class Best(NamedTuple):
    """The best run that the search found, and how many steps it took."""

    revenue: int
    routes: tuple[Route | None, ...]
    """One for each train, in the order given."""
    proven: bool
    """Otherwise the steps ran out, and a better run may exist."""
    steps: int


def best_routes(network: Network, trains: Sequence[Runner], most_steps: int = MOST_STEPS) -> Best:
    """Find the run that earns these trains the most, giving up on a proof after `most_steps`."""
    layout = Layout(network, sorted({train.gauge for train in trains}))
    budget = Budget(most_steps - int(most_steps * KEPT_TO_SETTLE))
    search, proven = _Search(layout, trains, budget), True
    try:
        search.prove()
    except OutOfSteps:
        search.settle(most_steps)
        proven = False
    routes = tuple(layout.route_along(found.stretches) if found.track else None for found in search.run)
    return Best(search.revenue, routes, proven, budget.spent)


def _with(each: tuple[T, ...], train: int, new: T) -> tuple[T, ...]:
    return *each[:train], new, *each[train + 1 :]


class _Search:
    """One search for the best run.

    Trains go by their place in the list, and each tuple has an entry for every train.
    """

    def __init__(self, layout: Layout, trains: Sequence[Runner], budget: Budget) -> None:
        self._layout, self._budget = layout, budget
        self._passages = sum(layout.passages)
        self._percents = [train.percent for train in trains]
        self._runners = [replace(train, name="", percent=100) for train in trains]
        self._kinds = [self._runners.index(runner) for runner in self._runners]
        """The first train that has the same routes as each. They share a driver."""
        self._drivers: dict[int, Driver] = {}
        self._trouble = Counter[int]()
        """How often each piece of track has been to blame. Settling the worst first keeps the proof short."""
        self.run, self.revenue = (IDLE,) * len(trains), 0

    def _driver(self, train: int) -> Driver:
        if (kind := self._kinds[train]) not in self._drivers:
            self._drivers[kind] = Driver(self._layout, self._runners[kind], self._budget)
        return self._drivers[kind]

    def _earnings(self, run: tuple[Found, ...]) -> int:
        return sum(found.value * percent // 100 for found, percent in zip(run, self._percents, strict=True))

    def prove(self) -> None:
        """Find the best run and prove it so, or raise OutOfSteps."""
        self._budget.spend(20 + 4 * sum(map(len, self._layout.stretches.values())))
        run = tuple(self._driver(train).best(0)[0] or IDLE for train in range(len(self.run)))
        self._share_out(run, (0,) * len(run), (0,) * len(run))

    def _share_out(
        self, run: tuple[Found, ...], closed: tuple[int, ...], blames: tuple[Blame, ...]
    ) -> tuple[Blame, ...]:
        """Finds the best run that keeps each train off what is closed to it, and says why none is better.

        `run` has each train's best route by itself, and `blames` says why it has no better one.
        """
        self._budget.spend(8 * len(run))
        if (earnings := self._earnings(run)) <= self.revenue:
            return blames
        taken = contested = 0
        for found in run:
            contested |= taken & found.track
            taken |= found.track
        if not contested:
            self.run, self.revenue = run, earnings
            return blames
        # A passage settles in one choice what its three exits would in several.
        track = max(bits(contested & self._passages or contested), key=self._trouble.__getitem__)
        first = next(train for train, found in enumerate(run) if found.track & track)
        others = [train for train in range(len(run)) if train != first and not closed[train] & track]
        # If a train just like it is to have the track, they may as well change places.
        alike = (self._kinds, self._percents, closed)
        twins = [train for train in others if all(each[train] == each[first] for each in alike)]
        together = tuple(closed[train] if twins and train in (first, *twins) else 0 for train in range(len(run)))
        for losers in [others] if twins == others else [[first, *twins], others]:
            reasons = self._without(track, losers, run, closed, blames)
            if not any(reasons[train] & track for train in losers):
                return reasons  # This track made no difference, so neither will giving it to another train.
            self._trouble[track] += 1
            together = tuple(
                (earlier | reason) & was_closed
                for earlier, reason, was_closed in zip(together, reasons, closed, strict=True)
            )
        return together

    def _without(
        self, track: int, losers: list[int], run: tuple[Found, ...], closed: tuple[int, ...], blames: tuple[Blame, ...]
    ) -> tuple[Blame, ...]:
        for train in losers:
            closed = _with(closed, train, closed[train] | track)
            if not run[train].track & track:
                continue
            to_earn = self.revenue + 1 - self._earnings(_with(run, train, IDLE))
            found, blame = self._driver(train).best(closed[train], at_least=-(-100 * to_earn // self._percents[train]))
            self._trouble.update(bits(blame))
            blames = _with(blames, train, blame)
            if not found:
                return blames
            run = _with(run, train, found)
        return self._share_out(run, closed, blames)

    def settle(self, most_steps: int) -> None:
        """Gives each train in turn the best that it can quickly find on the track left, in case that earns more."""
        run, taken = (IDLE,) * len(self.run), 0
        powers = [percent * runner.range for percent, runner in zip(self._percents, self._runners, strict=True)]
        by_earning_power = sorted(range(len(run)), key=lambda train: -powers[train])
        for waiting, train in zip(range(len(run), 0, -1), by_earning_power, strict=True):
            self._budget.limit = self._budget.spent + (most_steps - self._budget.spent) // waiting
            with suppress(OutOfSteps):
                self._driver(train).best(taken)
            if driver := self._drivers.get(self._kinds[train]):
                run = _with(run, train, driver.best_known(taken))
                taken |= run[train].track
        if (earnings := self._earnings(run)) > self.revenue:
            self.run, self.revenue = run, earnings
