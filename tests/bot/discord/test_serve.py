"""turnpost run, as a process, against a stand-in for Discord's login routes and gateway on loopback."""

import asyncio
import json
import os
import signal
import sys
from pathlib import Path

import pytest
from aiohttp import web
from aiohttp.test_utils import TestServer

TOKEN = "good.bot.token"
USER = {"id": "42", "username": "Turnpost", "discriminator": "0", "avatar": None}
APPLICATION = {"id": "42", "name": "Turnpost", "description": "", "icon": None, "owner": USER, "verify_key": ""}
PROGRAM = """
import sys, discord, yarl
from bot.cli import main
discord.http.Route.BASE = sys.argv[1]
discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(sys.argv[1] + "/gateway")
sys.exit(main(["run"]))
"""


class StandIn:
    def __init__(self):
        self.identified = asyncio.get_running_loop().create_future()

    async def answer(self, request):
        if request.path.startswith("/gateway"):
            socket = web.WebSocketResponse()
            await socket.prepare(request)
            await socket.send_json({"op": 10, "d": {"heartbeat_interval": 40_000}})
            async for message in socket:
                if message.json()["op"] == 2:
                    self.identified.set_result(message.json()["d"])
            return socket
        known = request.headers["Authorization"] == f"Bot {TOKEN}"
        application = {**APPLICATION, "bot_public": False, "bot_require_code_grant": False}
        body = {"/users/@me": USER, "/oauth2/applications/@me": application}.get(request.path, [])
        return web.Response(
            status=200 if known else 401, body=json.dumps(body).encode(), content_type="application/json"
        )


@pytest.fixture
async def stand_in(tmp_path):
    stand_in, app, started = StandIn(), web.Application(), []
    app.router.add_route("*", "/{path:.*}", stand_in.answer)
    async with TestServer(app) as server:

        async def run(**settings):
            environment = {"PATH": os.environ["PATH"], "PYTHONPATH": str(Path(__file__).parents[3]), **settings}
            pipes = {"stdout": asyncio.subprocess.PIPE, "stderr": asyncio.subprocess.PIPE}
            command = (sys.executable, "-c", PROGRAM, f"http://{server.host}:{server.port}")
            started.append(await asyncio.create_subprocess_exec(*command, env=environment, cwd=tmp_path, **pipes))
            return started[-1]

        stand_in.run = run
        yield stand_in
        for process in started:
            if process.returncode is None:
                process.kill()
                await process.wait()


@pytest.mark.parametrize("stop", [signal.SIGTERM, signal.SIGINT])
async def test_it_prints_the_invite_link_connects_and_stops_cleanly(stand_in, stop):
    process = await stand_in.run(TURNPOST_DISCORD_TOKEN=TOKEN, TURNPOST_LOG_LEVEL="debug")
    async with asyncio.timeout(60):
        assert (await stand_in.identified)["intents"] == 1
        process.send_signal(stop)
        out, errors = (stream.decode() for stream in await process.communicate())
    assert "client_id=42" in out and "permissions=274878024704" in out
    assert process.returncode == 0 and "Traceback" not in errors and TOKEN not in out + errors


@pytest.mark.parametrize(
    ("settings", "saying"),
    [
        ({"TURNPOST_DISCORD_TOKEN": "wrong.bot.token"}, "rejected the token"),
        ({"TURNPOST_DISCORD_TOKEN": TOKEN, "TURNPOST_DATABASE": "missing/x.db"}, "Cannot use the database"),
        ({"TURNPOST_DISCORD_TOKEN": TOKEN, "TURNPOST_REMIND_AFTER": "soon"}, "Fix TURNPOST_REMIND_AFTER"),
    ],
)
async def test_a_mistake_gets_one_line(stand_in, settings, saying):
    process = await stand_in.run(**settings)
    _, errors = await asyncio.wait_for(process.communicate(), 60)
    assert (process.returncode, errors.count(b"\n")) == (2, 1) and saying in errors.decode()
