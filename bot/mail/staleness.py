"""Keeping a late or repeated mail from moving in a position that its writer never saw."""

from itertools import dropwhile, takewhile

from bot.mail.visit import Visit
from bot.referee.history import RECENT
from bot.referee.jobs import compute
from bot.referee.planning import trying
from bot.referee.sitting import Caller, Sitting
from bot.referee.trial import trial
from games.refusals import Refusal
from storage import log
from storage.log import SET_OFF, Entry, Kind

MOVED_ON = "You answered an earlier mail, and the game has moved on since. Reply to this one instead."
SECOND_COPY = (
    "Your mail is not a reply to one of mine, and could be a second copy of one that I have acted on, so I did "
    "nothing. If you do mean it now, send it as a reply to this mail."
)


def open_decisions(sitting: Sitting, seats: list[int]) -> list[str]:
    return [f"{seat}:{sitting.decision_id(seat)}" for seat in seats if seat in sitting.decisions]


def must_be_current(visit: Visit, sitting: Sitting, seats: list[int]) -> None:
    """A reply means what it did in the position that it answers."""
    if visit.asked is None:
        return
    then, now = {ask for ask in visit.asked if ":" in ask}, set(open_decisions(sitting, seats))
    if (then or now) and not then & now:
        visit.answer.position = True
        raise Refusal(MOVED_ON)


async def must_be_a_new_move(visit: Visit, sitting: Sitting, caller: Caller, line: str) -> None:
    """A mail that is no reply does not say which position it means, and may be sent again by somebody who heard
    nothing. So it cannot follow their own move, or repeat any move of their last turn.
    """
    if not visit.is_no_reply:
        return
    seats, entries = sitting.seats_of(caller), await _by_people(visit, sitting)
    since_theirs = dropwhile(lambda entry: entry.seat not in seats, entries)
    last_turn = {entry.move for entry in takewhile(lambda entry: entry.seat in seats, since_theirs)}
    if not last_turn:
        return
    try:
        tried = await compute(lambda: trial(sitting, *trying(sitting, caller, line)))
    except Refusal:
        return  # playing it will say why
    follows_their_own = entries[0].seat in seats and entries[0].kind == Kind.MOVE
    if tried.made and not tried.later and (follows_their_own or last_turn.intersection(tried.spellings)):
        visit.answer.offers = [line]
        raise Refusal(SECOND_COPY)


async def must_be_a_new_undo(visit: Visit, sitting: Sitting) -> None:
    if visit.is_no_reply and any(entry.kind == Kind.UNDO for entry in (await _by_people(visit, sitting))[:1]):
        visit.answer.offers = ["undo"]
        raise Refusal(SECOND_COPY)


async def _by_people(visit: Visit, sitting: Sitting) -> list[Entry]:
    """The latest first."""
    async with visit.referee.database.reading() as session:
        entries = await log.before(session, sitting.id, sitting.row.entries + 1, RECENT)
    return [entry for entry in reversed(entries) if entry.kind not in SET_OFF]
