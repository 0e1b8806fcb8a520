"""How much one member, within the default limits, can slow other tables. Linux only.

`turnpost run` serves five moves a second at other tables, as in load.py. It does so first when idle, then once for each
mix of costly requests, then idle again. Each mix comes from a member with a fresh allowance, who spends a third of a
minute's requests at once and then sends them as fast as the limits allow.
"""

import asyncio
import gzip
import json
from argparse import ArgumentParser
from collections.abc import Awaitable, Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import count, cycle, islice
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from time import process_time
from typing import Any

from aiohttp import web

from benchmarks.load_generator import crowd, originals, served
from benchmarks.load_generator.crowd import Copy
from benchmarks.load_generator.originals import Moment, Original
from benchmarks.load_generator.players import AUTOCOMPLETE, Players
from benchmarks.load_generator.turns import Turn, ready
from bot.discord.mentions import to_account_id
from bot.referee.core.match import Match
from bot.referee.core.referee import Referee
from bot.referee.tables import import_game
from config.settings import Settings
from harness.discord_server import COMMAND, User, until
from harness.worst_cases import game_of_passes
from renderer.registry import RENDERERS
from storage import games, people

RATE = 5
BURST = 40
REQUESTS_A_SECOND = 4
KEYSTROKES_A_SECOND = 10
ATTACHMENT = 11
POSITIONS = 6
"""Of each game, for each member: enough that the bot's caches do not answer for them."""


class Server(Players):
    """The stand-in for Discord, which also serves uploaded files."""

    def __init__(self) -> None:
        super().__init__()
        self.files: list[bytes] = []

    async def _answer(self, request: web.Request) -> Any:
        if request.path.startswith("/files/"):
            return web.Response(body=self.files[int(request.path.removeprefix("/files/"))])
        return await super()._answer(request)

    async def send(self, user: User, channel: int, kind: int, command: str, **options: str) -> Any:
        given = [{"name": key, "type": 3, "value": value, "focused": kind != COMMAND} for key, value in options.items()]
        return await self._interact(user, channel, kind, {"id": "1", "name": command, "type": 1, "options": given})

    async def upload(self, user: User, number: int) -> Any:
        """Import one of `files` into an empty channel."""
        url, size = f"http://127.0.0.1:{self.port}/files/{number}", len(self.files[number])
        file = {"id": "1", "filename": "game.json", "size": size, "url": url, "proxy_url": url}
        option = {"name": "import", "type": 1, "options": [{"name": "file", "type": ATTACHMENT, "value": "1"}]}
        command = {"id": "1", "name": "game", "type": 1, "options": [option], "resolved": {"attachments": {"1": file}}}
        return await self._interact(user, 10**7 + next(self.ids), COMMAND, command)


@dataclass
class Member:
    """Somebody with seats in late games, and every costly request that they can make."""

    server: Server
    user: User
    tables: Sequence[Copy]

    def __post_init__(self) -> None:
        rail = [table for table in self.tables if table.kind == "1858"]
        lays = [(table.channel, move) for table in rail for move in _lays(table.moment)]
        boards = [(table.channel, subject) for table in rail for subject in RENDERERS["1858"].subjects]
        self._lays, self._boards = (cycle(Random(0).sample(each, len(each))) for each in (lays, boards))
        self._pandemics = cycle(table.channel for table in self.tables if table.kind != "1858")
        self._files = cycle(range(len(self.server.files)))

    async def _lay(self, kind: int, command: str, ending: str = "") -> Any:
        channel, move = next(self._lays)
        return await self.server.send(self.user, channel, kind, command, text=move + ending)

    async def tries(self) -> Any:
        return await self._lay(COMMAND, "try")

    async def unfinished_moves(self) -> Any:
        return await self._lay(COMMAND, "move")

    async def keystroke(self) -> Any:
        return await self._lay(AUTOCOMPLETE, "move", " ")

    async def boards(self) -> Any:
        channel, subject = next(self._boards)
        return await self.server.send(self.user, channel, COMMAND, "board", show=subject)

    async def odds(self) -> Any:
        return await self.server.send(self.user, next(self._pandemics), COMMAND, "odds")

    async def uploads(self) -> Any:
        return await self.server.upload(self.user, next(self._files))


Ask = Callable[[Member], Awaitable[Any]]
KINDS: list[Ask] = [Member.tries, Member.unfinished_moves, Member.boards, Member.odds, Member.uploads]
MIXES: dict[str, list[Ask]] = {ask.__name__: [ask] for ask in KINDS} | {"everything": KINDS}


def _lays(moment: Moment) -> list[str]:
    menu = Match(moment.row).menu(moment.seat, "lay")
    return [choice.move for choice in menu.choices] if menu else []


def _costliest(played: Sequence[Original]) -> Iterator[tuple[str, Moment]]:
    """Yield the late track-laying positions with the slowest tile sheets, and late positions of the other games."""

    def cost(moment: Moment) -> float:
        began, match = process_time(), Match(moment.row)
        for move in _lays(moment)[:3]:
            match.menu(moment.seat, move)
        return process_time() - began

    laying = [one for game in played if game.kind == "1858" for one in game.moments if one.move.startswith("lay")]
    yield from (("1858", one) for one in sorted(laying[len(laying) // 2 :], key=cost)[-POSITIONS:])
    yield from ((game.kind, one) for game in played if game.kind != "1858" for one in game.moments[-POSITIONS:])


def _costly_files() -> list[bytes]:
    """Return the files that take the most memory, just over and just under the limit, and the most time."""
    short_texts = b"[" + '"ĉ",'.encode() * 1_677_000 + '"😀"]'.encode()
    long_texts = b"[" + '"ĉabcdefghijklmno",'.encode() * (import_game.MOST_VALUES - 1) + '"😀"]'.encode()
    return [gzip.compress(raw) for raw in (short_texts, long_texts, game_of_passes())]


async def _give_seats(database: Path, members: Sequence[tuple[User, Sequence[Copy]]]) -> None:
    referee = Referee(Settings(database=database))
    await referee.database.open()
    for user, tables in members:
        for table in tables:
            row = (await referee.match_at(to_account_id(table.channel))).row
            async with referee.database.transaction() as session:
                person, seats = await people.person_for(session, to_account_id(user.id)), list(row.seats)
                seats[table.moment.seat] = replace(seats[table.moment.seat], person=person)
                await games.save_seats(session, row.id, seats)
    await referee.database.close()


async def _flood(member: Member, mix: Sequence[Ask], asked: list[Any]) -> None:
    """Send requests and keystrokes until cancelled."""
    requests = cycle(mix)
    for ask in islice(requests, BURST):
        asked.append(await ask(member))
    for tick in count():
        await asyncio.sleep(1 / KEYSTROKES_A_SECOND)
        await member.keystroke()
        if tick * REQUESTS_A_SECOND % KEYSTROKES_A_SECOND < REQUESTS_A_SECOND:
            asked.append(await next(requests)(member))


async def _all_answered(asked: Sequence[Any]) -> None:
    await until(lambda: all(one.answers for one in asked), 120)


async def _moves(bot: served.Bot, turns: Iterator[Turn], seconds: int) -> list[float]:
    timings = await served.arriving(bot.players.move, list(islice(turns, seconds * RATE)), RATE)
    return [table for table, _ in timings]


async def measure(folder: Path, seconds: int, mixes: Sequence[str] = tuple(MIXES)) -> dict[str, Any]:
    played = await originals.kept_in(folder, {"1858": 2, "iberia": 1, "pandemic": 1, "legacy": 1})
    others, costly = crowd.copies(played, (len(mixes) + 3) * seconds * RATE), list(_costliest(played))
    channels, database = count(10**6), folder / "turnpost.db"
    members = [(User(10**9 + at, "Mo"), [Copy(next(channels), *one) for one in costly]) for at in range(len(mixes))]
    await crowd.build(database, folder / originals.DATABASE, [*others, *(one for _, own in members for one in own)])
    await _give_seats(database, members)
    uploads, flooded = _costly_files(), {}
    turns = iter(await ready(database, (copy.turn for copy in others), len(others)))
    every_table = [copy.turn for copy in [*others, *(one for _, own in members for one in own)]]
    async with served.running(database, every_table, Server, default_limits=True) as bot:
        assert isinstance(bot.players, Server)
        bot.players.files = uploads
        await _moves(bot, turns, seconds)  # to warm up
        idle = await _moves(bot, turns, seconds)
        for name, (user, tables) in zip(mixes, members, strict=True):
            asked: list[Any] = []
            flooding = asyncio.create_task(_flood(Member(bot.players, user, tables), MIXES[name], asked))
            timings = await _moves(bot, turns, seconds)
            flooding.cancel()
            await _all_answered(asked)
            flooded[name] = {"p95_ms": served.p95(timings), "worst_ms": served.ms(max(timings)), "requests": len(asked)}
        idle += await _moves(bot, turns, seconds)
        peak = (await bot.usage())["both"].peak_megabytes
    slowdown = max(mix["p95_ms"] for mix in flooded.values()) / served.p95(idle)
    return {"slowdown": round(slowdown, 2), "memory_mb": round(peak), "idle_p95_ms": served.p95(idle), "mixes": flooded}


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=int, choices=range(2, 121), default=30, metavar="N", help="of each mix")
    parser.add_argument("--mix", action="append", choices=MIXES, help="only these")
    given = parser.parse_args()
    with TemporaryDirectory(prefix="turnpost-fairness-") as folder:
        print(json.dumps(asyncio.run(measure(Path(folder), given.seconds, given.mix or tuple(MIXES)))))


if __name__ == "__main__":
    main()
