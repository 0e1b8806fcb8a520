"""One member's costly requests, against `turnpost run` with its default limits."""

from bot.referee.core.jobs import STILL_WORKING
from harness.discord_server import until
from tests.support.auction import Auction

TRIES = 24
# A try that lasts until the test lets it end, since no real one is slow on every machine.
SLOW_TRIES = """
import os, time
from bot.referee.play import preview_service

def slow(*args, real=preview_service.build_preview):
    while not os.path.exists("finish"):
        time.sleep(0.01)
    return real(*args)

preview_service.build_preview = slow
"""


async def test_no_move_waits_for_a_flood_of_tries(service):
    del service.settings["TURNPOST_REQUESTS_PER_MINUTE"]
    await service.start(SLOW_TRIES)
    own, other = await Auction(service).open(), await Auction(service).open()
    tries = [await service.discord.slash(own.awaited, own.channel, "try", text="pass") for _ in range(TRIES)]
    await until(lambda: sum(bool(one.answers) for one in tries) == TRIES - 1)
    assert {one.answers[0] for one in tries if one.answers} == {STILL_WORKING}
    (running,) = (one for one in tries if not one.answers)
    await other.goes_on()
    await own.goes_on()
    (service.folder / "finish").touch()
    assert "Only a try" in (await until(lambda: running.answers))[0]
