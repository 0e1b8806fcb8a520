"""Moving, taking a move back, and talking to the table."""

from contextlib import suppress

from bot.mail.context import ASKING, MailContext, caller_at
from bot.mail.handlers import planning
from bot.mail.handlers.questions import ask_for, recall_private_question
from bot.mail.inbound.replay_guard import (
    MOVED_ON,
    must_be_a_new_move,
    must_be_a_new_undo,
    must_be_current,
    open_decisions,
)
from bot.referee.core.caller import Caller
from bot.referee.core.jobs import compute
from bot.referee.core.match import Match, Outdated
from bot.referee.core.referee import NeedsConsent
from bot.referee.play.orders import suggest_alternative
from bot.referee.play.questions import PrivateAnswer
from bot.referee.tables import chat
from games.interface import Unfinished
from games.refusals import Refusal
from storage.menus import Purpose

WAYS_ROUND = {
    "order": ' If you meant a standing order, put "orders" before it.',
    "queue": ' To have it played when your turn comes, put "queue" before it.',
    "": "",
}


async def _take_as_shown(context: MailContext, match: Match, so_far: str) -> bool:
    """Whether a move can begin so. If it can, the next short answer carries it on."""
    caller = caller_at(context.mailbox, match)
    for seat in match.moving_seats(caller) + match.lent:
        with suppress(Refusal):
            if menu := await compute(match.menu, seat, so_far):
                await context.referee.questions.about_move(match, caller, seat, menu)
                return True
    return False


async def move(context: MailContext, line: str) -> None:
    """Play a line of moves, unless it answers a question about an order or a try."""
    caller, match = await context.seated()
    await _recall_question(context, match, caller)
    try:
        await context.referee.questions.must_be_a_move(match, caller, line)
    except PrivateAnswer as answer:
        await (planning.orders if answer.purpose == Purpose.ORDER else planning.try_moves)(context, answer.line)
    else:
        await _play(context, match, caller, line)


async def _recall_question(context: MailContext, match: Match, caller: Caller) -> None:
    """A short answer means what it did in the mail that it replies to, not in a later one."""
    asked, now = context.asked or (), open_decisions(match, match.seats_of(caller))
    if not match.row.paused and (not now or set(asked) & set(now)):
        for question in (ask.removeprefix(ASKING) for ask in asked if ask.startswith(ASKING)):
            await _take_as_shown(context, match, question)
    await recall_private_question(context, match, caller)


async def _play(context: MailContext, match: Match, caller: Caller, line: str) -> None:
    context.answer.position = True
    seats = match.moving_seats(caller)
    if set(context.asked or ()) & set(open_decisions(match, seats)):  # a refusal need not tell them the story again
        context.answer.told_up_to = match.row.entries
    await must_be_a_new_move(context, match, caller, line)
    at_entry = match.row.entries if context.is_no_reply else None  # so that it answers no question of an earlier copy's
    try:
        report = await context.referee.move(
            caller, match.id, line, at_entry, check=lambda now: must_be_current(context, now, now.seats_of(caller))
        )
    except Unfinished as unfinished:
        if not await _take_as_shown(context, match, unfinished.menu.so_far):
            raise
        context.answer.stress("Nothing is played yet: that move needs more.")
        context.answer.asks.append(ASKING + unfinished.menu.so_far)
        await ask_for(context, match, unfinished.menu)
        return
    except Refusal as refusal:
        raise refusal.followed_by(
            WAYS_ROUND[await compute(suggest_alternative, match, caller, line, refusal)]
        ) from None
    context.answer.stress("Played:")
    context.report(report)


async def undo(context: MailContext, _: str) -> None:
    caller, match = await context.seated()
    context.answer.position = True
    must_be_current(context, match, match.moving_seats(caller))
    await must_be_a_new_undo(context, match)
    try:
        context.report(await context.referee.undo(caller, match.id, match.row.entries))
    except Outdated:
        raise Refusal(MOVED_ON) from None
    except NeedsConsent as refusal:
        context.answer.offers = ["vote undo"]
        raise Refusal(f"{refusal} You can ask the table.") from None


async def say(context: MailContext, words: str) -> None:
    caller, match = await context.seated()
    await chat.say(context.referee, caller, match.id, words)
    context.answer.say(f"Passed on to the table: {words}")
