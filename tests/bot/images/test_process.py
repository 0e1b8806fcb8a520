import asyncio
import os
import pickle
import signal
from random import Random

import pytest

from bot.images import process as module
from bot.images.process import RenderFailed, RenderProcess
from games.chance import Shuffler
from games.options import with_defaults
from games.rail.pictures import CityOption, CityPicker, HexPicker, RunPreview, TileOption, TileSheet
from games.rail.state import RanRoute
from games.registry import GAMES
from renderer.worker import RenderJob

pytestmark = pytest.mark.skipif(os.name != "posix", reason="these send signals")

NAMES = ["Ana", "Ben", "Chloé"]
TILE_SHEET = TileSheet("H11", (TileOption("57", 2, 20, None),))


def render_job(kind="1858", subject="companies"):
    game = GAMES[kind]
    position = game.set_up(len(NAMES), with_defaults(game.options, {}), Shuffler(Random(1))).position
    return RenderJob(kind, game.to_json(position), NAMES, subject)


@pytest.fixture
async def renderer():
    yield (renderer := RenderProcess())
    await renderer.stop()


@pytest.mark.pictures
async def test_one_process_draws_just_what_we_would(renderer):
    process = await renderer._running()
    for wanted in (render_job(), render_job("iberia", ""), render_job(subject=TILE_SHEET)):
        assert await renderer.draw(wanted) == wanted.render()
    assert await renderer._running() is process


def test_a_copy_of_a_subject_is_the_same_subject_so_the_painters_caches_do_not_grow():
    route = RanRoute("2H", 40, ("G8", "H11"), (("G8", 0), ("H11", 0)))
    subjects = TILE_SHEET, HexPicker(("G8",)), CityPicker((CityOption(("G8", 0), 20, 0),)), RunPreview((route,))
    copies = pickle.loads(pickle.dumps(subjects))
    assert copies == subjects and hash(copies) == hash(subjects)


async def test_a_bug_is_logged_by_its_place_and_not_its_words_and_the_process_goes_on(renderer, caplog):
    process = await renderer._running()
    with pytest.raises(RenderFailed):
        await renderer.draw(render_job(subject="hidden card"))
    assert "ValueError at rail/renderer.py:" in caplog.text and "hidden card" not in caplog.text
    assert (await renderer.draw(render_job())).png and await renderer._running() is process
    caplog.clear()


async def test_one_that_dies_or_hangs_is_replaced_and_costs_at_most_that_picture(renderer, monkeypatch, caplog):
    dead = await renderer._running()
    dead.kill()
    await dead.wait()
    assert (await renderer.draw(render_job())).png

    hung = await renderer._running()
    hung.send_signal(signal.SIGSTOP)
    with monkeypatch.context() as hurried, pytest.raises(RenderFailed):
        hurried.setattr(module, "SECONDS_ALLOWED", 0.1)
        await renderer.draw(render_job())
    assert hung.returncode is not None and "took over" in caplog.text
    assert (await renderer.draw(render_job())).png
    caplog.clear()


async def test_it_outlasts_a_request_to_stop_but_not_the_bot_and_is_given_no_secret(renderer, monkeypatch, capfd):
    monkeypatch.setenv("TURNPOST_DISCORD_TOKEN", "secret")
    monkeypatch.setattr(module, "PROGRAM", f"import os; assert 'secret' not in os.environ.values(); {module.PROGRAM}")
    await renderer.draw(render_job())
    process = await renderer._running()
    for stop in (signal.SIGTERM, signal.SIGINT):
        process.send_signal(stop)
        assert (await renderer.draw(render_job())).png and await renderer._running() is process

    process.stdin.write(pickle.dumps(render_job()))
    process._transport.get_pipe_transport(1).close()  # as the bot's death would, in the middle of a picture
    process.stdin.close()
    assert await asyncio.wait_for(process.wait(), 30) == 0 and not capfd.readouterr().err


@pytest.mark.pictures
async def test_a_picture_that_is_given_up_on_is_not_taken_for_the_next(renderer):
    await renderer.draw(render_job())
    given_up = asyncio.create_task(renderer.draw(render_job(subject="trains")))
    await asyncio.sleep(0)
    given_up.cancel()
    wanted = [render_job(subject="market"), render_job()]
    assert await asyncio.gather(*map(renderer.draw, wanted)) == [job.render() for job in wanted]
