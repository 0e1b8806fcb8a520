"""Setting a table's pace."""

from dataclasses import dataclass, replace

from bot.referee.moderation import Moderation
from bot.referee.pace import Pace, read_pace
from bot.referee.referee import Referee
from bot.referee.rights import moderates
from bot.referee.sitting import Caller, Sitting
from games.refusals import Refusal
from storage import games
from storage.games import Status
from storage.news import News
from storage.outbox import Notice


@dataclass(frozen=True)
class Tables:
    referee: Referee

    async def set_pace(self, caller: Caller, game: int, text: str) -> Sitting:
        """It holds for the table's later games too."""
        referee, chosen = self.referee, read_pace(text)
        async with referee.changing(game) as run:
            sitting = run.now
            if not chosen:
                return sitting
            if sitting.status != Status.LOBBY:
                sitting.must_be_running()
            async with referee.database.reading() as session:
                if not (sitting.is_host(caller) or await moderates(session, caller, sitting.row.table.server)):
                    raise Refusal(f"Only the host, {sitting.host_name}, or a moderator can set the pace.")
            pace, place = sitting.row.pace | chosen, sitting.row.table.place
            setter = await Moderation(referee).who(caller)
            async with referee.writing() as clerk:
                await games.save_table_pace(clerk.session, place, await games.table_pace(clerk.session, place) | chosen)
                if sitting.status == Status.LOBBY:
                    sitting = Sitting(replace(sitting.row, pace=pace))
                    await games.save(clerk.session, sitting.row)
                    await clerk.owe(sitting, Notice.LOBBY)
                    return sitting
            if pace != sitting.row.pace:
                run.amend(pace=pace)
                run.watching = frozenset(sitting.seats_of(caller))
                was, now = sitting.pace, Pace.of(pace)
                # A new deadline starts from nothing, so that it can catch nobody out.
                run.calls_afresh = bool(now.deadline) and replace(was, remind=now.remind, wait=now.wait) != now
                run.announce(
                    News(" ".join(["{0} set the pace.", *now.told(referee.remind_after)]), (setter,), audited=True)
                )
        return run.now
