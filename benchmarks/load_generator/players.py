"""The stand-in for Discord, with a crowd who type and tap, and a stopwatch on the bot's answers."""

import asyncio
import time
from collections.abc import Sequence
from random import Random
from typing import Any

import discord

from benchmarks.load_generator.turns import Turn, user_at
from bot.discord.views.widgets import custom_id
from harness.discord_limits import Json
from harness.discord_server import COMMAND, EPHEMERAL, TAP, FakeDiscord, Posted, User

AUTOCOMPLETE = 4
PATIENCE = 120
ROLES_A_SERVER = 10
MAY_VIEW = discord.Permissions(view_channel=True).value
TAPPED = 0.5
"""The share of players who tap rather than type."""


def taps(turn: Turn) -> bool:
    """Return whether this turn's player uses the buttons."""
    return Random(f"taps {turn.channel}").random() < TAPPED


class Players(FakeDiscord):
    """A fake Discord whose members make moves, and which times the answers."""

    checks_schema = False  # it would take processor time from the bot that is being measured

    def __init__(self) -> None:
        super().__init__()
        self._awaited: dict[tuple[str, int], asyncio.Future[float]] = {}
        self._servers: dict[int, int] = {}

    async def announce_servers(self, crowd: Sequence[Turn]) -> None:
        """Describe every server to the bot, as Discord does after a login. discord.py keeps them all in memory."""
        servers: dict[int, list[Json]] = {}
        for turn in crowd:
            self._servers[turn.channel] = turn.server
            channel = {"id": str(turn.channel), "type": 0, "name": f"table-{turn.channel}", "position": 0}
            servers.setdefault(turn.server, []).append(channel)
        for server, channels in servers.items():
            roles = [{"id": str(server * 100 + at), "name": f"Role {at}"} for at in range(1, ROLES_A_SERVER)]
            everyone = {"id": str(server), "name": "@everyone", "permissions": str(MAY_VIEW)}
            guild = {"id": str(server), "name": "Games", "channels": channels, "roles": [everyone, *roles]}
            await self._dispatch(self.session, "GUILD_CREATE", guild)
            await asyncio.sleep(0.002)

    def server_of(self, channel: int) -> str:
        return str(self._servers.get(channel) or super().server_of(channel))

    async def move(self, turn: Turn) -> tuple[float, float]:
        """Return the seconds until the table's message has come with its picture, and until the mover's panel has."""
        if not self.posted(turn.channel):
            self.posted(turn.channel).append(Posted(int(turn.post), turn.channel, {}, {}))
        if taps(turn) and turn.decision:
            button = custom_id("play", turn.game, turn.seat, turn.decision, turn.move)
            table, panel = await self._tap(turn, button.id, EPHEMERAL, "table", "panel")
        else:
            table, panel = await self._type(turn, COMMAND, turn.move, "table", "panel")
        return table, panel

    async def look(self, turn: Turn) -> float:
        """Return the seconds to answer what comes before a move: a tap on Take turn, or a keystroke."""
        if taps(turn):
            [seconds] = await self._tap(turn, custom_id("turn", turn.game, turn.stage).id, 0, "panel")
        else:
            typed = turn.move[: Random(turn.channel).randint(0, len(turn.move))]
            [seconds] = await self._type(turn, AUTOCOMPLETE, typed, "suggestions")
        return seconds

    async def command(self, turn: Turn, name: str) -> str:
        """Send a slash command with no options, and return the text of its answer."""
        await self._timed(turn, COMMAND, {"id": "1", "name": name, "type": 1}, None, ["panel"])
        return self._interactions[next(reversed(self._interactions))].answers[-1]

    async def _type(self, turn: Turn, kind: int, text: str, *answers: str) -> list[float]:
        option = {"name": "text", "type": 3, "value": text, "focused": kind == AUTOCOMPLETE}
        return await self._timed(turn, kind, {"id": "1", "name": "move", "type": 1, "options": [option]}, None, answers)

    async def _tap(self, turn: Turn, button: str, flags: int, *answers: str) -> list[float]:
        message = Posted(next(self.ids), turn.channel, {}, {"flags": flags}).json
        return await self._timed(turn, TAP, {"custom_id": button, "component_type": 2}, message, answers)

    async def _timed(
        self, turn: Turn, kind: int, data: Json, message: Json | None, answers: Sequence[str]
    ) -> list[float]:
        """Send an interaction, and return the seconds until each of these answers has arrived."""
        for answer in answers:
            self._awaited[answer, turn.channel] = asyncio.get_running_loop().create_future()
        began = time.monotonic()
        user = User(user_at(turn.channel, turn.seat), "Player")
        sent = await self._interact(user, turn.channel, kind, data, message)
        try:
            async with asyncio.timeout(PATIENCE):
                return [await self._awaited[answer, turn.channel] - began for answer in answers]
        except TimeoutError:
            raise RuntimeError(f"{turn} did not bring its {' and '.join(answers)}, but: {sent.answers}") from None

    def _act(self, method: str, path: str, body: Any) -> Any:
        match path.strip("/").split("/"):
            case "channels", channel, *_ if body and body.get("attachments"):
                self._arrived("table", int(channel))
            case "webhooks", _, token, "messages", _:
                self._arrived("panel", self._interactions[token].channel)
            case "interactions", _, token, _ if "choices" in body.get("data", ()):
                self._arrived("suggestions", self._interactions[token].channel)
        return super()._act(method, path, body)

    def _arrived(self, answer: str, channel: int) -> None:
        if (waiting := self._awaited.get((answer, channel))) and not waiting.done():
            waiting.set_result(time.monotonic())
