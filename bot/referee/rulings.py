"""What a moderator or a vote can do to a game. Each changes a run, and checks no rights."""

from collections.abc import Sequence
from dataclasses import replace
from enum import StrEnum
from itertools import dropwhile

from bot.referee import history
from bot.referee.run import Run
from bot.referee.sitting import NOT_RUNNING, Sitting
from games.campaigns import HasCampaign
from games.extras import HidesCards
from games.prose import counted, quoted
from games.record import MOST_MOVES
from games.refusals import Refusal
from storage import games, log
from storage.database import Database
from storage.games import Status
from storage.log import SET_OFF, Entry, Kind


class End(StrEnum):
    ABANDON = "abandon"
    SCORE = "score"
    VOID = "void"


def set_paused(run: Run, paused: bool) -> None:
    run.now.must_be_running()
    if run.now.row.paused == paused:
        raise Refusal("The game is already paused." if paused else "The game is not paused.")
    run.amend(paused=paused, missed=0)


def ending(sitting: Sitting, how: End) -> str:
    """Follows "ends the game"."""
    if how == End.ABANDON:
        return "as a loss in its campaign" if isinstance(sitting.game, HasCampaign) else "with no result"
    return "scored as it stands" if how == End.SCORE else "as void, so that it can be played again"


def end(run: Run, how: End) -> None:
    """A game that was abandoned can still be declared void."""
    if how == End.VOID and not isinstance(run.now.game, HasCampaign):
        raise Refusal("Only a game in a campaign can be void. This one can be abandoned.")
    if (how, run.now.status) == (End.VOID, Status.FINISHED):
        raise Refusal("That game was played to its end. To void it, first rewind its last move.")
    if (how, run.now.status) != (End.VOID, Status.CANCELLED):
        run.now.must_be_running()
    if how == End.SCORE:
        run.rule(lambda position, _: run.now.game.stop(position))
    else:
        run.amend(status=Status.VOID if how == End.VOID else Status.CANCELLED)
    run.amend(paused=False)


async def entries_from(database: Database, sitting: Sitting, number: int) -> list[Entry]:
    """The move with this number in the log, and all that stand after it."""
    if sitting.row.position is None:
        raise Refusal(NOT_RUNNING[sitting.status])
    async with database.reading() as session:
        if sitting.status != Status.PLAYING and await games.latest_at(session, sitting.row.table.place) != sitting.id:
            raise Refusal("That game is over and its table has moved on to another, so it cannot be rewound.")
        entries = await log.standing(session, sitting.id, sitting.row.head, MOST_MOVES, max(number, 1) - 1)
    if entries and entries[0].kind == Kind.SETUP and number in (1, entries[0].number):
        entries = list(dropwhile(lambda entry: entry.kind in SET_OFF, entries[1:]))  # the set-up cannot be taken back
        if entries:
            return entries
    if not entries or entries[0].number != number or entries[0].kind in SET_OFF:
        raise Refusal(f"No move that still stands has the number {number}. Take a number from the log.")
    return entries


def cards_were_seen(sitting: Sitting, entries: Sequence[Entry]) -> bool:
    return isinstance(sitting.game, HidesCards) and any(entry.revealed for entry in entries)


def extent(sitting: Sitting, entries: Sequence[Entry]) -> str:
    """Which moves would go, for somebody who must agree to that."""
    later, automatic = len(entries) - 1, sum(entry.kind in SET_OFF for entry in entries[1:])
    first = quoted(history.told(sitting, entries[:1]), 200)
    after = f", and the {counted(later, 'move')} after it" if later else ""
    return f"move {entries[0].number}, {first}{after}" + (f" ({automatic} automatic)" if automatic else "")


def rewind(run: Run, entries: Sequence[Entry], reshuffle: bool) -> None:
    run.take_back(None, entries)
    for order in run.live_orders():
        run.stop_order(order, "the game was taken back")
    run.orders, run.calls_afresh = (), True
    if reshuffle and isinstance(game := run.now.game, HidesCards):
        run.rule(game.reshuffle)


def hand_over(run: Run, seat: int, to: games.Seat) -> None:
    """To another person or, for a seat with none, to the caretaker and any volunteer."""
    run.now.must_be_running()
    vacant = to.person is None
    run.amend_seat(seat, **vars(replace(to, offered=vacant, caretaker=vacant, gone=False, missed_at=None)))
    row = run.now.row
    if all(one.person != row.host or one.person is None for one in row.seats):
        run.amend(host=next((row.seats[own].person for own in run.now.people), None))
    run.amend(vote={"number": row.vote.get("number", 0)})  # those who voted may no longer be those who play


def last_own_move(entries: Sequence[Entry], seats: Sequence[int]) -> int:
    own = (e.number for e in reversed(entries) if e.seat in seats and e.kind not in (*SET_OFF, Kind.SETUP))
    if (number := next(own, None)) is None:
        raise Refusal("You have made no move lately. Give the number of the move to take back, from the log.")
    return number
