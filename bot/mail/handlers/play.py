"""Moves by mail, and the commands whose meaning depends on the mail that was replied to."""

from contextlib import suppress

from bot.commands import lobby, mod, planning, play, sandbox
from bot.commands.registry import ANYTHING, When
from bot.commands.reply import Picture, Reply, Suggestion
from bot.mail.asks import ConfirmModAction, PrivateQuestion, RestOfMove, SandboxShown, of_kind
from bot.mail.context import MailContext
from bot.mail.handlers import COMMANDS
from bot.mail.inbound.replay_guard import (
    MOVED_ON,
    must_be_a_new_move,
    must_be_a_new_undo,
    must_be_current,
    open_decisions,
)
from bot.records import Purpose
from bot.referee.core.jobs import compute
from bot.referee.core.match import Match, Outdated
from bot.referee.play.orders import Orders
from bot.referee.play.questions import PrivateAnswer
from games.interface import Menu, Unfinished
from games.refusals import Refusal
from games.vocabulary import plain_words


async def move(context: MailContext, line: str) -> Reply:
    """Play a line of moves, unless it answers a question about an order or a try."""
    match = await context.match()
    _must_not_answer_sandbox(context)
    await _recall_move_question(context, match)
    await _recall_private_question(context, match)
    try:
        await context.referee.questions.must_be_a_move(match, context.caller, line)
    except PrivateAnswer as answer:
        return await COMMANDS[play.ANSWERED_BY[answer.purpose]].run(context, answer.line)
    return await _play(context, match, line)


async def _play(context: MailContext, match: Match, line: str) -> Reply:
    caller, context.answer.position = context.caller, True
    if set(context.asked or ()) & set(open_decisions(match, match.moving_seats(caller))):
        context.answer.told_up_to = match.row.entries  # a refusal need not repeat what they have just read
    await must_be_a_new_move(context, match, caller, line)
    at_entry = match.row.entries if context.is_no_reply else None  # so that it answers no question of an earlier copy's
    try:
        report = await context.referee.move(
            caller, match.id, line, at_entry, check=lambda now: must_be_current(context, now, now.seats_of(caller))
        )
    except Unfinished as unfinished:
        if not (asked := await _ask_for_rest(context, match, unfinished.menu.so_far)):
            raise
        menu = asked if asked.ranked else unfinished.menu
        context.answer.asks.append(RestOfMove(menu.so_far))
        reply = Reply(picture=Picture(match, menu.picture) if menu.picture else None)
        reply.stress("Nothing is played yet: that move needs more.")
        return (await play.with_shortlist(reply, match, menu)).ask(menu)
    except Refusal as refusal:
        raise await play.with_advice(context, match, line, refusal) from None
    reply, plan = Reply(report=report).stress("Played:"), await Orders(context.referee).suggestion(caller, report)
    return reply.suggest(Suggestion(plan.label, plan.command, plan.words)) if plan else reply


def _must_not_answer_sandbox(context: MailContext) -> None:
    """Refuse to change the real game from a reply to a mail that showed a sandbox."""
    if SandboxShown() in (context.asked or ()):
        context.answer.position = True
        raise Refusal(
            "You answered a mail about your sandbox, so I left the real game alone. To play in the sandbox, put "
            '"sandbox" first. To play for real, send it again as a reply to this mail.'
        )


async def _ask_for_rest(context: MailContext, match: Match, so_far: str) -> Menu | None:
    """Have the next short answer carry on a move that begins so. Returns its menu, or None if none can."""
    for seat in match.moving_seats(context.caller) + match.lent:
        with suppress(Refusal):
            if menu := await compute(match.menu, seat, so_far):
                await context.referee.questions.about_move(match, context.caller, seat, menu)
                return menu
    return None


async def _recall_move_question(context: MailContext, match: Match) -> None:
    """Make a short answer mean what it did in the mail that it replies to, whatever has been asked since."""
    now = open_decisions(match, match.seats_of(context.caller))
    if not match.row.paused and (not now or set(context.asked or ()) & set(now)):
        for question in of_kind(RestOfMove, context.asked):
            await _ask_for_rest(context, match, question.so_far)


async def _recall_private_question(context: MailContext, match: Match) -> None:
    """Do as `_recall_move_question` does, for a question about an order or a try."""
    if asked := of_kind(PrivateQuestion, context.asked):
        await context.referee.questions.keep(match, context.caller, asked[-1].shown)


async def _record_private_question(context: MailContext, match: Match, reply: Reply) -> Reply:
    """Store with the answer any question about an order or a try that the reply asks."""
    last = await context.referee.questions.last(match, context.caller)
    if reply.question and last and last.purpose != Purpose.MOVE and last.so_far:
        context.answer.asks.append(PrivateQuestion(last))
    return reply


@COMMANDS.override("try")
async def try_moves(context: MailContext, line: str) -> Reply:
    match = await context.match()
    await _recall_private_question(context, match)
    return await _record_private_question(context, match, await planning.try_moves(context, line))


@COMMANDS.override("orders")
async def orders(context: MailContext, words: str) -> Reply:
    match = await context.match()
    if not planning.asks_for_list(words):
        await _recall_private_question(context, match)
        if set(seats := match.seats_of(context.caller)) & set(match.decisions):  # the order could act at once
            must_be_current(context, match, seats)
    return await _record_private_question(context, match, await planning.orders(context, words))


@COMMANDS.override("sandbox")
async def use_sandbox(context: MailContext, words: str) -> Reply:
    context.answer.asks.append(SandboxShown())
    return await sandbox.sandbox(context, words)


@COMMANDS.override("undo")
async def undo(context: MailContext, _: str) -> Reply:
    _must_not_answer_sandbox(context)
    match, context.answer.position = await context.match(), True
    must_be_current(context, match, match.moving_seats(context.caller))
    await must_be_a_new_undo(context, match)
    reply = await play.undo(context, at_entry=match.row.entries)
    return Reply(refusal=Refusal(MOVED_ON)) if isinstance(reply.refusal, Outdated) else reply


@COMMANDS.override("start")
async def start(context: MailContext, words: str) -> Reply:
    """Start the game, so that the rest of the mail can move in it."""
    reply = await lobby.start(context, words)
    reply.position, context.asked = True, None
    return reply


@COMMANDS.command("confirm", takes=ANYTHING, when=~When.NO_GAME)
async def confirm(context: MailContext, words: str) -> Reply:
    """Carry out the moderator's action that was asked about in the mail that this one replies to."""
    match = await context.match()
    if not (asked := of_kind(ConfirmModAction, context.asked)):
        raise Refusal("That mail asked you to confirm nothing. Reply to the one that did.")
    if plain_words(words) not in ([], ["reshuffle"], ["and", "reshuffle"]):
        raise Refusal('Say "confirm", or for a rewind "confirm and reshuffle".')
    if asked[-1].is_campaign:
        reply = await mod.confirm_campaign(context, match.row.table, asked[-1].number)
    else:
        reply = await mod.confirm(context, asked[-1].number, reshuffle=bool(plain_words(words)))
    reply.position = True
    return reply
