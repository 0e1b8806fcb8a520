"""Kill `turnpost run` at random moments while games of every kind are in play, by Discord and by mail.

The witnesses outlive the bot: a stand-in for Discord, an SMTP server and Dovecot, all on loopback. A player moves only
once told that it is their turn. One who gets no answer taps the same button again, and some mails arrive twice.

`lost`: moves that were answered on Discord, or taken by the mail server, and are not in the log.
`doubled`: moves in the log that nobody sent, and turn messages that were posted twice.
`unannounced`: hand-offs that never brought a ping or a mail.
`damaged`: integrity checks that failed, one being made after each kill, and logs that do not replay to their position.
"""

import asyncio
import json
import shutil
import sqlite3
import sys
import time
from argparse import ArgumentParser
from collections import Counter
from collections.abc import AsyncIterator, Callable, Iterable, Sequence
from contextlib import AsyncExitStack, asynccontextmanager, closing, suppress
from dataclasses import dataclass, field
from email import message_from_bytes
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import Any

from bot.discord.controls import LONGEST_ID, Tap, tap
from bot.referee.sitting import Sitting
from games import record
from games.chance import Shuffler
from games.extras import FavoursUsefulMoves
from games.playout import anybodys_move
from games.refusals import Refusal
from games.registry import GAMES
from storage import games, log
from storage.database import Database
from storage.games import Status
from tests.support.discord_server import StandIn
from tests.support.dovecot import PROGRAM, Dovecot
from tests.support.mail_servers import MailServers
from tests.support.post import Mail, written
from tests.support.service import Service

LONGEST_LIFE = 40
"""In moves, so that a slow machine is killed as deep in its work as a fast one."""
WHILE_STARTING = 0.1
"""The share of kills that come before the bot has connected."""
NO_QUOTAS = {"TURNPOST_MAIL_PER_DAY": "1000000", "TURNPOST_MAIL_PER_SENDER_PER_HOUR": "1000000"}


@dataclass
class Move:
    game: int
    number: int
    """The log entry that it must be, as only one player at a table moves at a time."""
    seat: int
    words: str
    by: str
    acknowledged: bool = False


@dataclass
class World:
    service: Any
    servers: Any
    source: Random
    moves: list[Move] = field(default_factory=list)
    seen: Counter[str] = field(default_factory=Counter)
    inboxes: dict[str, list[Any]] = field(default_factory=dict)
    invitations_awaited: int = 0
    closing_time: bool = False

    async def until(self, condition: Callable[[], object]) -> None:
        while not condition():  # noqa: ASYNC110
            await asyncio.sleep(0.02)

    async def moves_are_sent(self, more: int, seconds: float) -> None:
        wanted = len(self.moves) + more
        with suppress(TimeoutError):
            await asyncio.wait_for(self.until(lambda: len(self.moves) >= wanted), seconds)

    async def bot_is_up(self) -> None:
        await self.until(lambda: self.service.discord.session is not None)

    def inbox(self, address: str) -> list[Any]:
        while self.servers.received:
            recipient, raw = self.servers.received.pop(0)
            self.inboxes.setdefault(recipient, []).append(Mail(raw))
        return self.inboxes.setdefault(address, [])


class Table:
    """Ana and Ben on Discord, and perhaps Cy by mail, playing one game at random."""

    def __init__(self, world: World, kind: str, with_mail: bool) -> None:
        self.world, self.kind, self.discord = world, kind, world.service.discord
        self.channel = next(self.discord.ids)
        self.users = {name: self.discord.user(name) for name in ("Ana", "Ben")}
        self.address, self.with_mail = f"cy{self.channel}@example.org", with_mail

    @property
    def mails(self) -> list[Any]:
        return self.world.inbox(self.address)

    async def sitting(self) -> Sitting:
        await self.world.bot_is_up()  # or it would be this reader that recovers the database
        sitting: Sitting = await self.world.service.sitting(self.channel)
        return sitting

    async def play(self) -> None:
        before = await self._gather()
        mailed = len(self.mails)
        await self._insist(lambda sitting: sitting.status != Status.LOBBY, "Ana", "game start")
        while True:
            now = await self.sitting()
            await self._hear_of_hand_off(before, now, mailed)
            if now.status != Status.PLAYING or self.world.closing_time:
                return
            before, mailed = now, len(self.mails)
            await self._move(now)

    async def _gather(self) -> Sitting:
        await self._insist(lambda sitting: sitting, "Ana", "game new", game=self.kind)
        await self._insist(lambda sitting: "Ben" in sitting.names, "Ben", "game join")
        if self.with_mail:
            await self._invite()
        return await self.sitting()

    async def _invite(self) -> None:
        invite = {"address": self.address, "name": "Cy"}
        while not await self._answered(self.discord.slash, self.users["Ana"], "game invite", **invite):
            pass
        self.world.invitations_awaited += 1
        await self.world.until(lambda: self.mails)
        self.world.invitations_awaited -= 1
        await self._reply("yes")
        await self.world.until(lambda: self.mails[-1].game)

    async def _insist(self, done: Callable[[Sitting], object], name: str, command: str, **options: str) -> None:
        while not done(await self.sitting()):
            await self._answered(self.discord.slash, self.users[name], command, **options)

    async def _answered(self, interact: Callable[..., Any], user: Any, words: str, **options: str) -> bool:
        await self.world.bot_is_up()
        interaction = await interact(user, self.channel, words, **options)
        await self.world.until(lambda: interaction.answers or self.discord.session is not interaction.session)
        self.world.seen["cut_short"] += not interaction.answers
        return bool(interaction.answers)

    async def _reply(self, words: str) -> str:
        """Returns its id."""
        raw = written(f"Cy <{self.address}>", words, parent=self.mails[-1])
        for _ in range(1 + (self.world.source.random() < 0.2)):
            await asyncio.to_thread(self.world.servers.deliver, raw, self.address)
        return message_from_bytes(raw)["Message-ID"] or ""

    async def _answer_to(self, words: str) -> Any:
        # Answers are sent before invitations, so players who never paused would keep a new table waiting for ever.
        await self.world.until(lambda: not self.world.invitations_awaited)
        before, sent = len(self.mails), await self._reply(words)

        def answers() -> list[Any]:
            return [mail for mail in self.mails[before:] if mail.message["In-Reply-To"] == sent]

        await self.world.until(answers)
        return answers()[0]

    async def _move(self, sitting: Sitting) -> None:
        game, source = sitting.game, self.world.source
        if isinstance(game, FavoursUsefulMoves):
            seat, words = game.random_move(sitting.position, source)
        else:
            seat, words = anybodys_move(game, sitting.position, sitting.names, source)
        spelt = game.play(sitting.position, seat, words, sitting.names, Shuffler(source)).move
        user, decision = self.users.get(sitting.names[seat]), sitting.decision_id(seat)
        button = tap("play", sitting.id, seat, decision, words)
        taps = decision and len(button.id) <= LONGEST_ID and source.random() < 0.5
        by = "mail" if not user else "tap" if taps else "command"
        self.world.moves.append(move := Move(sitting.id, sitting.row.entries + 1, seat, spelt, by, by == "mail"))
        if by == "mail":
            # Somebody else's move can change what Cy is asked, and the answer then says so.
            move.acknowledged = "You answered an earlier mail" not in await self._answer_to(words)
        elif by == "command":
            move.acknowledged = await self._answered(self.discord.slash, user, "move", text=words)
        else:
            while not move.acknowledged:
                move.acknowledged = await self._answered(self.discord.tap, user, button.id)

    async def _hear_of_hand_off(self, before: Sitting, now: Sitting, mailed: int) -> None:
        def told(seat: int) -> bool:
            name = now.names[seat]
            if user := self.users.get(name):
                posts = self.discord.posted(self.channel)
                return any(user.id in post.pinged and _shows_entry(post, now) for post in posts[-5:])
            words = now.result.summary if now.result else f"{name}, {now.decisions[seat].headline}."
            return any(words in mail for mail in self.mails[mailed:])

        waited_on = before.decisions if before.decisions and before.stage == now.stage else {}
        called = range(len(now.names)) if now.result else [seat for seat in now.decisions if seat not in waited_on]
        if called:
            self.world.seen.update(("hand_offs", "unannounced"))
            await self.world.until(lambda: all(map(told, called)))
            self.world.seen["unannounced"] -= 1


def _buttons(post: Any) -> dict[str, Tap]:
    ids = (control["custom_id"] for row in post.first.get("components", ()) for control in row["components"])
    return {button.deed: button for button in map(Tap.read, ids) if button}


def _shows_entry(post: Any, sitting: Sitting) -> bool:
    """A running game's message has an Undo button that names the last entry, and a finished one's has Log."""
    buttons = _buttons(post)
    return "log" in buttons if sitting.result else buttons.get("undo") == tap("undo", sitting.id, sitting.row.entries)


def posted_twice(posts: Iterable[Any]) -> int:
    shown = [button for post in posts for deed, button in _buttons(post).items() if deed in ("undo", "log")]
    return len(shown) - len(set(shown))


def compare(moves: Sequence[Move], logged: Iterable[tuple[int, int, int | None, str]]) -> dict[str, int]:
    """Each entry accounts for one move at most. A move that got no answer may be there or not."""

    def tally(some: Iterable[Move]) -> Counter[Any]:
        return Counter((move.game, move.number, move.seat, move.words) for move in some)

    stored = Counter(logged)
    lost = tally(move for move in moves if move.acknowledged) - stored
    return {"lost": lost.total(), "doubled": (stored - tally(moves)).total()}


def is_intact(database: Path) -> bool:
    """A copy is checked, so that the bot itself must recover from what the kill left."""
    with TemporaryDirectory() as folder:
        for file in (database, Path(f"{database}-wal")):
            with suppress(FileNotFoundError):
                shutil.copy(file, folder)
        try:
            with closing(sqlite3.connect(Path(folder, database.name))) as copy:
                faults = [*copy.execute("PRAGMA integrity_check"), *copy.execute("PRAGMA foreign_key_check")]
        except sqlite3.DatabaseError:
            return False
    return faults == [("ok",)]


async def audit(world: World) -> dict[str, Any]:
    database, logged, played, by_mail = Database(world.service.database), [], Counter[str](), Counter[str]()
    await database.open()
    try:
        for game in sorted({move.game for move in world.moves}):
            async with database.reading() as session:
                row = await games.load(session, game)
                assert row
                entries = await log.before(session, game, sys.maxsize, sys.maxsize)
            by_people = [(game, one.number, one.seat, one.move) for one in entries if one.kind == log.Kind.MOVE]
            logged += by_people
            played[row.kind] += len(by_people)
            by_mail[row.kind] += sum(seat is not None and row.seats[seat].mail_only for _, _, seat, _ in by_people)
            world.seen["finished"] += row.status == Status.FINISHED
            world.seen["damaged"] += not await _replays(database, Sitting(row))
    finally:
        await database.close()
    found, discord = compare(world.moves, logged), world.service.discord
    found["doubled"] += sum(map(posted_twice, discord.messages.values()))
    mails = Counter(mail.message["Message-ID"] for inbox in world.inboxes.values() for mail in inbox)
    return {
        **found,
        **{key: world.seen[key] for key in ("unannounced", "damaged", "stuck", "hand_offs", "finished", "cut_short")},
        "moves": dict(played),
        "moves_by_mail": dict(by_mail),
        "acknowledged": dict(Counter(move.by for move in world.moves if move.acknowledged)),
        "repeats_dropped_by_nonce": discord.repeats,
        "mails_sent_again": mails.total() - len(mails),
        "errors_logged": world.service.log.count(" ERROR "),
    }


async def _replays(database: Database, sitting: Sitting) -> bool:
    async with database.reading() as session:
        entries = await log.standing(session, sitting.id, sitting.row.head, sys.maxsize)
    steps = [record.Step(entry.seat, entry.move, entry.shuffles) for entry in entries]
    whole = record.Record(sitting.game, sitting.row.options, record.numbered(sitting.names), steps)
    try:
        return bool(record.replay(whole) == sitting.position)
    except Refusal:
        return False


@asynccontextmanager
async def _world(seed: int) -> AsyncIterator[World]:
    async with AsyncExitStack() as stack:
        stack.callback((dovecot := Dovecot()).remove)
        stack.callback((servers := MailServers(dovecot)).stop_smtp)
        servers.start_imap()
        servers.start_smtp()
        discord = await stack.enter_async_context(StandIn.serving())
        service = Service(discord, Path(stack.enter_context(TemporaryDirectory())), servers)
        service.settings |= NO_QUOTAS
        stack.push_async_callback(service.kill)
        yield World(service, servers, Random(seed))


async def _keep_playing(world: World, kind: str, with_mail: bool) -> None:
    while not world.closing_time:
        await Table(world, kind, with_mail).play()


async def _kill(world: World, kills: int, longest_life: int, sabotage: str, source: Random) -> None:
    service, start_up = world.service, 0.0
    for number in range(1, kills + 1):
        launched = time.monotonic()
        if number > 1:
            await service.launch(sabotage)
        if start_up and source.random() < WHILE_STARTING:
            await asyncio.sleep(source.uniform(0.7, 1) * start_up)
        else:
            await service.connected()
            start_up = time.monotonic() - launched if number > 1 else 0
            await world.moves_are_sent(source.randint(0, longest_life), 10)
            await asyncio.sleep(source.uniform(0, 0.5))
        if service.process.returncode is not None:
            raise RuntimeError(f"The bot ended by itself:\n{service.log[-3000:]}")
        await service.kill()
        world.seen["damaged"] += not await asyncio.to_thread(is_intact, service.database)
        print(f"Kill {number}: {len(world.moves)} moves so far", file=sys.stderr)


async def measure(
    kills: int,
    each: int = 3,
    seed: int = 1,
    longest_life: int = LONGEST_LIFE,
    patience: float = 120,
    sabotage: str = "",
) -> dict[str, Any]:
    """`patience` is how long the tables have to begin, and to catch up at the end.

    `sabotage` is Python that breaks the bot on purpose.
    """
    async with _world(seed) as world:
        await world.service.start(sabotage)
        tables = [asyncio.create_task(_keep_playing(world, kind, at < 2)) for kind in GAMES for at in range(each)]
        with suppress(TimeoutError):
            async with asyncio.timeout(patience):
                await world.until(lambda: len({move.game for move in world.moves}) >= len(tables))
        await _kill(world, kills, longest_life, sabotage, Random(seed))
        world.closing_time = True
        await world.service.start(sabotage)
        done, stuck = await asyncio.wait(tables, timeout=patience)
        for table in stuck:
            table.cancel()
        await asyncio.gather(*done)
        world.seen["stuck"] = len(stuck)
        world.service.process.terminate()
        await world.service.ended()
        world.seen["damaged"] += not is_intact(world.service.database)
        print(*(line for line in world.service.log.splitlines() if " INFO " not in line), sep="\n", file=sys.stderr)
        return {"kills": kills, **await audit(world)}


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=200)
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    if arguments.kills < 1:
        parser.error("--kills must be 1 or more")
    if not PROGRAM:
        parser.error("the players by mail need Dovecot: apt-get install dovecot-imapd")
    print(json.dumps(asyncio.run(measure(arguments.kills, seed=arguments.seed))))


if __name__ == "__main__":
    main()
