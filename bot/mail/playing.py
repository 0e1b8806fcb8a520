"""Moving, taking a move back, and talking to the table."""

from contextlib import suppress

from bot.mail import planning
from bot.mail.asking import ask_for, recall_private_question
from bot.mail.staleness import MOVED_ON, must_be_a_new_move, must_be_a_new_undo, must_be_current, open_decisions
from bot.mail.visit import ASKING, Visit, caller_at
from bot.referee import talk
from bot.referee.jobs import compute
from bot.referee.orders import way_round
from bot.referee.questions import PrivateAnswer
from bot.referee.referee import NeedsConsent
from bot.referee.sitting import Caller, Outdated, Sitting
from games.interface import Unfinished
from games.refusals import Refusal
from storage.notes import Purpose

WAYS_ROUND = {
    "order": ' If you meant a standing order, put "orders" before it.',
    "queue": ' To have it played when your turn comes, put "queue" before it.',
    "": "",
}


async def _take_as_shown(visit: Visit, sitting: Sitting, so_far: str) -> bool:
    """Whether a move can begin so. If it can, the next short answer carries it on."""
    caller = caller_at(visit.mailbox, sitting)
    for seat in sitting.moving_seats(caller) + sitting.lent:
        with suppress(Refusal):
            if menu := await compute(sitting.menu, seat, so_far):
                await visit.referee.questions.about_move(sitting, caller, seat, menu)
                return True
    return False


async def move(visit: Visit, line: str) -> None:
    """Play a line of moves, unless it answers a question about an order or a try."""
    caller, sitting = await visit.seated()
    await _recall_question(visit, sitting, caller)
    try:
        await visit.referee.questions.must_be_a_move(sitting, caller, line)
    except PrivateAnswer as answer:
        await (planning.orders if answer.purpose == Purpose.ORDER else planning.try_moves)(visit, answer.line)
    else:
        await _play(visit, sitting, caller, line)


async def _recall_question(visit: Visit, sitting: Sitting, caller: Caller) -> None:
    """A short answer means what it did in the mail that it replies to, not in a later one."""
    asked, now = visit.asked or (), open_decisions(sitting, sitting.seats_of(caller))
    if not sitting.row.paused and (not now or set(asked) & set(now)):
        for question in (ask.removeprefix(ASKING) for ask in asked if ask.startswith(ASKING)):
            await _take_as_shown(visit, sitting, question)
    await recall_private_question(visit, sitting, caller)


async def _play(visit: Visit, sitting: Sitting, caller: Caller, line: str) -> None:
    visit.answer.position = True
    seats = sitting.moving_seats(caller)
    if set(visit.asked or ()) & set(open_decisions(sitting, seats)):  # a refusal need not tell them the story again
        visit.answer.told_up_to = sitting.row.entries
    await must_be_a_new_move(visit, sitting, caller, line)
    at_entry = sitting.row.entries if visit.is_no_reply else None  # so that it answers no question of an earlier copy's
    try:
        report = await visit.referee.move(
            caller, sitting.id, line, at_entry, check=lambda now: must_be_current(visit, now, now.seats_of(caller))
        )
    except Unfinished as unfinished:
        if not await _take_as_shown(visit, sitting, unfinished.menu.so_far):
            raise
        visit.answer.stress("Nothing is played yet: that move needs more.")
        visit.answer.asks.append(ASKING + unfinished.menu.so_far)
        await ask_for(visit, sitting, unfinished.menu)
        return
    except Refusal as refusal:
        raise Refusal(f"{refusal}{WAYS_ROUND[await compute(way_round, sitting, caller, line, refusal)]}") from None
    visit.answer.stress("Played:")
    visit.report(report)


async def undo(visit: Visit, _: str) -> None:
    caller, sitting = await visit.seated()
    visit.answer.position = True
    must_be_current(visit, sitting, sitting.moving_seats(caller))
    await must_be_a_new_undo(visit, sitting)
    try:
        visit.report(await visit.referee.undo(caller, sitting.id, sitting.row.entries))
    except Outdated:
        raise Refusal(MOVED_ON) from None
    except NeedsConsent as refusal:
        visit.answer.offers = ["vote undo"]
        raise Refusal(f"{refusal} You can ask the table.") from None


async def say(visit: Visit, words: str) -> None:
    caller, sitting = await visit.seated()
    await talk.say(visit.referee, caller, sitting.id, words)
    visit.answer.say(f"Passed on to the table: {words}")
