"""Seats changing hands in a running game, as the players settle it among themselves."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.referee.core.caller import COMPUTER, Caller
from bot.referee.core.match import Match, Outdated
from bot.referee.core.referee import Referee
from bot.referee.core.update import MatchUpdate
from bot.referee.moderation import interventions
from bot.referee.tables.entry import require_not_excluded
from bot.referee.tables.seat_names import name_at_table, seat_name
from games.refusals import Refusal, Remedy
from games.text import listed
from storage import exclusions, people
from storage.announcements import Announcement, SeatOpened
from storage.games import Seat


async def seat_for(referee: Referee, match: Match, seat: int, caller: Caller) -> Seat:
    """Return a seat as it would be with the caller in it."""
    name = name_at_table(match, caller, replacing=seat)
    async with referee.database.transaction() as session:
        person = await people.person_for(session, caller.account)
        preferences, notification_settings = await people.settings(session, caller.account)
        accounts = await people.accounts(session, person)
    return Seat(person, name, accounts, preferences, notification_settings)


def vacate(update: MatchUpdate, seat: int) -> None:
    """Empty a seat, leaving it to the caretaker and open to volunteers."""
    others = [name for at, name in enumerate(update.match.names) if at != seat]
    interventions.hand_over(update, seat, Seat(None, seat_name(f"Player {seat + 1}", others)))


def require_human_seat(match: Match, seat: int) -> None:
    if COMPUTER.account in match.seats[seat].accounts:
        raise Refusal(f"{match.names[seat]} is the computer's seat already.")


def hand_to_caretaker(update: MatchUpdate, seat: int) -> None:
    if update.match.people == [seat]:
        raise Refusal("That would leave no person playing, and I do not play a game out by myself. Pause it instead.")
    update.amend_seat(seat, caretaker=True)


def _choose_seat(match: Match, seats: Sequence[int], name: str, refusal: str) -> int:
    """Return the named one of these seats, or the only one. `refusal` is what to say if there is none."""
    if name.strip() and (seat := match.seat_called(name)) in seats:
        return seat
    if name.strip() or not seats:
        raise Refusal(refusal)
    if len(seats) > 1:
        raise Refusal(f"Say which seat: {listed((match.names[seat] for seat in seats), 'or')}.")
    return seats[0]


def own_seat(match: Match, caller: Caller, name: str) -> int:
    """Return the caller's seat of this name, or their only one."""
    match.require_running()
    return _choose_seat(match, match.seats_of(caller), name, "You hold no such seat in this game.")


@dataclass(frozen=True)
class Seats:
    """What players can do with their own seats in a running game."""

    referee: Referee

    async def offer(self, caller: Caller, game: int, name: str = "") -> None:
        """Open a seat to volunteers. Its player plays on until somebody takes it."""
        async with self.referee.updating(game) as update:
            seat = own_seat(update.match, caller, name)
            if update.match.seats[seat].offered:
                raise Refusal("Your seat is already open to volunteers.")
            update.amend_seat(seat, offered=True)
            text = "{0} would like somebody to take over their seat."
            update.announce(Announcement(text, (update.match.who(seat),), audited=True, action=SeatOpened(seat)))

    async def step_away(self, caller: Caller, game: int, name: str = "") -> None:
        """Hand a seat to the caretaker for now."""
        async with self.referee.updating(game) as update:
            seat = own_seat(update.match, caller, name)
            if seat not in update.match.people:
                raise Refusal("A caretaker is already playing your seat.")
            await self._must_not_be_opened_by_moderator(update.match, caller, seat)
            hand_to_caretaker(update, seat)
            text = "{0} has handed their seat to a caretaker for now."
            update.announce(Announcement(text, (update.match.who(seat),), audited=True))

    async def keep(self, caller: Caller, game: int, name: str = "") -> None:
        """Take a seat back from the caretaker, and close it to volunteers."""
        async with self.referee.updating(game) as update:
            seat = own_seat(update.match, caller, name)
            if seat in update.match.people and not update.match.seats[seat].offered:
                raise Refusal("You are already playing your seat, and it is not open to volunteers.")
            await self._must_not_be_opened_by_moderator(update.match, caller, seat)
            update.amend_seat(seat, offered=False, caretaker=False, gone=False, missed_at=None)
            update.announce(Announcement("{0} is playing on in their seat.", (update.match.who(seat),), audited=True))

    async def _must_not_be_opened_by_moderator(self, match: Match, caller: Caller, seat: int) -> None:
        async with self.referee.database.reading() as session:
            if match.seats[seat].offered and await exclusions.removed_by_moderator(session, caller.account, match.id):
                raise Refusal(
                    "A moderator has opened your seat to volunteers, so you can do nothing with it but play on or "
                    "resign. Only a moderator can give it back."
                )

    async def resign(self, caller: Caller, game: int, name: str = "") -> None:
        """Give up a seat for good."""
        async with self.referee.updating(game) as update:
            seat = own_seat(update.match, caller, name)
            leaver = update.match.who(seat)
            vacate(update, seat)
            text = "{0} has resigned. A caretaker plays their seat, as {1}, until somebody takes it."
            update.announce(Announcement(text, (leaver, update.match.who(seat)), audited=True, action=SeatOpened(seat)))

    async def take(self, caller: Caller, game: int, name: str = "") -> str:
        """Take an open seat, and return the name that it had."""
        async with self.referee.updating(game) as update:
            match = update.match
            match.require_running()
            async with self.referee.database.reading() as session:
                await require_not_excluded(session, caller.account, match, self.referee.now())
            offered = [at for at, seat in enumerate(match.seats) if seat.offered]
            if not offered:
                raise Outdated("No seat is open in this game. You can watch.")
            seat = _choose_seat(match, offered, name, "That seat is not open any more.")
            if seat in (held := match.seats_of(caller)):
                raise Refusal("That seat is yours.", remedy=Remedy("keep it", "seat"))
            if held and not match.game.cooperative:
                raise Refusal("You play against that seat, so you cannot take it. A moderator can give it to you.")
            interventions.hand_over(update, seat, await seat_for(self.referee, match, seat, caller))
            both = update.match.who(seat), match.who(seat)
            update.announce(Announcement("{0} has taken over from {1}.", both, audited=True))
        return match.names[seat]
