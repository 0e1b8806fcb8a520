"""turnpost run, as a process, against a stand-in for Discord on loopback."""

import signal

import pytest

from tests.support.discord_server import TOKEN


@pytest.mark.parametrize("stop", [signal.SIGTERM, signal.SIGINT])
async def test_it_prints_the_invite_link_connects_and_stops_cleanly(service, stop):
    await service.start(TURNPOST_LOG_LEVEL="debug")
    assert service.discord.identified["intents"] == 1
    service.process.send_signal(stop)
    assert await service.ended() == 0
    assert "client_id=42" in service.output and "permissions=274878024704" in service.output
    assert "Traceback" not in service.log and TOKEN not in service.output + service.log


@pytest.mark.parametrize(
    ("settings", "saying"),
    [
        ({"TURNPOST_DISCORD_TOKEN": "wrong.bot.token"}, "rejected the token"),
        ({"TURNPOST_DATABASE": "missing/x.db"}, "Cannot use the database"),
        ({"TURNPOST_REMIND_AFTER": "soon"}, "Fix TURNPOST_REMIND_AFTER"),
    ],
)
async def test_a_mistake_gets_one_line(service, settings, saying):
    await service.launch(**settings)
    assert (await service.ended(), service.log.count("\n")) == (2, 1) and saying in service.log
