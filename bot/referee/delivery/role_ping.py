"""Deciding when a server's role for new games is pinged."""

from bot.referee.core.referee import Referee
from bot.referee.delivery.notification import Notification
from bot.referee.queries import server_settings
from bot.referee.tables.entry import is_invitation_only
from config.durations import HOUR
from storage import servers
from storage.announcements import SeatOpened
from storage.games import Status
from storage.outbox import Notice

PING_GAP = HOUR
"""The least time between two pings in one server, in seconds."""


def _seeks_players(notification: Notification) -> bool:
    """Return whether this is the first message of a lobby that has only its host, or tells of a seat still open."""
    match, news = notification.match, notification.news
    if news and isinstance(news.action, SeatOpened):
        return match.status == Status.PLAYING and match.seats[news.action.seat].offered
    is_new_lobby = notification.kind == Notice.LOBBY and not notification.edits and match.status == Status.LOBBY
    return is_new_lobby and len(match.seats) == 1 and not is_invitation_only(match)


async def role_to_ping(referee: Referee, notification: Notification) -> str | None:
    """Return the server's role for new games, if it has one and this message is of interest to it."""
    return (
        (await server_settings(referee, notification.match.table.server)).ping if _seeks_players(notification) else None
    )


async def claim_ping(referee: Referee, notification: Notification) -> bool:
    """Count a ping for this message, or return False if it is too soon after the last. A retry is allowed again."""
    match, news = notification.match, notification.news
    about = f"{match.id}.{news.id if news else 0}"
    async with referee.database.transaction() as session:
        return await servers.claim_ping(session, match.table.server or "", about, referee.now(), PING_GAP)
