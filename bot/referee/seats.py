"""Seats changing hands in a running game, as the players settle it among themselves."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.referee import rulings
from bot.referee.lobby import seat_name
from bot.referee.referee import Referee
from bot.referee.run import Run
from bot.referee.sitting import COMPUTER, Caller, Outdated, Sitting
from games.prose import listed
from games.refusals import Refusal
from storage import people
from storage.games import Seat
from storage.news import News, Who

VOLUNTEER = "volunteer"


async def seat_for(referee: Referee, sitting: Sitting, seat: int, caller: Caller) -> Seat:
    """This one, as it would be with the caller in it."""
    others = [name for at, name in enumerate(sitting.names) if at != seat]
    async with referee.database.transaction() as session:
        person = await people.person_for(session, caller.account)
        wishes, habits = await people.settings(session, caller.account)
        accounts = await people.accounts(session, person)
    return Seat(person, seat_name(caller.name, others), accounts, wishes, habits)


def vacate(run: Run, seat: int) -> None:
    others = [name for at, name in enumerate(run.now.names) if at != seat]
    rulings.hand_over(run, seat, Seat(None, seat_name(f"Player {seat + 1}", others)))


def must_be_a_persons(sitting: Sitting, seat: int) -> None:
    if COMPUTER.account in sitting.row.seats[seat].accounts:
        raise Refusal(f"{sitting.names[seat]} is the computer's seat already.")


def hand_to_caretaker(run: Run, seat: int) -> None:
    if run.now.people == [seat]:
        raise Refusal("That would leave no person playing, and I do not play a game out by myself. Pause it instead.")
    run.amend_seat(seat, caretaker=True)


def _one(sitting: Sitting, seats: Sequence[int], name: str, none: str) -> int:
    if name.strip() and (seat := sitting.seat_called(name)) in seats:
        return seat
    if name.strip() or not seats:
        raise Refusal(none)
    if len(seats) > 1:
        raise Refusal(f"Say which seat: {listed((sitting.names[seat] for seat in seats), 'or')}.")
    return seats[0]


def own_seat(sitting: Sitting, caller: Caller, name: str) -> int:
    sitting.must_be_running()
    return _one(sitting, sitting.seats_of(caller), name, "You hold no such seat in this game.")


@dataclass(frozen=True)
class Seats:
    referee: Referee

    async def offer(self, caller: Caller, game: int, name: str = "") -> None:
        """They play on until somebody takes it."""
        async with self.referee.changing(game) as run:
            seat = own_seat(run.now, caller, name)
            if run.now.row.seats[seat].offered:
                raise Refusal("Your seat is already open to volunteers.")
            run.amend_seat(seat, offered=True)
            text = "{0} would like somebody to take over their seat."
            run.announce(News(text, (run.now.who(seat),), audited=True, offer=(VOLUNTEER, seat)))

    async def step_away(self, caller: Caller, game: int, name: str = "") -> None:
        async with self.referee.changing(game) as run:
            seat = own_seat(run.now, caller, name)
            if seat not in run.now.people:
                raise Refusal("A caretaker is already playing your seat.")
            hand_to_caretaker(run, seat)
            run.announce(News("{0} has handed their seat to a caretaker for now.", (run.now.who(seat),), audited=True))

    async def keep(self, caller: Caller, game: int, name: str = "") -> None:
        """Take it back from the caretaker, and off offer."""
        async with self.referee.changing(game) as run:
            seat = own_seat(run.now, caller, name)
            if seat in run.now.people and not run.now.row.seats[seat].offered:
                raise Refusal("Your seat is all yours already.")
            run.to_call = frozenset({seat} - set(run.now.people))
            run.amend_seat(seat, offered=False, caretaker=False, gone=False, missed_at=None)
            run.announce(News("{0} is playing on in their seat.", (run.now.who(seat),), audited=True))

    async def resign(self, caller: Caller, game: int, name: str = "") -> None:
        async with self.referee.changing(game) as run:
            seat = own_seat(run.now, caller, name)
            leaver = run.now.who(seat)
            vacate(run, seat)
            text = "{0} has resigned. A caretaker plays their seat, as {1}, until somebody takes it."
            run.announce(News(text, (leaver, run.now.who(seat)), audited=True, offer=(VOLUNTEER, seat)))

    async def take(self, caller: Caller, game: int, name: str = "") -> str:
        async with self.referee.changing(game) as run:
            sitting = run.now
            sitting.must_be_running()
            offered = [at for at, seat in enumerate(sitting.row.seats) if seat.offered]
            if not offered:
                raise Outdated("No seat is open in this game. You can watch.")
            seat = _one(sitting, offered, name, "That seat is not open any more.")
            if seat in (held := sitting.seats_of(caller)):
                raise Refusal("That seat is yours. To keep it, use /game seat.")
            if held and not sitting.game.cooperative:
                raise Refusal("You play against that seat, so you cannot take it. A moderator can give it to you.")
            rulings.hand_over(run, seat, await seat_for(self.referee, sitting, seat, caller))
            both: tuple[Who, ...] = run.now.who(seat), sitting.who(seat)
            run.announce(News("{0} has taken over from {1}.", both, audited=True))
        return sitting.names[seat]
