"""A long job gives way to other threads, judged by counting its pauses against clocks that the test moves."""

from types import SimpleNamespace

import pytest

from bot.referee.core import throttle


@pytest.mark.parametrize(("others_busy", "naps"), [(False, 0), (True, throttle.MOST_NAPS)])
def test_it_pauses_only_while_other_threads_work_and_never_for_good(monkeypatch, others_busy, naps):
    now, slept = [0.0], []

    def sleep(seconds):
        slept.append(seconds)
        now[0] += seconds

    clocks = {"monotonic": lambda: now[0], "thread_time": lambda: 0, "process_time": lambda: now[0] * others_busy}
    monkeypatch.setattr(throttle, "time", SimpleNamespace(sleep=sleep, **clocks))
    pause = throttle.Throttle()
    now[0] += throttle.FREE_SECONDS / 2
    pause()
    assert not slept
    now[0] += throttle.FREE_SECONDS
    pause()
    assert len(slept) == naps
