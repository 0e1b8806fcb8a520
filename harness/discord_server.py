"""A stand-in for Discord on loopback, for the real discord.py client in another process to call.

Unlike simcord it outlives the bot, honours nonces, and lets discord.py make its own retries.
"""

import asyncio
import json
import re
import time
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, field
from itertools import count

from aiohttp import web
from aiohttp.test_utils import TestServer

from harness import discord_limits

TOKEN = "good.bot.token"
GUILD = "7"
BOT_USER = {"id": "42", "username": "Turnpost", "discriminator": "0", "avatar": None}
APPLICATION = {
    **{"id": "42", "name": "Turnpost", "description": "", "icon": None, "owner": BOT_USER, "verify_key": ""},
    **{"bot_public": False, "bot_require_code_grant": False},
}
NONCE_SECONDS = 120  # "a few minutes"
HELLO, HEARTBEAT, HEARTBEAT_ACK, IDENTIFY, RESUME, INVALID_SESSION = 10, 1, 11, 2, 6, 9
COMMAND, TAP, REPLY, EPHEMERAL = 2, 3, 4, 64


@dataclass(frozen=True)
class User:
    id: int
    name: str

    @property
    def member(self):
        user = {"id": str(self.id), "username": self.name, "discriminator": "0", "avatar": None}
        return {"user": user, "roles": [], "joined_at": None, "flags": 0, "permissions": "0"}


@dataclass
class Posted:
    id: int
    channel: int
    first: dict
    """As it was posted, which is all that notifies."""
    now: dict

    @property
    def content(self):
        return self.now.get("content", "")

    @property
    def pinged(self):
        allowed = self.first["allowed_mentions"].get("users", ())
        return {int(user) for user in allowed if f"<@{user}>" in self.first["content"]}

    @property
    def json(self):
        empty = {key: [] for key in ("attachments", "embeds", "mentions", "mention_roles")}
        off = dict.fromkeys(("tts", "pinned", "mention_everyone"), False)
        ids = {"id": str(self.id), "channel_id": str(self.channel), "type": 0, "author": BOT_USER}
        return {**empty, **off, **ids, "content": self.content, "flags": self.now.get("flags", 0)}


@dataclass
class Interaction:
    channel: int
    session: web.WebSocketResponse
    acknowledged: bool = False
    answers: list = field(default_factory=list)
    """The text of each version of the private answer."""
    followups: list = field(default_factory=list)


@dataclass
class Fault:
    method: str
    path: str
    status: int
    code: int = 0
    times: float = float("inf")
    retry_after: float = 0.05
    after_acting: bool = False
    """The request takes effect, and only its answer is lost."""
    hits: int = 0


class Refused(Exception):
    pass


class FakeDiscord:
    def __init__(self):
        self.ids = count(1000)
        self.messages = {}
        self.requests = []  # (method, path), whatever became of them
        self.broken_limits = []
        self.repeats = 0  # messages dropped for their nonce
        self.nonce_seconds = NONCE_SECONDS
        self.identified = None
        self.session = None
        self._faults, self._nonces, self._interactions, self._commands = [], {}, {}, []

    @classmethod
    @asynccontextmanager
    async def serving(cls):
        stand_in, app = cls(), web.Application(client_max_size=2 * discord_limits.LARGEST_REQUEST)
        app.router.add_get("/gateway{rest:.*}", stand_in._gateway)
        app.router.add_route("*", "/{path:.*}", stand_in._answer)
        async with TestServer(app, host="127.0.0.1") as server:
            stand_in.port = server.port
            yield stand_in

    def user(self, name):
        return User(next(self.ids), name)

    def posted(self, channel):
        return self.messages.setdefault(channel, [])

    def fail(self, method, path, status, **details):
        """`path` is a regular expression. Set the fault's `times` to 0 to end it."""
        self._faults.append(fault := Fault(method, path, status, **details))
        return fault

    def _fault(self, method, path):
        return next((one for one in self._faults if one.method == method and _applies(one, path)), None)

    async def slash(self, user, channel, command, /, **options):
        name, *inner = command.split()
        given = [{"name": key, "type": 3, "value": value} for key, value in options.items()]
        given = [{"name": inner[0], "type": 1, "options": given}] if inner else given
        return await self._interact(user, channel, COMMAND, {"id": "1", "name": name, "type": 1, "options": given})

    async def tap(self, user, channel, custom_id):
        return await self._interact(user, channel, TAP, {"custom_id": custom_id, "component_type": 2})

    async def _interact(self, user, channel, kind, data):
        number, interaction = next(self.ids), Interaction(channel, self.session)
        self._interactions[f"token{number}"] = interaction
        event = {"id": str(number), "token": f"token{number}", "type": kind, "data": data, "member": user.member}
        event |= {"application_id": "42", "version": 1, "guild_id": GUILD, "attachment_size_limit": 10 * 2**20}
        event["channel"] = {"id": str(channel), "type": 0, "name": "games", "position": 0}
        with suppress(ConnectionError):  # the bot has just died
            await self._dispatch(self.session, "INTERACTION_CREATE", event)
        return interaction

    async def _dispatch(self, socket, event, data):
        await socket.send_json({"op": 0, "s": next(self.ids), "t": event, "d": data})

    async def _gateway(self, request):
        if fault := self._fault("GET", "/gateway"):
            fault.hits += 1
            return web.Response(status=fault.status)
        socket = web.WebSocketResponse()
        try:
            with suppress(ConnectionError):
                await socket.prepare(request)
                await socket.send_json({"op": HELLO, "d": {"heartbeat_interval": 40_000}})
                async for frame in socket:
                    await self._hear(socket, frame.json())
        finally:
            if self.session is socket:
                self.session = None
        return socket

    async def _hear(self, socket, frame):
        if frame["op"] == HEARTBEAT:
            await socket.send_json({"op": HEARTBEAT_ACK})
        elif frame["op"] == RESUME:
            await socket.send_json({"op": INVALID_SESSION, "d": False})
        elif frame["op"] == IDENTIFY:
            ready = {"user": BOT_USER, "guilds": [], "session_id": "1"}
            await self._dispatch(socket, "READY", ready | {"resume_gateway_url": f"ws://127.0.0.1:{self.port}/gateway"})
            self.identified, self.session = frame["d"], socket

    async def _answer(self, request):
        method, path = request.method, request.path
        try:
            body, file_sizes = await _read(request)
        except (ConnectionError, ValueError):  # the bot died halfway through sending it
            return web.Response(status=400)
        self.requests.append((method, path))
        fault = self._fault(method, path)
        try:
            if (
                not path.startswith(("/interactions", "/webhooks"))
                and request.headers["Authorization"] != f"Bot {TOKEN}"
            ):
                raise Refused(401, 0)
            if broken := discord_limits.in_request(method, path, body, file_sizes):
                self.broken_limits += broken
                raise Refused(400, 50035)
            answer = None if fault and not fault.after_acting else self._act(method, path, body)
        except Refused as refusal:
            return _json({"message": "Refused", "code": refusal.args[1]}, refusal.args[0])
        if fault:
            fault.hits += 1
            return _json(
                {"message": "Made to fail", "code": fault.code, "retry_after": fault.retry_after}, fault.status
            )
        return _json(answer)

    def _act(self, method, path, body):
        match method, *path.strip("/").split("/"):
            case "GET", "users", "@me":
                return BOT_USER
            case "GET", "oauth2", "applications", "@me":
                return APPLICATION
            case _, "applications", _, "commands":
                self._commands = [{**one, "id": "1", "application_id": "42"} for one in body or self._commands]
                return self._commands
            case "POST", "users", "@me", "channels":  # a person's direct messages have their own id here
                recipient = User(body["recipient_id"], "Somebody").member["user"]
                return {"id": recipient["id"], "type": 1, "recipients": [recipient]}
            case "POST", "channels", channel, "messages":
                return self._post(int(channel), body).json
            case "PATCH", "channels", channel, "messages", number:
                return self._edit(int(channel), int(number), body).json
            case "POST", "interactions", number, token, "callback":
                self._acknowledge(self._interactions[token], body)
                return {"interaction": {"id": number, "type": COMMAND}}
            case _, "webhooks", _, token, *original:
                if not (interaction := self._interactions[token]).acknowledged:
                    raise Refused(404, 10015)
                (interaction.answers if original else interaction.followups).append(body["content"])
                return Posted(next(self.ids), interaction.channel, body, {**body, "flags": EPHEMERAL}).json
        raise Refused(404, 0)

    def _post(self, channel, body):
        first, at = self._nonces.get(body.get("nonce"), (None, 0))
        if first and body.get("enforce_nonce") and time.monotonic() < at + self.nonce_seconds:
            self.repeats += 1
            return first
        self.posted(channel).append(message := Posted(next(self.ids), channel, body, body))
        self._nonces[body.get("nonce")] = message, time.monotonic()
        return message

    def _edit(self, channel, number, body):
        for message in self.posted(channel):
            if message.id == number:
                message.now = message.now | body
                return message
        raise Refused(404, 10008)

    def _acknowledge(self, interaction, body):
        if interaction.acknowledged:
            raise Refused(400, 40060)
        interaction.acknowledged = True
        if body["type"] == REPLY:
            interaction.answers.append(body["data"]["content"])


def _applies(fault, path):
    return fault.hits < fault.times and re.fullmatch(fault.path, path)


async def _read(request):
    if request.content_type != "multipart/form-data":
        return json.loads(await request.read() or "null"), []
    parts = {part.name: await part.read() async for part in await request.multipart()}
    return json.loads(parts.pop("payload_json", "")), [len(file) for file in parts.values()]


def _json(body, status=200):
    # discord.py takes a 429 without Via for a ban, and reads JSON only under exactly this type.
    headers = {"Via": "1.1 stand-in", "Content-Type": "application/json"}
    return web.Response(status=status, body=json.dumps(body).encode(), headers=headers)


async def until(condition, seconds=60):
    """Returns what the condition gave."""
    async with asyncio.timeout(seconds):
        while not (found := condition()):  # noqa: ASYNC110
            await asyncio.sleep(0.01)
    return found
