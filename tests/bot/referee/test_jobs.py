"""Each person's share of the processor."""

import asyncio
import contextlib
import itertools
import threading
import time

import pytest

from bot.referee.core import jobs
from bot.referee.core.jobs import Busy, Jobs, analyse, compute, compute_briefly
from games.checkpoints import checkpoint


@pytest.fixture
def pool(clock):
    return Jobs(120, clock.monotonic)


@pytest.fixture
def gate():
    """Work that waits on this is in progress until the test sets it."""
    yield (gate := threading.Event())
    gate.set()


async def ask(pool, account, run, work=lambda: "done"):
    async with pool.request(account):
        return await run(work)


async def started(request):
    task = asyncio.create_task(request)
    await asyncio.sleep(0.01)
    return task


async def test_a_person_has_one_analysis_at_a_time_and_no_move_waits_for_it(pool, gate):
    first = await started(ask(pool, "mo", analyse, gate.wait))
    with pytest.raises(Busy, match="still working on your last request"):
        await ask(pool, "mo", analyse)
    assert [await ask(pool, account, compute) for account in ("mo", "ana")] == ["done", "done"]
    anas = await started(ask(pool, "ana", analyse))
    assert not first.done() and not anas.done()
    gate.set()
    assert await asyncio.gather(first, anas) == [True, "done"]
    assert await ask(pool, "mo", analyse) == "done"


async def test_a_persons_other_requests_run_in_order_and_only_a_few_may_wait(pool, gate):
    order = []
    tasks = [await started(ask(pool, "mo", compute, gate.wait))]
    tasks += [await started(ask(pool, "mo", compute, lambda n=n: order.append(n))) for n in range(jobs.MOST_WAITING)]
    with pytest.raises(Busy, match="still working"):
        await ask(pool, "mo", compute)
    assert await ask(pool, "ana", compute) == "done" and not order
    gate.set()
    await asyncio.gather(*tasks)
    assert order == list(range(jobs.MOST_WAITING))


async def test_the_pool_is_bounded(pool, gate):
    tasks = [await started(ask(pool, str(n), analyse, gate.wait)) for n in range(jobs.MOST_ANALYSES)]
    with pytest.raises(Busy, match="many people's requests"):
        await ask(pool, "ana", analyse)
    gate.set()
    await asyncio.gather(*tasks)


async def test_a_failed_analysis_frees_its_place(pool):
    with pytest.raises(ZeroDivisionError):
        await ask(pool, "mo", analyse, lambda: 1 / 0)
    assert await ask(pool, "mo", analyse) == "done"


async def test_somebody_who_has_used_their_time_can_still_move(pool, clock, monkeypatch):
    monkeypatch.setattr(jobs, "LONGEST_DELAY", 0.01)
    pool.charge("mo", 4)
    with pytest.raises(Busy, match="again in 20 seconds"):
        await ask(pool, "mo", analyse)
    with pytest.raises(Busy):
        async with pool.keystroke("mo"):
            pass
    assert await ask(pool, "ana", analyse) == await ask(pool, "mo", compute) == "done"
    clock.advance(seconds=21)
    assert await ask(pool, "mo", analyse) == "done"


async def test_work_is_charged_to_whoever_asked(clock, monkeypatch):
    monkeypatch.setattr(jobs, "SECONDS_A_REQUEST", 1e-6)
    monkeypatch.setattr(jobs, "LONGEST_DELAY", 0.01)
    pool = Jobs(1, clock.monotonic)
    await ask(pool, "mo", compute, lambda: sum(range(2_000_000)))
    with pytest.raises(Busy, match="a lot to work out"):
        await ask(pool, "mo", analyse)


async def test_only_the_latest_waiting_keystroke_is_answered(pool, gate):
    async def keystroke(work):
        async with pool.keystroke("mo"):
            return await compute(work)

    tasks = [await started(keystroke(work)) for work in (gate.wait, lambda: "stale", lambda: "latest")]
    gate.set()
    first, stale, latest = await asyncio.gather(*tasks, return_exceptions=True)
    assert (first, type(stale), latest) == (True, Busy, "latest")


async def test_brief_work_stays_on_the_event_loop_and_slow_work_starts_again_in_a_thread(pool, monkeypatch):
    attempts = []

    def work():
        attempts.append(threading.current_thread() is threading.main_thread())
        with contextlib.suppress(Exception):  # as the computer player's guard does
            checkpoint()
        return len(attempts)

    monkeypatch.setattr(jobs, "BRIEF_SECONDS", 60)
    assert await ask(pool, "mo", compute_briefly, work) == 1
    monkeypatch.setattr(jobs, "BRIEF_SECONDS", -1)
    assert await ask(pool, "mo", compute_briefly, work) == 3
    assert attempts == [True, True, False]
    checkpoint()  # the loop's own hook is gone


async def test_brief_work_is_charged_too(pool, monkeypatch):
    monkeypatch.setattr(time, "thread_time", itertools.count(step=100).__next__)
    await ask(pool, "mo", compute_briefly)
    with pytest.raises(Busy, match="a lot to work out"):
        async with pool.request("mo", may_delay=False):
            await analyse(lambda: None)
