"""The stand-in for Discord, with a crowd who type moves and a stopwatch on the bot's answers."""

import asyncio
import time
from collections.abc import Sequence
from random import Random
from typing import Any

from benchmarks.load_generator.crowd import Copy
from harness.discord_server import FakeDiscord, Posted, User

COMMAND, AUTOCOMPLETE = 2, 4
PATIENCE = 120
ROLES_A_SERVER = 10


class Players(FakeDiscord):
    """A fake Discord whose members type moves, and which times the answers."""

    checks_schema = False  # it would take processor time from the bot that is being measured

    def __init__(self) -> None:
        super().__init__()
        self._awaited: dict[tuple[str, int], asyncio.Future[float]] = {}

    async def announce_servers(self, crowd: Sequence[Copy]) -> None:
        """Describe every server to the bot, as Discord does after a login. discord.py keeps them all in memory."""
        servers: dict[int, list[dict[str, Any]]] = {}
        for copy in crowd:
            channel = {"id": str(copy.channel), "type": 0, "name": f"table-{copy.channel}", "position": 0}
            servers.setdefault(copy.server, []).append(channel)
        for server, channels in servers.items():
            roles = [{"id": str(server * 100 + at), "name": f"Role {at}"} for at in range(ROLES_A_SERVER)]
            guild = {"id": str(server), "name": "Games", "channels": channels, "roles": roles}
            await self._dispatch(self.session, "GUILD_CREATE", guild)
            await asyncio.sleep(0.002)

    async def move(self, copy: Copy) -> tuple[float, float]:
        """Seconds until the table's message has arrived with its picture, and until the mover's panel has."""
        self.posted(copy.channel).append(Posted(int(copy.moment.post.message), copy.channel, {}, {}))
        table, panel = await self._type(copy, COMMAND, copy.moment.move, "table", "panel")
        return table, panel

    async def keystroke(self, copy: Copy) -> float:
        """Seconds until the suggestions for some beginning of its next move have arrived."""
        typed = copy.moment.move[: Random(copy.channel).randint(0, len(copy.moment.move))]
        [seconds] = await self._type(copy, AUTOCOMPLETE, typed, "suggestions")
        return seconds

    async def _type(self, copy: Copy, kind: int, text: str, *answers: str) -> list[float]:
        for answer in answers:
            self._awaited[answer, copy.channel] = asyncio.get_running_loop().create_future()
        option = {"name": "text", "type": 3, "value": text, "focused": kind == AUTOCOMPLETE}
        command, began = {"id": "1", "name": "move", "type": 1, "options": [option]}, time.monotonic()
        await self._interact(User(copy.user(copy.moment.seat), "Player"), copy.channel, kind, command)
        try:
            async with asyncio.timeout(PATIENCE):
                return [await self._awaited[answer, copy.channel] - began for answer in answers]
        except TimeoutError:
            raise RuntimeError(f'No {" and ".join(answers)} came for "{text}" in {copy.kind}.') from None

    def _act(self, method: str, path: str, body: Any) -> Any:
        match path.strip("/").split("/"):
            case "channels", channel, *_ if body.get("attachments"):
                self._arrived("table", int(channel))
            case "webhooks", _, token, *_ if body.get("attachments"):
                self._arrived("panel", self._interactions[token].channel)
            case "interactions", _, token, _ if "choices" in body.get("data", ()):
                self._arrived("suggestions", self._interactions[token].channel)
        return super()._act(method, path, body)

    def _arrived(self, answer: str, channel: int) -> None:
        if not (waiting := self._awaited[answer, channel]).done():
            waiting.set_result(time.monotonic())
