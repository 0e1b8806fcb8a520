"""Keeping a late or repeated mail from moving in a position that its writer never saw."""

from itertools import dropwhile, takewhile

from bot.mail.context import MailContext
from bot.referee.core.caller import Caller
from bot.referee.core.history import RECENT
from bot.referee.core.jobs import compute
from bot.referee.core.match import Match
from bot.referee.play.preview import build_preview
from bot.referee.play.preview_service import seats_for_preview
from games.refusals import Refusal
from storage import log
from storage.log import AUTOMATIC_KINDS, Entry, EntryKind

MOVED_ON = "You answered an earlier mail, and the game has moved on since. Reply to this one instead."
SECOND_COPY = (
    "Your mail is not a reply to one of mine, and could be a second copy of one that I have acted on, so I did "
    "nothing. If you do mean it now, send it as a reply to this mail."
)


def open_decisions(match: Match, seats: list[int]) -> list[str]:
    return [f"{seat}:{match.decision_id(seat)}" for seat in seats if seat in match.decisions]


def must_be_current(context: MailContext, match: Match, seats: list[int]) -> None:
    """A reply means what it did in the position that it answers."""
    if context.asked is None:
        return
    then, now = {ask for ask in context.asked if ":" in ask}, set(open_decisions(match, seats))
    if (then or now) and not then & now:
        context.answer.position = True
        raise Refusal(MOVED_ON)


async def must_be_a_new_move(context: MailContext, match: Match, caller: Caller, line: str) -> None:
    """A mail that is no reply does not say which position it means, and may be sent again by somebody who heard
    nothing. So it cannot follow their own move, or repeat any move of their last turn.
    """
    if not context.is_no_reply:
        return
    seats, entries = match.seats_of(caller), await _by_people(context, match)
    since_theirs = dropwhile(lambda entry: entry.seat not in seats, entries)
    last_turn = {entry.move for entry in takewhile(lambda entry: entry.seat in seats, since_theirs)}
    if not last_turn:
        return
    try:
        tried = await compute(lambda: build_preview(match, *seats_for_preview(match, caller, line)))
    except Refusal:
        return  # playing it will say why
    follows_their_own = entries[0].seat in seats and entries[0].kind == EntryKind.MOVE
    if tried.made and not tried.later and (follows_their_own or last_turn.intersection(tried.spellings)):
        context.answer.offers = [line]
        raise Refusal(SECOND_COPY)


async def must_be_a_new_undo(context: MailContext, match: Match) -> None:
    if context.is_no_reply and any(entry.kind == EntryKind.UNDO for entry in (await _by_people(context, match))[:1]):
        context.answer.offers = ["undo"]
        raise Refusal(SECOND_COPY)


async def _by_people(context: MailContext, match: Match) -> list[Entry]:
    """The latest first."""
    async with context.referee.database.reading() as session:
        entries = await log.before(session, match.id, match.row.entries + 1, RECENT)
    return [entry for entry in reversed(entries) if entry.kind not in AUTOMATIC_KINDS]
