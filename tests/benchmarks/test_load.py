"""The load benchmark in miniature. Its figures are not judged here, since they depend on the machine."""

import sys

import pytest

from benchmarks import load


@pytest.mark.skipif(sys.platform != "linux", reason="it reads the bot's memory from /proc")
@pytest.mark.full_only
async def test_every_move_in_a_copied_game_brings_a_message_with_its_picture(tmp_path):
    originals = dict.fromkeys(("1858", "iberia", "pandemic", "legacy"), 1)
    plan = load.Plan(games=240, originals=originals, warm_up=4, timed=8, soak=4, flat_out=8, starts=1)
    figures = await load.measure(tmp_path, plan)
    assert all(figures[key] > 0 for key in ("move_p95_ms", "autocomplete_p95_ms", "memory_mb", "growth"))
    assert set(figures["move_p95_ms_by_game"]) == set(originals)
    assert 0.1 < figures["finished_1858_mb"] <= 1
