"""The witnesses themselves: a check that cannot fail proves nothing."""

import pytest
from aiohttp import ClientSession

from harness import discord_limits
from harness.discord_server import TOKEN, FakeDiscord, until


async def test_the_process_can_reach_no_server_but_the_one_it_is_given(service):
    async with FakeDiscord.serving() as other:
        await service.launch(f"import discord; discord.http.Route.BASE = 'http://127.0.0.1:{other.port}'")
        await until(lambda: "Cannot reach Discord" in service.log)
        await service.kill()
    assert not other.requests
    assert f"Confined: socket.connect ('127.0.0.1', {other.port})" in service.log
    service.log = ""


def button(custom_id="a", label="Go"):
    return {"type": 2, "custom_id": custom_id, "label": label}


def select(*options, **more):
    options = [{"label": "One", "value": str(at), **option} for at, option in enumerate(options)]
    return {"type": 3, "custom_id": "menu", "options": options, **more}


def rows(*controls):
    return {"components": [{"components": row} for row in controls]}


@pytest.mark.parametrize(
    ("most", "message"),
    [
        (1000, lambda n: {"content": "𝔸" * n}),
        (25, lambda n: {"nonce": "1" * n}),
        (1024, lambda n: {"attachments": [{"description": "x" * n}]}),
        (5, lambda n: rows(*([button(str(at))] for at in range(n)))),
        (5, lambda n: rows([button(str(at)) for at in range(n)])),
        (1, lambda n: rows([button()] * n)),
        (0, lambda n: rows([select({}), *[button()] * n])),
        (100, lambda n: rows([button("x" * n)])),
        (80, lambda n: rows([button(label="x" * n)])),
        (25, lambda n: rows([select(*[{}] * n)])),
        (1, lambda n: rows([select(*[{"value": "same"}] * n)])),
        (150, lambda n: rows([select({}, placeholder="x" * n)])),
        *((100, lambda n, key=key: rows([select({key: "x" * n})])) for key in ("label", "value", "description")),
    ],
)
def test_each_limit_is_kept_to_the_character(most, message):
    broken = [discord_limits.in_request("POST", "/", {"content": "Hi", **message(size)}) for size in (most, most + 1)]
    assert list(map(len, broken)) == [0, 1]


async def test_a_nonce_is_honoured_only_when_enforced_and_a_limit_is_refused():
    async with FakeDiscord.serving() as discord, ClientSession(headers={"Authorization": f"Bot {TOKEN}"}) as client:

        async def post(**body):
            async with client.post(f"http://127.0.0.1:{discord.port}/channels/1/messages", json=body) as answer:
                return await answer.json()

        ids = [(await post(content="Hi", nonce="n", enforce_nonce=enforce))["id"] for enforce in (True, True, False)]
        assert ids[0] == ids[1] != ids[2]
        assert (await post(content="x" * 2001))["code"] == 50035 and len(discord.posted(1)) == 2
