"""No move waits for a map to be painted after a start."""

import asyncio
from itertools import islice
from random import Random

import pytest

from bot.images import cache
from bot.images.process import RenderProcess
from games.options import with_defaults
from games.playout import playout
from games.registry import GAMES
from renderer.compose import _painted_backdrop
from renderer.rail.page import HEADING
from renderer.registry import RENDERERS
from renderer.worker import opening_jobs

NAMES = ["Ana", "Ben", "Chloé"]
SLOW_AND_NOTED = """
from asyncio import sleep
from pathlib import Path
from bot.images.process import RenderProcess

async def draw(_, job):
    await sleep(0.1)
    Path(f"{job.game} {job.subject}").touch()

RenderProcess.draw = draw
"""


async def test_every_games_opening_is_drawn_before_the_bot_logs_in(service):
    await service.start(SLOW_AND_NOTED)
    drawn = {path.name for path in service.folder.iterdir()}
    assert drawn >= {f"{game} {job.subject}" for game in GAMES for job in opening_jobs(game)}


@pytest.mark.pictures
@pytest.mark.parametrize("name", GAMES)
def test_the_opening_paints_every_map_that_later_pictures_need(name):
    _painted_backdrop.cache_clear()
    for job in opening_jobs(name):
        job.render()
    game, renderer, painted = GAMES[name], RENDERERS[name], _painted_backdrop.cache_info().misses
    played = playout(game, with_defaults(game.options, {}), [with_defaults(game.preferences, {})] * 3, Random(5))
    for _, outcome in islice(played, 0, 200, 25):
        view = game.view(outcome.position, None)
        for subject in (game.picture(view), *renderer.main_subjects):
            backdrop = renderer.scene(view, NAMES, subject).backdrop
            if backdrop.shapes or backdrop.size[1] > HEADING:  # any other is blank paper under a bar
                _painted_backdrop(backdrop)
    assert _painted_backdrop.cache_info().misses == painted > 0


async def test_a_bug_in_one_games_opening_is_logged_and_the_others_are_still_drawn(monkeypatch, caplog):
    drawn = set()
    monkeypatch.setattr(RenderProcess, "draw", lambda _, job: asyncio.sleep(0, drawn.add(job.game)))
    monkeypatch.setattr(GAMES["1858"], "picture", lambda _: 1 / 0)
    async with cache.render_in_subprocess():
        await cache.warm_up()
    assert drawn == set(GAMES) - {"1858"} and "the opening of 1858" in caplog.text
    caplog.clear()
