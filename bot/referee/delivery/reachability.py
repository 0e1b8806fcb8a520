"""Noting what has become of a table's channel, or of one of its players."""

import logging
from dataclasses import replace

from bot.referee.core.match import Match
from bot.referee.core.referee import Referee
from storage import games, outbox, people
from storage.announcements import Announcement, PlayerMissing
from storage.database import StorageError
from storage.games import Status
from storage.outbox import Notice

logger = logging.getLogger(__name__)


async def set_delivery_error(referee: Referee, place: str, trouble: str | None, park: bool = True) -> None:
    """While a table cannot be told anything, its clocks stand still."""
    async with referee.database.reading() as session:
        game = await games.latest_at(session, place)
    async with referee.lock(game or 0), referee.transaction() as writer:
        row = await games.load(writer.session, game or 0)
        if trouble and park:
            live = row and row.status in (Status.LOBBY, Status.PLAYING)
            if row and live and not await outbox.has_table_message(writer.session, place):  # to try again with
                await writer.enqueue(Match(row), Notice.LOBBY if row.status == Status.LOBBY else Notice.UPDATE)
            await outbox.park_all(writer.session, place, trouble)
        if row and row.delivery_error != trouble:
            await games.set_delivery_error(writer.session, place, trouble, writer.now)
            if not trouble and row.status == Status.LOBBY:  # its message says when it closes
                await writer.enqueue(Match(row), Notice.LOBBY)
            try:
                await writer.retime(Match(replace(row, delivery_error=trouble)))
            except StorageError:
                raise
            except Exception:  # a bug in its rules must not have us ask a closed channel again and again
                logger.exception("Could not set the clocks of game %d", row.id)


async def mark_unreachable(referee: Referee, game: int, account: str, why: str = "has left this server") -> None:
    async with referee.updating(game) as update:
        for seat in update.match.people if update.match.status == Status.PLAYING else ():
            held = update.match.row.seats[seat]
            if account in held.accounts and not held.gone:
                update.amend_seat(seat, gone=True)
                text = f"{{0}} {why}. The table can vote for a caretaker, or a moderator can replace them."
                others = [other for other in update.match.people if other != seat]
                update.announce(
                    Announcement(
                        text, (update.match.who(seat),), audited=True, for_moderators=True, action=PlayerMissing(seat)
                    ),
                    others,
                )


async def mark_mail_failing(referee: Referee, account: str, why: str) -> None:
    """At each of their tables. Somebody who also uses Discord is not missing, and is reminded there."""
    for match in await _games_of(referee, account):
        seat = next(at for at, held in enumerate(match.row.seats) if account in held.accounts)
        if match.status == Status.PLAYING and (match.row.seats[seat].mail_only or not match.row.table.destination):
            await mark_unreachable(referee, match.id, account, why)
        else:
            async with referee.locked(match.id), referee.transaction() as writer:
                await writer.announce(match, Announcement(f"{{0}} {why}.", (match.who(seat),)))


async def mark_reachable(referee: Referee, account: str) -> None:
    for match in await _games_of(referee, account):
        async with referee.updating(match.id) as update:
            for seat, held in enumerate(update.match.row.seats):
                if held.gone and account in held.accounts:
                    update.amend_seat(seat, gone=False)
                    update.seats_to_ping |= {seat}
                    update.announce(Announcement("{0} is getting my mail again.", (update.match.who(seat),)))


async def _games_of(referee: Referee, account: str) -> list[Match]:
    async with referee.database.reading() as session:
        live = await people.games_of(session, await people.known(session, account) or 0)
    return [await referee.match(game) for game in live]
