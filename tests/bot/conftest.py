"""Fixtures for the front ends: mail servers, and a Discord channel under simcord."""

import pytest

from harness import discord_limits, discord_schema
from harness.dovecot import Dovecot
from harness.mail_servers import MailServers
from tests.support.channel import Channel


@pytest.fixture(scope="session")
def dovecot(needs_dovecot):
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
def simcord_env(simcord_env):
    """Also holds every request to Discord's limits and schema, as simcord lets many faults through."""
    yield simcord_env
    checks, requests = (discord_limits.in_request, discord_schema.in_request), simcord_env.http_requests
    assert not [fault for one in requests for check in checks for fault in check(one.method, one.path, one.json)]


@pytest.fixture
async def channel(simcord_env, new_bot):
    simcord_env.settle_timeout = 60  # importing a whole game can take longer than the usual 5 s on a busy machine
    channel = Channel(simcord_env, new_bot)
    await simcord_env.settle()
    return channel
