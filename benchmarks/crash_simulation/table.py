"""Players who keep a game going, however often the bot dies under them."""

import asyncio
import json
from collections.abc import Callable
from email import message_from_bytes
from itertools import count
from typing import Any

from benchmarks.crash_simulation import other_commands
from benchmarks.crash_simulation.posts import shows_entry
from benchmarks.crash_simulation.world import Move, World
from bot.discord.views.widgets import LONGEST_ID, custom_id
from bot.referee.core.match import Match
from games.chance import Shuffler
from games.playout import MOST_MOVES, chance_move
from harness.mail_client import written
from harness.records import own_rail_game, unfinished
from storage.games import Status

OTHER_COMMANDS = 0.15
"""The share of moves before which somebody gives another command."""
RIGHTLY_REFUSED = ("You answered an earlier mail", "You answered a mail about your sandbox")
"""Cy always replies to the latest mail, which may be out of date or about a sandbox."""
IMPORTS = {"1858": "1858-two-auction", "1830": "1830-bank", "1889": "1889-beginner", "18chesapeake": "18chesapeake-two"}


class Table:
    """Ana and Ben on Discord, and perhaps Cy by mail, playing one game at random."""

    most_moves = MOST_MOVES

    def __init__(self, world: World, kind: str, with_mail: bool = False) -> None:
        self.world, self.kind, self.discord = world, kind, world.service.discord
        self.channel = next(self.discord.ids)
        self.users = {name: self.discord.user(name) for name in ("Ana", "Ben")}
        self.address, self.with_mail = f"cy{self.channel}@example.org", with_mail

    @property
    def mails(self) -> list[Any]:
        return self.world.inbox(self.address)

    async def match(self) -> Match:
        await self.world.bot_is_up()  # or it would be this reader that recovers the database
        match = await self.world.service.match(self.channel)
        assert match
        return match

    async def play(self) -> None:
        before = await self._fill_lobby()
        mailed = len(self.mails)
        await self._repeat_until(lambda match: match.status != Status.LOBBY, "Ana", "game start")
        self.world.started_at[before.id] = (await self.match()).row.entries
        await self.world.until(lambda: self.world.lobbies_done)
        for moves in count():
            now = await self.match()
            await self._await_notices(before, now, mailed)
            if now.status != Status.PLAYING or self.world.stopping or moves == self.most_moves:
                return
            if self.world.source.random() < OTHER_COMMANDS:
                await self._other_command(now)
            before, mailed = now, len(self.mails)
            await self._move(now)

    async def _open(self, command: str, **options: str | bytes) -> None:
        await self.world.bot_is_up()
        while not await self.world.service.match(self.channel):
            await self._answered(self.discord.slash, self.users["Ana"], command, **options)
            await self.world.bot_is_up()

    async def _fill_lobby(self) -> Match:
        await self._open("game new", game=self.kind)
        await self._repeat_until(lambda match: "Ben" in match.names, "Ben", "game join")
        if self.with_mail:
            await self._invite()
        return await self.match()

    async def _invite(self) -> None:
        invite = {"address": self.address, "name": "Cy"}
        while not await self._answered(self.discord.slash, self.users["Ana"], "game invite", **invite):
            pass
        self.world.invitations_awaited += 1
        await self.world.until(lambda: self.mails)
        self.world.invitations_awaited -= 1
        await self._reply("yes")
        await self.world.until(lambda: self.mails[-1].game)

    async def _repeat_until(self, done: Callable[[Match], object], name: str, command: str, /, **options: str) -> None:
        while not done(await self.match()):
            await self._answered(self.discord.slash, self.users[name], command, **options)

    async def _answered(self, interact: Callable[..., Any], user: Any, words: str, **options: str | bytes) -> list[str]:
        """Send a command or tap, and return the answers that the bot gave before it died."""
        await self.world.bot_is_up()
        interaction = await interact(user, self.channel, words, **options)
        await self.world.until(lambda: interaction.answers or self.discord.session is not interaction.session)
        self.world.seen["cut_short"] += not interaction.answers
        return list(interaction.answers)

    async def _reply(self, words: str) -> str:
        """Answer the latest mail, sometimes delivering the reply twice, and return its Message-ID."""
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

    async def _move(self, match: Match) -> None:
        game, source = match.game, self.world.source
        seat, words = chance_move(game, match.position, match.names, source)
        if warning := match.warning(seat, words):
            words = warning.menu.choices[0].move
        spelt = game.play(match.position, seat, words, match.names, Shuffler(source)).move
        user, decision = self.users.get(match.names[seat]), match.decision_id(seat)
        button = custom_id("play", match.id, seat, decision, words)
        taps = decision and len(button.id) <= LONGEST_ID and source.random() < 0.5
        by = "mail" if not user else "tap" if taps else "command"
        self.world.moves.append(move := Move(match.id, match.row.entries + 1, seat, spelt, by, by == "mail"))
        if by == "mail":
            move.answer = (await self._answer_to(words)).text
            move.acknowledged = not any(refusal in move.answer for refusal in RIGHTLY_REFUSED)
            return
        if by == "command":
            move.answer = "".join(await self._answered(self.discord.slash, user, "move", text=words))
        while by == "tap" and not move.answer:
            move.answer = "".join(await self._answered(self.discord.tap, user, button.id))
        move.acknowledged = bool(move.answer)

    async def _other_command(self, match: Match) -> None:
        name = self.world.source.choice(match.names)
        command = other_commands.choose(match, name, self.world.source)
        user, sent = self.users.get(name), Move(match.id, 0, None, command.leaves, command.name)
        if command.leaves:
            self.world.other_changes.append(sent)
        if user:
            answer = "".join(await self._answered(self.discord.slash, user, command.name, **command.options))
        else:
            answer = (await self._answer_to(" ".join((command.name, *command.options.values())))).text
        sent.acknowledged, sent.answer = command.confirmation in answer, answer

    async def _await_notices(self, before: Match, now: Match, mailed: int) -> None:
        def told(seat: int) -> bool:
            name = now.names[seat]
            if user := self.users.get(name):
                posts = self.discord.posted(self.channel)
                return any(user.id in post.pinged and shows_entry(post, now) for post in posts[-5:])
            words = now.result.summary if now.result else f"{name}, {now.decisions[seat].headline}."
            return any(words in mail for mail in self.mails[mailed:])

        waited_on = before.decisions if before.decisions and before.stage == now.stage else {}
        called = range(len(now.names)) if now.result else [seat for seat in now.decisions if seat not in waited_on]
        if called:
            self.world.seen.update(("hand_offs", "unannounced"))
            await self.world.until(lambda: all(map(told, called)))
            self.world.seen["unannounced"] -= 1


class ImportedTable(Table):
    """Players on Discord who import an 18xx game, and play on for a while.

    Random play from the start would seldom reach the operating rounds, and never the end.
    """

    most_moves = 40

    def __init__(self, world: World, kind: str, near_end: bool) -> None:
        super().__init__(world, kind)
        self.actions = -30 if near_end else world.source.randint(40, 140)

    async def _fill_lobby(self) -> Match:
        file = json.dumps(unfinished(own_rail_game(IMPORTS[self.kind]), self.actions)).encode()
        await self._open("game import", file=file)
        self.users["Di"] = self.discord.user("Di")
        for name, seat in zip(("Ben", "Di"), (await self.match()).names[1:], strict=False):
            await self._take_seat(name, seat)
        return await self.match()

    async def _take_seat(self, player: str, seat: str) -> None:
        def is_taken(match: Match) -> bool:
            return match.seats[match.seat_called(seat)].person != match.row.host

        await self._repeat_until(is_taken, player, "game join", name=seat)
