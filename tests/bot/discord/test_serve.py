"""turnpost run, as a process, against a stand-in for Discord on loopback."""

import json
import signal
from types import SimpleNamespace

import pytest

from harness.discord_server import TOKEN, until
from harness.mail_client import written
from harness.service import Service
from tests.support.command import turnpost_in
from tests.support.mail_players import MailPlayer


@pytest.mark.parametrize("stop", [signal.SIGTERM, signal.SIGINT])
async def test_it_prints_the_invite_link_connects_and_stops_cleanly(service, stop):
    await service.start(TURNPOST_LOG_LEVEL="debug")
    assert service.discord.identified["intents"] == 1
    service.process.send_signal(stop)
    assert await service.ended() == 0
    assert "client_id=42" in service.output and "permissions=309237763072" in service.output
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


async def test_beside_a_running_bot_a_second_is_refused_and_the_operators_commands_work(service, monkeypatch, capsys):
    turnpost = turnpost_in(service.folder, monkeypatch, capsys)
    await service.start()
    await until(lambda: "has started" in service.log and "Connected to Discord" in service.log)
    second, before = Service(service.discord, service.folder), service.database.read_bytes()
    await second.launch()
    assert await second.process.wait() == 2
    await until(lambda: second.log)
    assert second.log == "turnpost: Another Turnpost is already using turnpost.db. Stop that one first.\n"
    assert service.database.read_bytes() == before and service.discord.requests.count(("GET", "/users/@me")) == 1

    assert await turnpost("health") == (0, '{"healthy": true, "problems": []}\n')
    assert "ok  Database: turnpost.db is sound." in (await turnpost("doctor"))[1]
    assert (await turnpost("backup now.db"))[0] == 0
    await service.kill()
    assert (await turnpost("restore now.db"))[0] == 0  # the lock died with the bot


async def test_it_does_not_start_afresh_when_its_database_has_gone_and_left_backups(service):
    (service.folder / "backups").mkdir()
    (service.folder / "backups/turnpost-2027-01-15-080000.db").touch()
    await service.launch()
    assert await service.ended() == 2 and "turnpost restore backups/turnpost-2027-01-15-080000.db" in service.log
    assert not service.database.exists()


A_BUG_THAT_QUOTES_THE_DECKS = """
from games.registry import GAMES
def fail(position, *_):
    raise KeyError(position.decks.player)
GAMES["iberia"].play = fail
"""


async def test_the_log_of_a_game_and_a_bug_holds_no_secret(service, mail_servers):
    service = Service(service.discord, service.folder, mail_servers)
    ana = MailPlayer(SimpleNamespace(servers=mail_servers), "Ana")

    async def write(text, parent=None):
        count = ana.count
        mail_servers.deliver(written(ana.sender, text, parent=parent), ana.address)
        await until(lambda: ana.count > count)

    try:
        await service.start(A_BUG_THAT_QUOTES_THE_DECKS, TURNPOST_LOG_LEVEL="debug")
        await write("new iberia")
        await write("yes", ana.last)
        await write("join as Second\nstart", ana.last)
        await write("end", ana.last)
    finally:
        await service.kill()
    with service.peeking() as database:
        secrets = [secret for (secret,) in database.execute("SELECT secret FROM mail_secrets")]
        [(position,)] = database.execute("SELECT position FROM games")
    cards = json.loads(position)["decks"]["player"]
    assert "KeyError" in service.log and "in fail" in service.log and secrets and cards
    for secret in (TOKEN, mail_servers.settings.password, "@example.org", *secrets, *(f"'{card}'" for card in cards)):
        assert secret not in service.log
    assert "Confined" not in service.log
