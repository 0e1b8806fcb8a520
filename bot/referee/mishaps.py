"""Noting what has become of a table's channel, or of one of its players."""

from dataclasses import replace

from bot.referee.referee import Referee
from bot.referee.sitting import Sitting
from storage import games, outbox
from storage.games import Status
from storage.news import News
from storage.outbox import Notice

MISSING = "missing"


async def set_trouble(referee: Referee, place: str, trouble: str | None) -> None:
    """While a table cannot be told anything, its clocks stand still."""
    async with referee.writing() as clerk:
        row = await games.load(clerk.session, await games.latest_at(clerk.session, place) or 0)
        if trouble and row and row.status in (Status.LOBBY, Status.PLAYING):  # something to try again with
            await clerk.owe(Sitting(row), Notice.LOBBY if row.status == Status.LOBBY else Notice.UPDATE)
        if trouble:
            await outbox.park_all(clerk.session, place, trouble)
        if row and row.trouble != trouble:
            await games.set_trouble(clerk.session, place, trouble)
            await clerk.retime(Sitting(replace(row, trouble=trouble)))


async def report_gone(referee: Referee, game: int, account: str) -> None:
    async with referee.changing(game) as run:
        for seat in run.now.people if run.now.status == Status.PLAYING else ():
            held = run.now.row.seats[seat]
            if account in held.accounts and not held.gone:
                run.amend_seat(seat, gone=True)
                text = "{0} has left this server. The table can vote for a caretaker, or a moderator can replace them."
                others = [other for other in run.now.people if other != seat]
                run.announce(
                    News(text, (run.now.who(seat),), audited=True, for_moderators=True, offer=(MISSING, seat)), others
                )
