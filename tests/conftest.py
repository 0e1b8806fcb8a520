"""Options, markers and fixtures for every test.

`pytest` plays a sample of the long playouts, and `pytest --full` all of them. `pytest -m "not slow"` is the quick set.
"""

import logging
import os
from dataclasses import replace

import pytest
from hypothesis import settings as hypothesis

from bot.discord.client import TurnpostBot
from bot.referee.core.referee import Referee, seeded
from bot.runtime import freeze_heap
from config.settings import Settings
from harness.discord_server import FakeDiscord
from harness.dovecot import PROGRAM
from harness.placeholder_pictures import placeholder
from harness.reference import SHARED
from harness.service import Service
from tests.support.clock import NEVER_SLEEPS, Clock

hypothesis.register_profile("quick", derandomize=True, deadline=None, max_examples=150, database=None)
hypothesis.load_profile("quick")

REQUIRE_ALL = "REQUIRE_ALL_TESTS"  # not TURNPOST_..., which the bot would take for a setting
"""Set this variable to make a test fail, and not be skipped, when Dovecot or the reference material is absent."""
SLOW_FIXTURES = {"simcord_env", "service", "needs_dovecot", "shared", "full"}
"""A test is `slow` if it runs a whole front end, replays the reference games or plays at random."""
SLOW_FOLDERS = ("tests/benchmarks/", "tests/bot/images/", "tests/bot/ops/", "tests/fuzz/", "tests/renderer/")


def pytest_addoption(parser):
    parser.addoption("--full", action="store_true", help="run the long playouts in full, not a sample")


@pytest.hookimpl(tryfirst=True)  # before -m selects by the markers
def pytest_collection_modifyitems(config, items):
    for item in items:
        in_slow_folder = item.nodeid.startswith(SLOW_FOLDERS)
        if in_slow_folder or SLOW_FIXTURES.intersection(item.fixturenames) or item.get_closest_marker("pictures"):
            item.add_marker("slow")
        if item.get_closest_marker("full_only") and not config.getoption("--full"):
            item.add_marker(pytest.mark.skip(reason="only with --full"))


def pytest_collection_finish():
    freeze_heap()  # or each full garbage collection would walk through thousands of tests


def _require(present, reason):
    if not present:
        (pytest.fail if os.environ.get(REQUIRE_ALL) else pytest.skip)(reason)


@pytest.fixture
def full(request):
    """Whether to play the long playouts in full."""
    return request.config.getoption("--full")


@pytest.fixture
def shared():
    """The reference material beside the checkout, which is not ours to commit."""
    _require(SHARED.is_dir(), "the reference material at ../shared is absent")
    return SHARED


@pytest.fixture(scope="session")
def needs_dovecot():
    _require(PROGRAM, "Dovecot is absent: apt-get install dovecot-imapd")


@pytest.fixture(autouse=True)
def no_drawing(request, monkeypatch):
    """The bot sends placeholders, unless the test is marked `pictures`."""
    if not request.node.get_closest_marker("pictures"):
        monkeypatch.setattr("renderer.worker.draw", placeholder)


@pytest.fixture(autouse=True)
def no_waiting_for_the_disk(request, monkeypatch):
    """Flushing guards only against a power cut. Storage's own tests, and the bot as a process, still do it."""
    if not request.node.nodeid.startswith("tests/storage/"):
        monkeypatch.setattr("storage.database.SYNCHRONOUS", "OFF")


@pytest.fixture(autouse=True)
def no_errors_logged(caplog):
    """The bot turns its own bugs into log lines, so a test must not pass over one. Clear those that you expect."""
    yield
    assert not [entry.getMessage() for entry in caplog.get_records("call") if entry.levelno >= logging.ERROR]


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture
def settings(tmp_path):
    return Settings(database=tmp_path / "turnpost.db", requests_per_minute=1_000_000)


@pytest.fixture
async def referee(settings, clock):
    referee = Referee(settings, clock, seeded(1))
    await referee.database.open()
    yield referee
    await referee.database.close()


@pytest.fixture
async def new_bot(settings, clock):
    """Makes bots on one database. simcord never closes a bot, so this does."""
    bots = []

    def make(**changes):
        # A real timer firing in the middle of a test can stall simcord, so only the sweep at start-up is scheduled.
        bots.append(TurnpostBot(Referee(replace(settings, **changes), clock, seeded(1)), sweep_seconds=NEVER_SLEEPS))
        return bots[-1]

    yield make
    for bot in bots:
        await bot.stop_working()


@pytest.fixture
def simcord_bot(new_bot):
    """The real bot, on a temporary database."""
    return new_bot()


@pytest.fixture
async def service(tmp_path):
    """`turnpost run` as a process, not yet started, with a stand-in for Discord."""
    async with FakeDiscord.serving() as discord:
        yield (service := Service(discord, tmp_path))
        await service.kill()
    print(service.log)  # shown if the test fails
    assert not discord.broken_limits and "Confined" not in service.log
