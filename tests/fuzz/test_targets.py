"""A few inputs for each target without atheris, so that the harness keeps working."""

from random import Random

import pytest

from tests.fuzz.targets import TARGETS

SLOW_TO_SET_UP = ("legacy-moves", "1858-moves", "1830-moves", "18chesapeake-moves", "turnpost-files")


@pytest.mark.parametrize("name", TARGETS)
def test_changed_examples_are_accepted_or_clearly_refused(name, full):
    if name in SLOW_TO_SET_UP and not full:
        pytest.skip("give --full")
    target, source = TARGETS[name](), Random(1)
    for _ in range(200 if full else 20):
        target.feed(target.change(source.choice(target.examples), source))
