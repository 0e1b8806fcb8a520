"""Noting what has become of a table's channel, or of one of its players."""

import logging
from dataclasses import replace

from bot.referee.referee import Referee
from bot.referee.sitting import Sitting
from storage import games, outbox, people
from storage.database import StorageError
from storage.games import Status
from storage.news import News
from storage.outbox import Notice

logger = logging.getLogger(__name__)

MISSING = "missing"


async def set_trouble(referee: Referee, place: str, trouble: str | None, park: bool = True) -> None:
    """While a table cannot be told anything, its clocks stand still."""
    async with referee.database.reading() as session:
        game = await games.latest_at(session, place)
    async with referee.lock(game or 0), referee.writing() as clerk:
        row = await games.load(clerk.session, game or 0)
        if trouble and park:
            live = row and row.status in (Status.LOBBY, Status.PLAYING)
            if row and live and not await outbox.has_table_message(clerk.session, place):  # to try again with
                await clerk.owe(Sitting(row), Notice.LOBBY if row.status == Status.LOBBY else Notice.UPDATE)
            await outbox.park_all(clerk.session, place, trouble)
        if row and row.trouble != trouble:
            await games.set_trouble(clerk.session, place, trouble, clerk.now)
            if not trouble and row.status == Status.LOBBY:  # its message says when it closes
                await clerk.owe(Sitting(row), Notice.LOBBY)
            try:
                await clerk.retime(Sitting(replace(row, trouble=trouble)))
            except StorageError:
                raise
            except Exception:  # a bug in its rules must not have us ask a closed channel again and again
                logger.exception("Could not set the clocks of game %d", row.id)


async def report_gone(referee: Referee, game: int, account: str, why: str = "has left this server") -> None:
    async with referee.changing(game) as run:
        for seat in run.now.people if run.now.status == Status.PLAYING else ():
            held = run.now.row.seats[seat]
            if account in held.accounts and not held.gone:
                run.amend_seat(seat, gone=True)
                text = f"{{0}} {why}. The table can vote for a caretaker, or a moderator can replace them."
                others = [other for other in run.now.people if other != seat]
                run.announce(
                    News(text, (run.now.who(seat),), audited=True, for_moderators=True, offer=(MISSING, seat)), others
                )


async def report_mail_trouble(referee: Referee, account: str, why: str) -> None:
    """At each of their tables. Somebody who also uses Discord is not missing, and is reminded there."""
    for sitting in await _games_of(referee, account):
        seat = next(at for at, held in enumerate(sitting.row.seats) if account in held.accounts)
        if sitting.status == Status.PLAYING and (
            sitting.row.seats[seat].mail_only or not sitting.row.table.destination
        ):
            await report_gone(referee, sitting.id, account, why)
        else:
            async with referee.holding(sitting.id), referee.writing() as clerk:
                await clerk.announce(sitting, News(f"{{0}} {why}.", (sitting.who(seat),)))


async def report_back(referee: Referee, account: str) -> None:
    for sitting in await _games_of(referee, account):
        async with referee.changing(sitting.id) as run:
            for seat, held in enumerate(run.now.row.seats):
                if held.gone and account in held.accounts:
                    run.amend_seat(seat, gone=False)
                    run.to_call |= {seat}
                    run.announce(News("{0} is getting my mail again.", (run.now.who(seat),)))


async def _games_of(referee: Referee, account: str) -> list[Sitting]:
    async with referee.database.reading() as session:
        live = await people.games_of(session, await people.known(session, account) or 0)
    return [await referee.sitting(game) for game in live]
