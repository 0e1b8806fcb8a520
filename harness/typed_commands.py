"""The least that a front end can be: it runs a typed line as a shared command or a move, and confirms everything."""

from collections.abc import Sequence

from bot.commands import mod
from bot.commands.context import Context
from bot.commands.registry import SHARED, Command, When
from bot.commands.reply import Reply, Suggestion
from bot.referee.core.caller import Caller
from bot.referee.core.match import Match
from bot.referee.core.referee import Referee
from games.interface import AnyGame
from storage.games import Table


class PlainContext(Context):
    """One person's typed lines, about one game."""

    def __init__(self, referee: Referee, caller: Caller, game: int) -> None:
        self.referee, self.caller, self.game, self.community = referee, caller, game, caller.server

    async def run(self, line: str) -> Reply:
        """Return the answer to a line, or raise its Refusal."""
        command, words = SHARED.read(line, When.of(await self.match()))
        async with self.referee.jobs.request(self.caller.account):
            if not command:
                return Reply(report=await self.referee.move(self.caller, self.game, words))
            reply = await command.run(self, words)
            if reply.pending and not reply.pending.is_campaign:
                return await mod.confirm(self, reply.pending.question.id, reshuffle=False)
            return reply

    async def match(self) -> Match:
        return await self.referee.match(self.game)

    async def new_table(self, name: str = "") -> tuple[Caller, Table]:
        return self.caller, Table(f"beside {self.game}", self.caller.server)

    def has_confirmed(self, confirmation: Suggestion) -> bool:
        return True

    def commands(self) -> Sequence[Command]:
        return list(SHARED)

    def introduction(self, game: AnyGame | None) -> list[str]:
        return []
