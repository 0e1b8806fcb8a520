"""The load benchmark in miniature. Its figures are not judged here, since they depend on the machine."""

import sys
from dataclasses import replace

import pytest

from benchmarks import load
from games.registry import GAMES


@pytest.mark.skipif(sys.platform != "linux", reason="it reads the bot's memory from /proc")
@pytest.mark.full_only
async def test_every_move_in_a_copied_game_brings_a_message_with_its_picture(tmp_path):
    originals = dict.fromkeys(GAMES, 1)
    plan = load.Plan(420, originals, warm_up=4, timed=14, flat_out=8, soak_sample=7, listings=20, starts=1)
    figures = await load.measure(tmp_path, tmp_path, plan)
    assert all(figures[key] > 0 for key in ("move_p95_ms", "autocomplete_p95_ms", "take_turn_p95_ms", "peak_memory_mb"))
    assert all(figures["growth"][key] > 0 for key in ("cpu_ms", "games_cpu_ms", "stats_cpu_ms"))
    assert set(figures["move_p95_ms_by_game"]) == set(originals)
    assert 0.1 < figures["finished_1858_mb"] <= 1
    soaked = await load.soak(tmp_path, tmp_path, replace(plan, games=21), samples=3)  # so it must play on in each
    assert len(soaked["memory_mb"]["both"]) == 3
