"""Keeping a late or repeated mail from moving in a position that its writer never saw."""

from itertools import dropwhile, takewhile

from bot.mail.asks import OpenDecision, of_kind
from bot.mail.context import MailContext
from bot.records import EntryKind
from bot.referee.core.caller import Caller
from bot.referee.core.jobs import compute
from bot.referee.core.match import Match
from bot.referee.play.preview_service import preview_for
from bot.referee.queries import entries_by_people
from games.refusals import Refusal

MOVED_ON = "You answered an earlier mail, and the game has moved on since. Reply to this one instead."
SECOND_COPY = (
    "Your mail is not a reply to one of mine, and could be a second copy of one that I have acted on, so I did "
    "nothing. If you do mean it now, send it as a reply to this mail."
)


def open_decisions(match: Match, seats: list[int]) -> list[OpenDecision]:
    return [OpenDecision(seat, decision) for seat in seats if (decision := match.decision_id(seat))]


def must_be_current(context: MailContext, match: Match, seats: list[int]) -> None:
    """Refuse a reply to a mail whose decisions are no longer open."""
    if context.asked is None:
        return
    then, now = set(of_kind(OpenDecision, context.asked)), set(open_decisions(match, seats))
    if (then or now) and not then & now:
        context.answer.position = True
        raise Refusal(MOVED_ON)


async def must_be_a_new_move(context: MailContext, match: Match, caller: Caller, line: str) -> None:
    """Refuse a move that could be a second copy of an earlier mail.

    A mail that is no reply does not say which position it means, and may be sent again by somebody who heard
    nothing. So it cannot follow their own move, or repeat any move of their last turn.
    """
    if not context.is_no_reply:
        return
    seats, entries = match.seats_of(caller), await entries_by_people(context.referee, match)
    since_theirs = dropwhile(lambda entry: entry.seat not in seats, entries)
    last_turn = {entry.move for entry in takewhile(lambda entry: entry.seat in seats, since_theirs)}
    if not last_turn:
        return
    try:
        tried = await compute(preview_for, match, caller, line)
    except Refusal:
        return  # playing it will say why
    follows_their_own = entries[0].seat in seats and entries[0].kind == EntryKind.MOVE
    if tried.made and not tried.later and (follows_their_own or last_turn.intersection(tried.spellings)):
        context.answer.offers = [line]
        raise Refusal(SECOND_COPY)


async def must_be_a_new_undo(context: MailContext, match: Match) -> None:
    """Refuse an undo that is no reply and follows another, as it could be a second copy."""
    entries = await entries_by_people(context.referee, match) if context.is_no_reply else []
    if entries and entries[0].kind == EntryKind.UNDO:
        context.answer.offers = ["undo"]
        raise Refusal(SECOND_COPY)
