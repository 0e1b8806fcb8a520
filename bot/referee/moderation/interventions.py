"""What a moderator or a vote can do to a game: pause, end, rewind or reseat it. The caller checks rights."""

from collections.abc import Sequence
from dataclasses import replace
from enum import StrEnum
from itertools import dropwhile

from bot.referee.core import history
from bot.referee.core.match import NOT_RUNNING, Match
from bot.referee.core.update import MatchUpdate
from games.campaigns import HasCampaign
from games.capabilities import HidesCards
from games.record import MOST_MOVES
from games.refusals import Refusal
from games.text import counted, quoted
from storage import games, log
from storage.database import Database
from storage.games import Lock, Status
from storage.log import AUTOMATIC_KINDS, Entry, EntryKind


class End(StrEnum):
    """The ways to end a game early."""

    ABANDON = "abandon"
    SCORE = "score"
    VOID = "void"


def set_paused(update: MatchUpdate, paused: bool, by_moderator: bool = False) -> None:
    """Pause or resume a game. Only a moderator can end a moderator's pause."""
    update.match.require_running()
    if update.match.paused == paused:
        raise Refusal("The game is already paused." if paused else "The game is not paused.")
    if Lock.PAUSE in update.match.row.locks and not by_moderator:
        raise Refusal(update.match.why_paused)
    update.amend(paused=paused, missed=0, locks=update.match.row.with_lock(Lock.PAUSE, paused and by_moderator))


def describe_ending(match: Match, how: End) -> str:
    """Return the words that follow "ends the game"."""
    if how == End.ABANDON:
        return "as a loss in its campaign" if isinstance(match.game, HasCampaign) else "with no result"
    return "scored as it stands" if how == End.SCORE else "as void, so that it can be played again"


def end_game(update: MatchUpdate, how: End) -> None:
    """End a game early. One that was abandoned can still be declared void."""
    if how == End.VOID and not isinstance(update.match.game, HasCampaign):
        raise Refusal("Only a game in a campaign can be void. This one can be abandoned.")
    if (how, update.match.status) == (End.VOID, Status.FINISHED):
        raise Refusal("That game was played to its end. To void it, first rewind its last move.")
    if (how, update.match.status) != (End.VOID, Status.CANCELLED):
        update.match.require_running()
    if how == End.SCORE:
        update.apply_ruling(lambda position, _: update.match.game.stop(position))
    else:
        update.amend(status=Status.VOID if how == End.VOID else Status.CANCELLED)
    update.amend(paused=False, locks=update.match.row.with_lock(Lock.PAUSE, False))


async def entries_from(database: Database, match: Match, number: int) -> list[Entry]:
    """Return the move with this number in the log and all that stand after it, or refuse."""
    if match.row.position is None:
        raise Refusal(NOT_RUNNING[match.status])
    async with database.reading() as session:
        if match.status != Status.PLAYING and await games.latest_at(session, match.table.place) != match.id:
            raise Refusal("That game is over and its table has moved on to another, so it cannot be rewound.")
        entries = await log.live_entries(session, match.id, match.row.head, MOST_MOVES, max(number, 1) - 1)
    if entries and entries[0].kind == EntryKind.SETUP and number in (1, entries[0].number):
        # The set-up cannot be taken back, so the first move after it must be meant.
        entries = list(dropwhile(lambda entry: entry.kind in AUTOMATIC_KINDS, entries[1:]))
        if entries:
            return entries
    if not entries or entries[0].number != number:
        raise Refusal(f"No move that still stands has the number {number}. Take a number from the log.")
    if entries[0].kind in AUTOMATIC_KINDS:
        raise Refusal(
            f"Move {number} was made automatically, and would only be made again. "
            "Take the number of a move that a person made from the log."
        )
    return entries


def cards_were_seen(match: Match, entries: Sequence[Entry]) -> bool:
    return isinstance(match.game, HidesCards) and any(entry.revealed for entry in entries)


def describe_rewind(match: Match, entries: Sequence[Entry]) -> str:
    """Return which moves a rewind would take back, for somebody who must agree to it."""
    later, automatic = len(entries) - 1, sum(entry.kind in AUTOMATIC_KINDS for entry in entries[1:])
    first = quoted(history.describe_move(match, entries[:1]), 200)
    after = f", and the {counted(later, 'move')} after it" if later else ""
    return f"move {entries[0].number}, {first}{after}" + (f" ({automatic} automatic)" if automatic else "")


def rewind(update: MatchUpdate, entries: Sequence[Entry], reshuffle: bool) -> None:
    """Take back these entries, stop every order and restart the clocks."""
    update.take_back(None, entries)
    for order in update.live_orders():
        update.stop_order(order, "the game was taken back")
    update.orders, update.restart_clocks = (), True
    if reshuffle and isinstance(game := update.match.game, HidesCards):
        update.apply_ruling(game.reshuffle)


def hand_over(update: MatchUpdate, seat: int, to: games.Seat) -> None:
    """Give a seat to another person or, if `to` has none, to the caretaker and any volunteer."""
    update.match.require_running()
    vacant = to.person is None
    update.amend_seat(seat, **vars(replace(to, offered=vacant, caretaker=vacant, gone=False, missed_at=None)))
    row = update.match.row
    if all(one.person != row.host or one.person is None for one in row.seats):
        update.amend(host=next((row.seats[own].person for own in update.match.people), None))
    update.amend(vote={"number": row.vote.get("number", 0)})  # those who voted may no longer be those who play


def last_own_move(entries: Sequence[Entry], seats: Sequence[int]) -> int:
    """Return the log number of these seats' last move, or refuse."""
    own = (e.number for e in reversed(entries) if e.seat in seats and e.kind not in (*AUTOMATIC_KINDS, EntryKind.SETUP))
    if (number := next(own, None)) is None:
        raise Refusal("You have made no move lately. Give the number of the move to take back, from the log.")
    return number
