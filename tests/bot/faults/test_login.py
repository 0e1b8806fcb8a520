"""`turnpost run` as a process, started while Discord is down."""

from types import SimpleNamespace

import pytest

from harness.discord_server import until
from harness.mail_client import written
from harness.service import Service
from tests.support.auction import Auction
from tests.support.mail_players import MailPlayer

BRISK = """
from bot.discord import connection
connection.FIRST_RETRY = connection.LONGEST_RETRY = connection.SECONDS_TO_LOG_IN = 0.1
"""
LOGIN = "/users/@me"


@pytest.fixture
async def service(service, mail_servers):
    yield (with_mail := Service(service.discord, service.folder, mail_servers))
    await with_mail.kill()
    service.log = with_mail.log


async def answer_to(servers, person, text, parent=None):
    count = person.count
    servers.deliver(written(person.sender, text, parent=parent), person.address)
    await until(lambda: person.count > count)
    return person.last


async def test_mail_is_served_meanwhile_and_discord_joins_and_hears_what_it_missed(service, mail_servers):
    discord, ben = service.discord, MailPlayer(SimpleNamespace(servers=mail_servers), "Ben")
    await service.start()
    table = Auction(service)
    await table.slash(table.awaited, "game new", game="iberia")
    await table.slash(table.awaited, "game invite", address=ben.address, name="Ben")
    await until(lambda: ben.count and discord.posted(table.channel))
    service.process.terminate()
    await service.ended()

    def table_knows():
        return any("Ben" in post.content and "Ana" in post.content for post in discord.posted(table.channel)[:1])

    stages = [discord.fail("GET", path, 503) for path in (LOGIN, "/applications/.*", "/gateway")]
    await service.launch(BRISK)
    await until(lambda: stages[0].hits > 1)
    assert "In the lobby: Ana and Ben" in await answer_to(mail_servers, ben, "yes", ben.last)
    assert not table_knows()
    for stage in stages:
        await until(lambda: stage.hits)  # noqa: B023
        stage.times = 0
    await service.connected()
    await until(table_knows)
    assert "Ben" in (await table.slash(table.awaited, "game status")).answers[-1]
    assert "not taking logins just now (error 503). I will keep trying." in service.log
    assert "Unclosed" not in service.log and "ERROR bot" not in service.log


async def test_a_token_that_is_refused_only_later_still_stops_it(service):
    service.discord.fail("GET", LOGIN, 503, times=3)
    service.discord.fail("GET", LOGIN, 401)
    await service.launch(BRISK)
    assert await service.ended() == 2 and "Traceback" not in service.log
    assert service.log.splitlines()[-1].startswith("turnpost: Discord rejected the token. Reset it")


@pytest.mark.full_only
async def test_a_login_that_hangs_holds_up_neither_mail_nor_stopping(service, mail_servers):
    service.discord.fail("GET", LOGIN, 429, retry_after=3600)
    await service.launch(BRISK)
    ana = MailPlayer(SimpleNamespace(servers=mail_servers), "Ana")
    assert "reply with yes" in await answer_to(mail_servers, ana, "new iberia")
    service.process.terminate()
    assert await service.ended() == 0 and "ERROR" not in service.log
