import os
import pickle
import signal
from random import Random

import pytest

from bot.images import process as module
from bot.images.process import RenderFailed, RenderProcess
from games.chance import Shuffler
from games.options import with_defaults
from games.rail.g1858.pictures import CityOption, CityPicker, HexPicker, RunPreview, TileOption, TileSheet
from games.rail.g1858.state import RanRoute
from games.registry import GAMES
from renderer.worker import RenderJob

pytestmark = pytest.mark.skipif(os.name != "posix", reason="these send signals")

NAMES = ["Ana", "Ben", "Chloé"]
TILE_SHEET = TileSheet("H11", (TileOption("57", 2, 20, None),))


def commission(kind="1858", subject="companies"):
    game = GAMES[kind]
    position = game.set_up(len(NAMES), with_defaults(game.options, {}), Shuffler(Random(1))).position
    return RenderJob(kind, game.to_json(position), NAMES, subject)


@pytest.fixture
def painter():
    yield (painter := RenderProcess())
    painter.dismiss()


@pytest.mark.pictures
def test_one_process_draws_just_what_we_would(painter):
    process = painter._at_work()
    for wanted in (commission(), commission("iberia", ""), commission(subject=TILE_SHEET)):
        assert painter.draw(wanted) == wanted.render()
    assert painter._at_work() is process


def test_a_copy_of_a_subject_is_the_same_subject_so_the_painters_caches_do_not_grow():
    route = RanRoute("2H", 40, ("G8", "H11"), (("G8", 0), ("H11", 0)))
    subjects = TILE_SHEET, HexPicker(("G8",)), CityPicker((CityOption(("G8", 0), 20, 0),)), RunPreview((route,))
    copies = pickle.loads(pickle.dumps(subjects))
    assert copies == subjects and copies[0].options[0].tile is TILE_SHEET.options[0].tile


def test_a_bug_is_logged_by_its_place_and_not_its_words_and_the_process_goes_on(painter, caplog):
    process = painter._at_work()
    with pytest.raises(RenderFailed):
        painter.draw(commission(subject="hidden card"))
    assert "ValueError at g1858/renderer.py:" in caplog.text and "hidden card" not in caplog.text
    assert painter.draw(commission()).png and painter._at_work() is process
    caplog.clear()


def test_one_that_dies_or_hangs_is_replaced_and_costs_at_most_that_picture(painter, monkeypatch, caplog):
    dead = painter._at_work()
    dead.kill()
    dead.wait()
    assert painter.draw(commission()).png

    hung = painter._at_work()
    hung.send_signal(signal.SIGSTOP)
    with monkeypatch.context() as hurried, pytest.raises(RenderFailed):
        hurried.setattr(module, "SECONDS_ALLOWED", 0.1)
        painter.draw(commission())
    assert hung.poll() is not None and "took over" in caplog.text
    assert painter.draw(commission()).png
    caplog.clear()


def test_it_outlasts_a_request_to_stop_but_not_the_bot_and_is_given_no_secret(painter, monkeypatch, capfd):
    monkeypatch.setenv("TURNPOST_DISCORD_TOKEN", "secret")
    monkeypatch.setattr(module, "PROGRAM", f"import os; assert 'secret' not in os.environ.values(); {module.PROGRAM}")
    painter.draw(commission())
    process = painter._at_work()
    for stop in (signal.SIGTERM, signal.SIGINT):
        process.send_signal(stop)
        assert painter.draw(commission()).png and painter._at_work() is process

    process.stdin.write(pickle.dumps(commission()))
    process.stdout.close()  # as the bot's death would, in the middle of a picture
    process.stdin.close()
    assert process.wait(30) == 0 and not capfd.readouterr().err
