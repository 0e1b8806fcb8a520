"""A seat's private notes, and the notices that it has yet to read. Both are stored by `storage.seat_data`."""

from dataclasses import dataclass

from bot.referee.core.caller import Caller
from bot.referee.core.match import Match
from bot.referee.core.referee import Referee
from bot.referee.queries import unread_notices
from games.refusals import Refusal
from games.text import one_line
from storage import seat_data
from storage.seat_data import SeatData

LONGEST_NOTE = 500
MOST_NOTES = 20
MOST_NOTICES = 3


@dataclass(frozen=True)
class Notes:
    """Stores and reads what only one seat's player may see."""

    referee: Referee

    async def notes(self, caller: Caller, game: int, add: str = "", remove: int | None = None) -> dict[int, str]:
        """Add or remove a note if asked to, and return the caller's notes by their numbers."""
        async with self.referee.locked(game) as match, self.referee.transaction() as writer:
            session = writer.session
            match.require_running()
            if not (seats := match.seats_of(caller)):
                raise Refusal("Notes are for the players, and you have no seat in this game.")
            if remove is not None:
                await seat_data.remove(session, game, seats, SeatData.NOTE, remove)
            if len(add) > LONGEST_NOTE:
                raise Refusal(f"That is too long. A note can have up to {LONGEST_NOTE} characters.")
            if text := one_line(add):
                if len(await seat_data.of_seats(session, game, seats, SeatData.NOTE)) >= MOST_NOTES:
                    raise Refusal(f"You have {MOST_NOTES} notes on this game. Delete one first.")
                await seat_data.add(session, game, min(seats), SeatData.NOTE, text)
            return await seat_data.of_seats(session, game, seats, SeatData.NOTE)

    async def latest_note(self, match: Match, seats: list[int]) -> str:
        async with self.referee.database.reading() as session:
            return next(reversed((await seat_data.of_seats(session, match.id, seats, SeatData.NOTE)).values()), "")

    async def take_notices(self, match: Match, seats: list[int]) -> list[str]:
        """Return a few of these seats' unread notices, such as that an order stopped, and delete them."""
        found = list((await unread_notices(self.referee, match, seats)).items())[:MOST_NOTICES]
        if found:
            async with self.referee.database.transaction() as session:
                await seat_data.remove_each(session, [number for number, _ in found])
        return [text for _, text in found]
