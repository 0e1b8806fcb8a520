import pytest

from tests.support.channel import Channel


@pytest.fixture
async def channel(simcord_env, new_bot):
    channel = Channel(simcord_env, new_bot)
    await simcord_env.settle()
    return channel
