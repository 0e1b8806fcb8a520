"""Opening, changing and storing a person's sandboxes. Each request counts as their one analysis."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from bot.referee.core.caller import Caller
from bot.referee.core.jobs import analyse, reserve_analysis
from bot.referee.core.match import NOT_RUNNING, Match
from bot.referee.core.referee import Referee
from bot.referee.past.timeline import find_moment
from bot.referee.sandbox.playing import require_open_game
from bot.referee.sandbox.sandbox import Sandbox
from config.durations import DAY
from games.refusals import Refusal
from games.text import counted
from storage import people, sandboxes

MOST_EACH = 5
DAYS_KEPT = 30
"""After its last use."""


@dataclass(frozen=True)
class Sandboxes:
    """One person's way to their sandbox for one game. The caller has checked that they may see that game."""

    referee: Referee
    caller: Caller
    real: Match

    async def find(self) -> Sandbox | None:
        """Return the stored sandbox, if there is one."""
        async with self.referee.database.reading() as session:
            person = await people.known(session, self.caller.account) or 0
            stored = await sandboxes.load(session, person, self.real.id)
        return Sandbox(self.real, self._own, await self._preferences(), stored) if stored else None

    async def begin(self, at: str = "") -> Sandbox:
        """Begin afresh, from the present or from a typed move number or round."""
        await self._reserve()
        last, sandbox = await self.find(), await self._copy(at)
        if last and last.stored.moves:
            lost = counted(len(last.stored.moves), "move")
            sandbox = replace(sandbox, remark=f"This replaces your last sandbox for this game, which had {lost}.")
        return await self._keep(await analyse(_ready, sandbox))

    async def open(self) -> Sandbox:
        """Carry on with the sandbox. A copy of the present with nothing played in it keeps up with the real game."""
        await self._reserve()
        last = await self.find()
        if last and not last.stored.moves and last.stored.base == last.stored.real_head and self.real.decisions:
            return await self.begin()
        return await self.change(lambda sandbox: sandbox.showing(""))

    async def change(self, how: Callable[[Sandbox], Sandbox]) -> Sandbox:
        """Change the sandbox and store it. If there is none, it begins from the present."""
        await self._reserve()
        start = await self.find() or await self._copy("")
        return await self._keep(await analyse(lambda: _ready(how(start))))

    async def close(self) -> None:
        await self._reserve()
        async with self.referee.database.transaction() as session:
            await sandboxes.remove(session, await people.known(session, self.caller.account) or 0, self.real.id)
        await self.referee.questions.end_private(self.real, self.caller)

    @property
    def _own(self) -> list[int]:
        return [seat for seat in self.real.seats_of(self.caller) if seat in self.real.people]

    async def _preferences(self) -> dict[str, str]:
        async with self.referee.database.reading() as session:
            return (await people.settings(session, self.caller.account))[0]

    async def _reserve(self) -> None:
        """Become the person's one analysis before reading, so that their requests cannot overwrite each other."""
        require_open_game(self.real)
        if self.real.row.position is None:
            raise Refusal(NOT_RUNNING[self.real.status])
        await reserve_analysis()

    async def _copy(self, at: str) -> Sandbox:
        start = self.real
        if at:
            timeline, moment = await find_moment(self.referee.database, self.real, at)
            start = timeline.after(moment)
        if start.result:
            raise Refusal('The game is over, so begin the sandbox from an earlier move or round, such as "at 40".')
        return await analyse(Sandbox.begin, self.real, self._own, await self._preferences(), start)

    async def _keep(self, sandbox: Sandbox) -> Sandbox:
        now = self.referee.now()
        async with self.referee.transaction() as writer:  # with its receipt, so that no mail is played twice
            session = writer.session
            person = await people.person_for(session, self.caller.account)
            await sandboxes.save(session, person, sandbox.stored, now)
            await sandboxes.remove_unused(session, now - DAYS_KEPT * DAY)
            closed = (await sandboxes.games_by_use(session, person))[MOST_EACH:]
            for game in closed:
                await sandboxes.remove(session, person, game)
        await self.referee.questions.about_sandbox(self.real, self.caller)
        if not closed:
            return sandbox
        remark = f"You can keep {MOST_EACH} sandboxes, so I closed the longest unused, for game {closed[0]}."
        return await analyse(_ready, replace(sandbox, remark=f"{sandbox.remark} {remark}".strip()))


def _ready(sandbox: Sandbox) -> Sandbox:
    """Work out the slow parts of what a front end shows, while off the event loop."""
    _ = sandbox.menu, sandbox.key, sandbox.own_turn
    return sandbox
