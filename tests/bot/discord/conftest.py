import pytest

from tests.support import discord_limits
from tests.support.channel import Channel


@pytest.fixture
async def channel(simcord_env, new_bot):
    channel = Channel(simcord_env, new_bot)
    await simcord_env.settle()
    yield channel
    # simcord lets many of these through.
    asked = simcord_env.http_requests
    assert not [broken for one in asked for broken in discord_limits.in_request(one.method, one.path, one.json)]
