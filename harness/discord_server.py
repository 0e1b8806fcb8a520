"""A stand-in for Discord on loopback, for the real discord.py client in another process to call.

Unlike simcord it outlives the bot, honours nonces, and lets discord.py make its own retries.
"""

import asyncio
import json
import re
import time
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, field
from itertools import count
from typing import Any, Self, TypeVar

from aiohttp import BodyPartReader, web
from aiohttp.test_utils import TestServer

from harness import discord_limits, discord_schema
from harness.discord_limits import Json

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
TEXT, FILE = 3, 11

T = TypeVar("T")


@dataclass(frozen=True)
class User:
    """A member of the fake server."""

    id: int
    name: str

    @property
    def member(self) -> Json:
        user = {"id": str(self.id), "username": self.name, "discriminator": "0", "avatar": None}
        return {"user": user, "roles": [], "joined_at": None, "flags": 0, "permissions": "0"}


@dataclass
class Posted:
    """A message that the bot has posted in a channel."""

    id: int
    channel: int
    first: Json
    """As it was posted, which is all that notifies."""
    now: Json
    deleted: bool = False
    """It stays in the channel's list, as a record of whom it notified."""

    @property
    def content(self) -> str:
        return str(self.now.get("content", ""))

    @property
    def pinged(self) -> set[int]:
        allowed = self.first["allowed_mentions"].get("users", ())
        return {int(user) for user in allowed if f"<@{user}>" in self.first["content"]}

    @property
    def json(self) -> Json:
        empty: Json = {key: [] for key in ("attachments", "embeds", "mentions", "mention_roles")}
        off = dict.fromkeys(("tts", "pinned", "mention_everyone"), False)
        ids = {"id": str(self.id), "channel_id": str(self.channel), "type": 0, "author": BOT_USER}
        return {**empty, **off, **ids, "content": self.content, "flags": self.now.get("flags", 0)}


@dataclass
class Interaction:
    """A command or tap sent to the bot, with the answers that it has had."""

    channel: int
    session: web.WebSocketResponse | None
    acknowledged: bool = False
    answers: list[str] = field(default_factory=list)
    """The text of each version of the private answer."""
    followups: list[str] = field(default_factory=list)


@dataclass
class Fault:
    """An error to give in answer to matching requests."""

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
    """A request that Discord would reject. The arguments are the HTTP status and Discord's error code."""


class FakeDiscord:
    """Discord's gateway and the REST routes that the bot uses."""

    checks_schema = True
    port: int

    def __init__(self) -> None:
        self.ids = count(1000)
        self.messages: dict[int, list[Posted]] = {}
        self.requests: list[tuple[str, str]] = []  # (method, path), whatever became of them
        self.broken_limits: list[str] = []
        self.repeats = 0  # messages dropped for their nonce
        self.nonce_seconds = NONCE_SECONDS
        self.identified: Json | None = None
        self.session: web.WebSocketResponse | None = None
        self._faults: list[Fault] = []
        self._nonces: dict[str | None, tuple[Posted, float]] = {}
        self._interactions: dict[str, Interaction] = {}
        self._commands: list[Json] = []
        self._uploads: dict[str, bytes] = {}

    @classmethod
    @asynccontextmanager
    async def serving(cls) -> AsyncIterator[Self]:
        """Serve on a free loopback port, which is put in `port`."""
        fake, app = cls(), web.Application(client_max_size=2 * discord_limits.LARGEST_REQUEST)
        app.router.add_get("/gateway{rest:.*}", fake._gateway)
        app.router.add_get("/uploads/{id}", fake._download)
        app.router.add_route("*", "/{path:.*}", fake._answer)
        async with TestServer(app, host="127.0.0.1") as server:
            assert server.port
            fake.port = server.port
            yield fake

    def user(self, name: str) -> User:
        return User(next(self.ids), name)

    def posted(self, channel: int) -> list[Posted]:
        return self.messages.setdefault(channel, [])

    def fail(self, method: str, path: str, status: int, **details: Any) -> Fault:
        """Fail requests whose path matches a regular expression. Set the fault's `times` to 0 to end it."""
        self._faults.append(fault := Fault(method, path, status, **details))
        return fault

    def _fault(self, method: str, path: str) -> Fault | None:
        return next((one for one in self._faults if one.method == method and _applies(one, path)), None)

    async def slash(self, user: User, channel: int, command: str, /, **options: str | bytes) -> Interaction:
        """Send a slash command. An option given as bytes is an attached file."""
        name, *inner = command.split()
        files = {key: self._upload(value) for key, value in options.items() if isinstance(value, bytes)}
        given: list[Json] = [{"name": key, "type": FILE, "value": file["id"]} for key, file in files.items()]
        given += [{"name": key, "type": TEXT, "value": value} for key, value in options.items() if key not in files]
        given = [{"name": inner[0], "type": 1, "options": given}] if inner else given
        data = {"id": "1", "name": name, "type": 1, "options": given}
        resolved = {"attachments": {file["id"]: file for file in files.values()}}
        return await self._interact(user, channel, COMMAND, data | {"resolved": resolved})

    def _upload(self, content: bytes) -> Json:
        self._uploads[number := str(next(self.ids))] = content
        url = f"http://127.0.0.1:{self.port}/uploads/{number}"
        return {"id": number, "filename": "file", "size": len(content), "url": url, "proxy_url": url}

    async def _download(self, request: web.Request) -> web.Response:
        return web.Response(body=self._uploads[request.match_info["id"]])

    async def tap(self, user: User, channel: int, custom_id: str) -> Interaction:
        return await self._interact(user, channel, TAP, {"custom_id": custom_id, "component_type": 2})

    def server_of(self, channel: int) -> str:
        """Return the id of a channel's server."""
        return GUILD

    async def _interact(
        self, user: User, channel: int, kind: int, data: Json, tapped: Json | None = None
    ) -> Interaction:
        number, interaction = next(self.ids), Interaction(channel, self.session)
        self._interactions[f"token{number}"] = interaction
        event: Json = {"id": str(number), "token": f"token{number}", "type": kind, "data": data, "member": user.member}
        event |= {"application_id": "42", "version": 1, "attachment_size_limit": 10 * 2**20}
        event |= {"guild_id": self.server_of(channel), **({"message": tapped} if tapped else {})}
        event["channel"] = {"id": str(channel), "type": 0, "name": "games", "position": 0}
        with suppress(ConnectionError):  # the bot has just died
            await self._dispatch(self.session, "INTERACTION_CREATE", event)
        return interaction

    async def _dispatch(self, socket: web.WebSocketResponse | None, event: str, data: Json) -> None:
        assert socket is not None, "the bot is not connected"
        await socket.send_json({"op": 0, "s": next(self.ids), "t": event, "d": data})

    async def _gateway(self, request: web.Request) -> web.StreamResponse:
        if fault := self._fault("GET", "/gateway"):
            fault.hits += 1
            return web.Response(status=fault.status)
        socket = web.WebSocketResponse()
        try:
            with suppress(ConnectionError):
                await socket.prepare(request)
                await socket.send_json({"op": HELLO, "d": {"heartbeat_interval": 40_000}})
                async for frame in socket:
                    await self._on_frame(socket, frame.json())
        finally:
            if self.session is socket:
                self.session = None
        return socket

    async def _on_frame(self, socket: web.WebSocketResponse, frame: Json) -> None:
        if frame["op"] == HEARTBEAT:
            await socket.send_json({"op": HEARTBEAT_ACK})
        elif frame["op"] == RESUME:
            await socket.send_json({"op": INVALID_SESSION, "d": False})
        elif frame["op"] == IDENTIFY:
            ready = {"user": BOT_USER, "guilds": [], "session_id": "1"}
            await self._dispatch(socket, "READY", ready | {"resume_gateway_url": f"ws://127.0.0.1:{self.port}/gateway"})
            self.identified, self.session = frame["d"], socket

    async def _answer(self, request: web.Request) -> web.Response:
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
            broken = discord_limits.in_request(method, path, body, file_sizes)
            if self.checks_schema:
                broken += discord_schema.in_request(method, path, body)
            if broken:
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

    def _act(self, method: str, path: str, body: Any) -> Any:
        """Carry out a REST request, and return the body of the response."""
        match [method, *path.strip("/").split("/")]:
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
            case "DELETE", "channels", channel, "messages", number:
                self._edit(int(channel), int(number), {}).deleted = True
                return {}
            case "POST", "interactions", number, token, "callback":
                self._acknowledge(self._interactions[token], body)
                return {"interaction": {"id": number, "type": COMMAND}}
            case _, "webhooks", _, token, *original:
                if not (interaction := self._interactions[token]).acknowledged:
                    raise Refused(404, 10015)
                (interaction.answers if original else interaction.followups).append(body["content"])
                return Posted(next(self.ids), interaction.channel, body, {**body, "flags": EPHEMERAL}).json
        raise Refused(404, 0)

    def _post(self, channel: int, body: Json) -> Posted:
        first, at = self._nonces.get(body.get("nonce"), (None, 0))
        if first and body.get("enforce_nonce") and time.monotonic() < at + self.nonce_seconds:
            self.repeats += 1
            return first
        self.posted(channel).append(message := Posted(next(self.ids), channel, body, body))
        self._nonces[body.get("nonce")] = message, time.monotonic()
        return message

    def _edit(self, channel: int, number: int, body: Json) -> Posted:
        for message in self.posted(channel):
            if message.id == number and not message.deleted:
                message.now = message.now | body
                return message
        raise Refused(404, 10008)

    def _acknowledge(self, interaction: Interaction, body: Json) -> None:
        if interaction.acknowledged:
            raise Refused(400, 40060)
        interaction.acknowledged = True
        if body["type"] == REPLY:
            interaction.answers.append(body["data"]["content"])


def _applies(fault: Fault, path: str) -> bool:
    return fault.hits < fault.times and bool(re.fullmatch(fault.path, path))


async def _read(request: web.Request) -> tuple[Any, list[int]]:
    """Return a request's JSON body and the sizes of its files."""
    if request.content_type != "multipart/form-data":
        return json.loads(await request.read() or "null"), []
    reader = await request.multipart()
    parts = {part.name: await part.read() async for part in reader if isinstance(part, BodyPartReader)}
    return json.loads(parts.pop("payload_json", b"")), [len(file) for file in parts.values()]


def _json(body: Any, status: int = 200) -> web.Response:
    # discord.py takes a 429 without Via for a ban, and reads JSON only under exactly this type.
    headers = {"Via": "1.1 stand-in", "Content-Type": "application/json"}
    return web.Response(status=status, body=json.dumps(body).encode(), headers=headers)


async def until(condition: Callable[[], T | None], seconds: float = 60) -> T:
    """Wait until the condition gives something true, and return that."""
    async with asyncio.timeout(seconds):
        while not (found := condition()):  # noqa: ASYNC110
            await asyncio.sleep(0.01)
    return found
