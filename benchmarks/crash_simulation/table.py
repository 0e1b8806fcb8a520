"""Players who keep a game going, however often the bot dies under them."""

import asyncio
from collections.abc import Callable
from email import message_from_bytes
from typing import Any

from benchmarks.crash_simulation.posts import shows_entry
from benchmarks.crash_simulation.world import Move, World
from bot.discord.views.widgets import LONGEST_ID, custom_id
from bot.referee.core.match import Match
from games.chance import Shuffler
from games.playout import chance_move
from harness.mail_client import written
from storage.games import Status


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

    async def match(self) -> Match:
        await self.world.bot_is_up()  # or it would be this reader that recovers the database
        match = await self.world.service.match(self.channel)
        assert match
        return match

    async def play(self) -> None:
        before = await self._fill_lobby()
        mailed = len(self.mails)
        await self._repeat_until(lambda match: match.status != Status.LOBBY, "Ana", "game start")
        while True:
            now = await self.match()
            await self._await_notices(before, now, mailed)
            if now.status != Status.PLAYING or self.world.stopping:
                return
            before, mailed = now, len(self.mails)
            await self._move(now)

    async def _fill_lobby(self) -> Match:
        await self.world.bot_is_up()
        while not await self.world.service.match(self.channel):
            await self._answered(self.discord.slash, self.users["Ana"], "game new", game=self.kind)
            await self.world.bot_is_up()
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

    async def _repeat_until(self, done: Callable[[Match], object], name: str, command: str, **options: str) -> None:
        while not done(await self.match()):
            await self._answered(self.discord.slash, self.users[name], command, **options)

    async def _answered(self, interact: Callable[..., Any], user: Any, words: str, **options: str) -> bool:
        """Send a command or tap, and return whether the bot answered before it died."""
        await self.world.bot_is_up()
        interaction = await interact(user, self.channel, words, **options)
        await self.world.until(lambda: interaction.answers or self.discord.session is not interaction.session)
        self.world.seen["cut_short"] += not interaction.answers
        return bool(interaction.answers)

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
            # Somebody else's move can change what Cy is asked, and the answer then says so.
            move.acknowledged = "You answered an earlier mail" not in await self._answer_to(words)
        elif by == "command":
            move.acknowledged = await self._answered(self.discord.slash, user, "move", text=words)
        else:
            while not move.acknowledged:
                move.acknowledged = await self._answered(self.discord.tap, user, button.id)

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
