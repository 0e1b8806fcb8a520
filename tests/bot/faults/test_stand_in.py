"""The witnesses themselves: a check that cannot fail proves nothing."""

from tests.support.discord_server import StandIn


async def test_the_process_can_reach_no_server_but_the_one_it_is_given(service):
    async with StandIn.serving() as other:
        await service.launch(f"import discord; discord.http.Route.BASE = 'http://127.0.0.1:{other.port}'")
        assert await service.ended() == 1
    assert "Cannot reach Discord" in service.log and not other.requests
    assert f"Confined: socket.connect ('127.0.0.1', {other.port})" in service.log
    service.log = ""
