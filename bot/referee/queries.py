"""What front ends need from the game tables, which they may not use themselves."""

from collections.abc import Iterable

from bot.referee.core.history import RECENT
from bot.referee.core.match import Match
from bot.referee.core.referee import Referee
from storage import announcements, log, people, seat_data, servers
from storage.announcements import Announcement, Chat
from storage.database import Session
from storage.log import AUTOMATIC_KINDS, Entry
from storage.seat_data import SeatData
from storage.servers import ServerSettings


async def live_games(referee: Referee, account: str) -> list[int]:
    """Return the ids of the lobbies and running games in which this account has a seat."""
    async with referee.database.reading() as session:
        return await people.games_of(session, await people.known(session, account) or 0)


async def server_settings(referee: Referee, server: str | None) -> ServerSettings:
    async with referee.database.reading() as session:
        return await servers.settings(session, server)


async def destinations(referee: Referee, server: str, unreachable: bool = False) -> list[str]:
    """Return the channels that have games in a server, or only those that could not be reached."""
    async with referee.database.reading() as session:
        return await servers.destinations(session, server, unreachable)


async def entries_by_people(referee: Referee, match: Match) -> list[Entry]:
    """Return the recent log entries that were not automatic, latest first."""
    async with referee.database.reading() as session:
        entries = await log.before(session, match.id, match.row.entries + 1, RECENT)
    return [entry for entry in reversed(entries) if entry.kind not in AUTOMATIC_KINDS]


async def load_announcements(referee: Referee, ids: Iterable[int]) -> list[Announcement]:
    """Return these announcements, once each, leaving out chat whose words have been erased."""
    async with referee.database.reading() as session:
        found = [await announcements.load(session, number) for number in dict.fromkeys(ids)]
    return [one for one in found if one and (one.reason or one.action != Chat())]


async def unread_notices(referee: Referee, match: Match, seats: list[int]) -> dict[int, str]:
    """Return, by id, what these seats have yet to be told about their orders."""
    async with referee.database.reading() as session:
        return await seat_data.of_seats(session, match.id, seats, SeatData.NOTICE)


async def mark_notices_read(session: Session, ids: list[int]) -> None:
    await seat_data.remove_each(session, ids)
