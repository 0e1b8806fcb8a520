"""Sharing the processor between people, so that nobody's requests can hold up other tables.

A front end runs each request inside `Jobs.request`. Work that may be too slow for the event loop then goes through
`compute`, `compute_briefly` or, if it only informs and can be costly, `analyse`. All charge their time to that person.
"""

import asyncio
import time
from collections.abc import AsyncIterator, Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import AsyncExitStack, asynccontextmanager, contextmanager, suppress
from contextvars import ContextVar
from dataclasses import dataclass, field
from functools import partial
from math import ceil
from typing import ParamSpec, TypeVar
from weakref import WeakValueDictionary

from bot.referee.core.throttle import Throttle
from games.checkpoints import on_checkpoint
from games.refusals import Refusal
from games.text import counted

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")

MOST_WAITING = 10
"""Requests of one person."""
MOST_ANALYSES = 16
"""Running or waiting, for everybody together."""
SECONDS_A_REQUEST = 0.025
"""Processor time that a person earns for each request that the settings allow: 3 seconds a minute by default."""
LONGEST_DELAY = 3.0
"""In seconds, for a move or tap by somebody who has used up their time."""
BRIEF_SECONDS = 0.01
"""The processor time that `compute_briefly` may take from the event loop, give or take the way to a checkpoint."""
STILL_WORKING = "I am still working on your last request. Wait for its answer, then try this again."
POOL_FULL = "I am working on many people's requests just now. Try again in a few seconds."

_analysis_thread = ThreadPoolExecutor(1, "analysis")  # a second would finish no sooner, and would slow moves more


class Busy(Refusal):
    """The request was not looked at, and can be made again shortly."""


class _TooLong(BaseException):
    """Stops work that was begun on the event loop. It is no `Exception`, which the work might take for a fault."""


@dataclass
class _Person:
    """One person's requests in progress."""

    account: str
    turn: asyncio.Lock = field(default_factory=asyncio.Lock)
    keystroke: asyncio.Lock = field(default_factory=asyncio.Lock)
    waiting: int = 0
    analysing: bool = False
    latest_keystroke: object = None


@dataclass
class _Job:
    """One request's claim on the processor."""

    jobs: "Jobs"
    person: _Person
    holds: AsyncExitStack
    """What it must give back when it ends."""
    analysing: bool = False


_current: ContextVar[_Job | None] = ContextVar("job", default=None)


class Jobs:
    """Gives each person one request and one analysis at a time, and a share of the processor.

    A minute's share can be spent at once, and comes back evenly.
    """

    def __init__(self, requests_per_minute: int, clock: Callable[[], float] = time.monotonic) -> None:
        self._share = requests_per_minute * SECONDS_A_REQUEST / 60
        self._clock = clock
        self._people: WeakValueDictionary[str, _Person] = WeakValueDictionary()
        self._paid_off_at: dict[str, float] = {}
        self._analyses = 0
        self.throttles = False
        """Whether long work gives way to other threads, as it should in a bot that serves many tables."""

    @asynccontextmanager
    async def request(self, account: str, *, may_delay: bool = True) -> AsyncIterator[None]:
        """Wait until this person's earlier requests are done, apart from an analysis. Raises Busy if too many wait."""
        person = self._people.setdefault(account, _Person(account))
        if person.waiting >= MOST_WAITING:
            raise Busy(STILL_WORKING)
        async with self._acting_for(person) as holds:
            person.waiting += 1
            try:
                await holds.enter_async_context(person.turn)
            finally:
                person.waiting -= 1
            if may_delay and (delay := min(self._overdrawn_for(account), LONGEST_DELAY)):
                await asyncio.sleep(delay)
            yield

    @asynccontextmanager
    async def keystroke(self, account: str) -> AsyncIterator[None]:
        """Wait for this person's last autocomplete. Raises Busy if they have typed on, or have no time left."""
        person = self._people.setdefault(account, _Person(account))
        person.latest_keystroke = this = object()
        async with self._acting_for(person), person.keystroke:
            if person.latest_keystroke is not this or person.analysing or self._overdrawn_for(account):
                raise Busy(STILL_WORKING)
            yield

    @asynccontextmanager
    async def _acting_for(self, person: _Person) -> AsyncIterator[AsyncExitStack]:
        async with AsyncExitStack() as holds:
            token = _current.set(_Job(self, person, holds))
            try:
                yield holds
            finally:
                _current.reset(token)

    async def begin_analysis(self, request: _Job) -> None:
        """Make the rest of this request the person's one analysis, and let their other requests go ahead of it."""
        if request.person.analysing:
            raise Busy(STILL_WORKING)
        if wait := ceil(self._overdrawn_for(request.person.account)):
            raise Busy(f"You have given me a lot to work out lately. Try this again in {counted(wait, 'second')}.")
        if self._analyses >= MOST_ANALYSES:
            raise Busy(POOL_FULL)
        request.analysing = request.person.analysing = True
        self._analyses += 1
        await request.holds.aclose()
        request.holds.callback(self._end_analysis, request.person)

    def _end_analysis(self, person: _Person) -> None:
        person.analysing = False
        self._analyses -= 1

    def charge(self, account: str, seconds: float) -> None:
        """Count processor time against a person's share."""
        now, debts = self._clock(), self._paid_off_at
        paid_off_at = max(debts.pop(account, now), now) + seconds / self._share
        while debts and debts[oldest := next(iter(debts))] <= now:
            del debts[oldest]
        debts[account] = paid_off_at

    def _overdrawn_for(self, account: str) -> float:
        """Return the seconds until this person has processor time again."""
        now = self._clock()
        return max(0.0, self._paid_off_at.get(account, now) - now - 60)


async def compute(work: Callable[Arguments, Result], *args: Arguments.args, **kwargs: Arguments.kwargs) -> Result:
    """Run work that play depends on in a thread. It never waits for an analysis."""
    return await _run(None, partial(work, *args, **kwargs))


async def compute_briefly(
    work: Callable[Arguments, Result], *args: Arguments.args, **kwargs: Arguments.kwargs
) -> Result:
    """Run work that is nearly always quick, without the trip to a thread, which would cost about as much.

    If it proves slow, it is stopped at a checkpoint and started again in a thread. So it must be safe to repeat.
    """
    began = time.thread_time()

    def stop_if_slow() -> None:
        if time.thread_time() - began > BRIEF_SECONDS:
            raise _TooLong

    token = on_checkpoint.set(stop_if_slow)
    try:
        with charging(time.thread_time), suppress(_TooLong):
            return work(*args, **kwargs)
    finally:
        on_checkpoint.reset(token)
    return await compute(work, *args, **kwargs)


async def analyse(work: Callable[Arguments, Result], *args: Arguments.args, **kwargs: Arguments.kwargs) -> Result:
    """Run costly work that no move depends on, after other people's. Do not hold a game's lock meanwhile.

    Raises Busy if the person has another analysis under way or has used up their time.
    """
    await reserve_analysis()
    return await _run(_analysis_thread, partial(work, *args, **kwargs))


async def reserve_analysis() -> None:
    """Raise Busy now if `analyse` would, as before fetching a file for it."""
    if (request := _current.get()) and not request.analysing:
        await request.jobs.begin_analysis(request)


@contextmanager
def charging(clock: Callable[[], float]) -> Iterator[None]:
    """Count a block's time by this clock against whoever is asking now. Use it on the event loop."""
    began = clock()
    try:
        yield
    finally:
        if request := _current.get():
            request.jobs.charge(request.person.account, clock() - began)


def charged(work: Callable[[], Result], clock: Callable[[], float]) -> Callable[[], Result]:
    """Wrap work for another thread, so that its time by this clock counts against whoever is asking now."""
    loop, request = asyncio.get_running_loop(), _current.get()

    def timed() -> Result:
        began = clock()
        try:
            return work()
        finally:
            # From here, since the thread runs on even if whoever awaits it has timed out.
            if request:
                loop.call_soon_threadsafe(request.jobs.charge, request.person.account, clock() - began)

    return timed


async def _run(executor: ThreadPoolExecutor | None, work: Callable[[], Result]) -> Result:
    request = _current.get()

    def throttled() -> Result:
        on_checkpoint.set(Throttle() if request and request.jobs.throttles else None)
        return work()

    return await asyncio.get_running_loop().run_in_executor(executor, charged(throttled, time.thread_time))
