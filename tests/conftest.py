import logging
import os
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import settings as hypothesis

from bot.discord.client import TurnpostBot
from bot.referee.core.referee import Referee, seeded
from config.settings import Settings
from harness.discord_server import FakeDiscord
from harness.service import Service
from tests.support.clock import NEVER_SLEEPS, Clock

hypothesis.register_profile("quick", derandomize=True, deadline=None, max_examples=150, database=None)
hypothesis.load_profile("quick")


def pytest_addoption(parser):
    parser.addoption("--full", action="store_true", help="run the long playouts in full, not a sample")


@pytest.fixture
def full(request):
    return request.config.getoption("--full")


@pytest.fixture
def shared():
    """The reference material beside the checkout, which is not ours to commit."""
    folder = Path(__file__).parents[2] / "shared"
    if not folder.is_dir():
        (pytest.fail if os.environ.get("CI") else pytest.skip)("the reference material at ../shared is absent")
    return folder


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
