import os

import pytest

from harness import discord_limits
from harness.dovecot import PROGRAM, Dovecot
from harness.mail_servers import MailServers
from tests.support.channel import Channel


@pytest.fixture(scope="session")
def dovecot():
    if not PROGRAM:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("Dovecot is absent: apt-get install dovecot-imapd")
    server = Dovecot()
    yield server
    server.remove()


@pytest.fixture
def mail_servers(dovecot):
    """Real SMTP and IMAP servers on loopback, with an empty mailbox for the bot."""
    servers = MailServers(dovecot)
    servers.start_imap()
    servers.start_smtp()
    yield servers
    servers.stop_smtp()


@pytest.fixture
async def channel(simcord_env, new_bot):
    simcord_env.settle_timeout = 60  # importing a whole game can take longer than the usual 5 s on a busy machine
    channel = Channel(simcord_env, new_bot)
    await simcord_env.settle()
    yield channel
    # simcord lets many of these through.
    asked = simcord_env.http_requests
    assert not [broken for one in asked for broken in discord_limits.in_request(one.method, one.path, one.json)]
