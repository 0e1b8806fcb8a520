"""Recording that a table's channel, or one of its players, can or cannot be reached."""

import logging
from dataclasses import replace

from bot.referee.core.match import Match
from bot.referee.core.referee import Referee
from bot.referee.queries import live_games
from storage import games, outbox
from storage.announcements import Announcement, PlayerMissing
from storage.database import StorageError
from storage.games import Status
from storage.outbox import Notice

logger = logging.getLogger(__name__)


async def set_delivery_error(referee: Referee, place: str, error: str | None, park: bool = True) -> None:
    """Record why a table cannot be reached, which stops its clocks, or with None that it can be again."""
    async with referee.database.reading() as session:
        game = await games.latest_at(session, place)
    async with referee.lock(game or 0), referee.transaction() as writer:
        row = await games.load(writer.session, game or 0)
        if error and park:
            live = row and row.status in (Status.LOBBY, Status.PLAYING)
            if row and live and not await outbox.has_table_message(writer.session, place):  # to try again with
                await writer.enqueue(Match(row), Notice.LOBBY if row.status == Status.LOBBY else Notice.UPDATE)
            await outbox.park_all(writer.session, place, error)
        if row and row.delivery_error != error:
            await games.set_delivery_error(writer.session, place, error, writer.now)
            if not error and row.status == Status.LOBBY:  # its message says when it closes
                await writer.enqueue(Match(row), Notice.LOBBY)
            try:
                await writer.retime(Match(replace(row, delivery_error=error)))
            except StorageError:
                raise
            except Exception:  # a bug in its rules must not have us ask a closed channel again and again
                logger.exception("Could not set the clocks of game %d", row.id)


async def mark_unreachable(referee: Referee, game: int, account: str, why: str = "has left this server") -> None:
    """Mark an account's seats in a game as gone, and tell the table."""
    async with referee.updating(game) as update:
        for seat in update.match.people if update.match.status == Status.PLAYING else ():
            held = update.match.seats[seat]
            if account in held.accounts and not held.gone:
                update.amend_seat(seat, gone=True)
                text = f"{{0}} {why}. The table can vote for a caretaker, or a moderator can replace them."
                others = [other for other in update.match.people if other != seat]
                who, action = (update.match.who(seat),), PlayerMissing(seat)
                update.announce(Announcement(text, who, audited=True, for_moderators=True, action=action), others)


async def mark_mail_failing(referee: Referee, account: str, why: str) -> None:
    """Tell each of a player's tables that their mail fails. Somebody who also uses Discord is not marked as gone."""
    for game in await live_games(referee, account):
        match = await referee.match(game)
        seat = next(at for at, held in enumerate(match.seats) if account in held.accounts)
        if match.status == Status.PLAYING and match.has_only_mail(seat):
            await mark_unreachable(referee, match.id, account, why)
        else:
            async with referee.locked(match.id), referee.transaction() as writer:
                await writer.announce(match, Announcement(f"{{0}} {why}.", (match.who(seat),)))


async def mark_reachable(referee: Referee, account: str) -> None:
    """Mark an account's seats as back, in each of its games, and tell the tables."""
    for game in await live_games(referee, account):
        async with referee.updating(game) as update:
            for seat, held in enumerate(update.match.seats):
                if held.gone and account in held.accounts:
                    update.amend_seat(seat, gone=False)
                    update.announce(Announcement("{0} is getting my mail again.", (update.match.who(seat),)))
