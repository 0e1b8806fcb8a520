"""Reading a person's statistics and a server's table, and hiding one's own."""

from dataclasses import dataclass

from bot.referee.core.caller import Caller
from bot.referee.core.match import Match
from bot.referee.core.referee import Referee
from bot.referee.past.results import record_results
from storage import games, people, results
from storage.results import GameResult, Total

TABLE_LENGTH = 10


@dataclass(frozen=True)
class PersonStatistics:
    """One person's totals in a server. If they are `hidden`, only their owner is given any."""

    totals: list[Total]
    hidden: bool
    own: bool


@dataclass(frozen=True)
class Statistics:
    """Reads the totals that are kept as games end."""

    referee: Referee

    async def of(self, caller: Caller, account: str, server: str) -> PersonStatistics:
        """Return what the caller may see of this account's statistics."""
        await self._count_old_games()
        async with self.referee.database.reading() as session:
            person = await people.known(session, account) or 0
            own = account == caller.account or caller.account in await people.accounts(session, person)
            hidden = await results.is_hidden(session, person)
            return PersonStatistics(
                [] if hidden and not own else await results.totals(session, server, person), hidden, own
            )

    async def table(self, server: str) -> list[Total]:
        """Return the server's players with the most wins."""
        await self._count_old_games()
        async with self.referee.database.reading() as session:
            return await results.leaders(session, server, TABLE_LENGTH)

    async def for_export(self, person: int) -> tuple[bool, list[GameResult]]:
        """Return whether a person hides their statistics, and all of their results."""
        await self._count_old_games()
        async with self.referee.database.reading() as session:
            return await results.is_hidden(session, person), await results.of_person(session, person)

    async def set_hidden(self, caller: Caller, hidden: bool) -> None:
        """Hide the caller's statistics from everybody else, in every server, or show them again."""
        async with self.referee.database.transaction() as session:
            await results.set_hidden(session, await people.person_for(session, caller.account), hidden)

    async def _count_old_games(self) -> None:
        """Count any games that ended before there were statistics, one at a time so that moves go on in between."""
        while True:
            async with self.referee.database.transaction() as session:
                if not (row := await games.load(session, await results.next_uncounted(session) or 0)):
                    return
                await record_results(session, Match(row))
