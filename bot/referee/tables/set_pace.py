"""Setting a table's pace."""

from dataclasses import replace

from bot.referee.core.caller import Caller
from bot.referee.core.match import Match
from bot.referee.core.permissions import moderates
from bot.referee.core.referee import Referee
from bot.referee.moderation.actions import Moderation
from bot.referee.tables.pace import Pace, read_pace
from games.refusals import Refusal
from storage import games
from storage.announcements import Announcement
from storage.games import Status
from storage.outbox import Notice


async def set_pace(referee: Referee, caller: Caller, game: int, text: str) -> Match:
    """Change the pace settings that `text` gives, for this game and the table's later ones. Return the game."""
    chosen = read_pace(text)
    async with referee.updating(game) as update:
        match = update.match
        if not chosen:
            return match
        if match.status != Status.LOBBY:
            match.require_running()
        async with referee.database.reading() as session:
            if not (match.is_host(caller) or await moderates(session, caller, match.table.server)):
                raise Refusal(f"Only the host, {match.host_name}, or a moderator can set the pace.")
        pace, place = match.row.pace | chosen, match.table.place
        setter = await Moderation(referee).who(caller)
        async with referee.transaction() as writer:
            await games.save_table_pace(writer.session, place, await games.table_pace(writer.session, place) | chosen)
            if match.status == Status.LOBBY:
                match = Match(replace(match.row, pace=pace))
                await games.save(writer.session, match.row)
                await writer.enqueue(match, Notice.LOBBY)
                return match
        if pace != match.row.pace:
            update.amend(pace=pace)
            update.watching = match.seats_of(caller)
            was, now = match.pace, Pace.of(pace)
            # Setting a deadline restarts the clocks, so that nobody is late because of it.
            update.restart_clocks = bool(now.deadline) and replace(was, remind=now.remind, wait=now.wait) != now
            text = " ".join(["{0} set the pace.", *now.describe(referee.remind_after)])
            update.announce(Announcement(text, (setter,), audited=True))
    return update.match
