"""The panel's buttons, typed moves, and the board."""

from contextlib import suppress

from bot.commands import play
from bot.commands.history import show_board
from bot.commands.registry import SHARED, When
from bot.commands.reply import Reply
from bot.discord.context import InteractionContext
from bot.discord.labels import typed_line
from bot.discord.routing import on_button, run_command, screen
from bot.discord.views import turn_message
from bot.discord.views.menus import expanded
from bot.discord.views.panel import Panel
from bot.referee.core.jobs import analyse, compute, compute_briefly
from bot.referee.core.match import Match
from bot.referee.play.questions import PrivateAnswer, UnclearAnswer
from games.interface import Unfinished
from games.refusals import Refusal
from games.vocabulary import plain_words


@on_button("panel")
async def open_panel(context: InteractionContext, seat: int | None = None, *, stage: str | None = None) -> None:
    match = await context.match()
    if match.row.position is None:
        await context.show(turn_message.lobby(match))
        return
    remark = ""
    if not match.seats_of(context.caller):
        remark = "You have no seat in this game, but you can watch."
    elif stage not in (None, match.stage):
        remark = "That message is from an earlier turn. This is how things stand now."
    await context.show(await Panel(context.referee, match, context.caller, seat).message(remark))


@on_button("turn")
async def take_turn(context: InteractionContext, stage: str) -> None:
    await open_panel(context, stage=stage)


@on_button("aside")
async def move_out_of_turn(context: InteractionContext, start: str) -> Reply | None:
    """Open the menu for a move that needs no turn, for the first of the caller's seats that has one. It never plays."""
    match, refusals = await context.match(), []
    for seat in sorted(match.moving_seats(context.caller), key=lambda seat: seat in match.decisions):
        try:
            so_far = await compute(_skip_forced_choices, match, seat, start)
        except Refusal as refusal:
            refusals.append(refusal)
        else:
            await context.show(await Panel(context.referee, match, context.caller, seat, so_far).message())
            return None
    return Reply(refusal=refusals[0], position=True)


@screen("hand")
async def hand(context: InteractionContext, _: str) -> None:
    await open_panel(context)


@screen("")
async def type_move(context: InteractionContext, text: str) -> Reply | None:
    """Play what was given to /move, unless it is a command or answers a question about an order or a try."""
    command, text = SHARED.read(text, When.PLAYING)
    if command or not plain_words(text):
        return await run_command(context, command.name if command else "hand", text)
    match = await context.match()
    line = typed_line(match, text)
    try:
        return Reply(report=await context.referee.move(context.caller, match.id, line))
    except PrivateAnswer as answer:
        return await run_command(context, play.ANSWERED_BY[answer.purpose], answer.line)
    except UnclearAnswer:
        raise
    except Unfinished as unfinished:
        await _offer_the_rest(context, match, unfinished)
        return None
    except Refusal as refusal:
        return Reply(refusal=await play.with_advice(context, match, line, refusal), position=True)


async def _offer_the_rest(context: InteractionContext, match: Match, unfinished: Unfinished) -> None:
    """Show buttons for the rest of a move, for whichever of the caller's seats could have begun it."""
    for seat in match.seats_of(context.caller) + match.lent:
        with suppress(Refusal):
            if await compute(match.menu, seat, unfinished.menu.so_far):
                so_far = await compute(_skip_forced_choices, match, seat, unfinished.menu.so_far)
                remark = "" if unfinished.menu.numbered else "Nothing is played yet: that move needs more."
                await context.show(await Panel(context.referee, match, context.caller, seat, so_far).message(remark))
                return
    raise unfinished


def _skip_forced_choices(match: Match, seat: int, move: str) -> str:
    """Extend a move past each question that has one answer, unless that answer would play it."""
    while (menu := match.menu(seat, move)) and len(menu.choices) == 1 and match.menu(seat, menu.choices[0].move):
        move = menu.choices[0].move
    return move


@on_button("show")
async def tap_page(
    context: InteractionContext, seat: int | None, decision: str | None, page: int | None, words: str
) -> Reply | None:
    """Go one choice further, and play the move if that completes it. Turning to a `page` never plays it."""
    match = await context.match()
    try:
        seats = match.answering(context.caller, decision, seat)
        move = await expanded(context.referee, match.id, words)
        if page is None and await compute_briefly(match.menu, seats[0], move) is None:
            return Reply(report=await context.referee.answer(context.caller, match.id, move, decision, seat))
        move = await compute_briefly(_skip_forced_choices, match, seats[0], move)
        panel = Panel(context.referee, match, context.caller, seats[0], move, page or 0)
        await context.show(await panel.message(has_file=context.already_shows))
        return None
    except Refusal as refusal:
        return Reply(refusal=refusal, position=True)


@on_button("play", "pick")
async def tap_choice(
    context: InteractionContext, seat: int | None, decision: str | None, words: str, *, picked: str
) -> Reply | None:
    return await tap_page(context, seat, decision, None, picked or words)


@on_button("line")
async def tap_line(context: InteractionContext, seat: int | None, decision: str, line: str) -> Reply:
    """Play several moves at one tap, all or none, if the decision that they begin with is still open."""
    match, caller = await context.match(), context.caller
    try:
        report = await context.referee.move(
            caller, match.id, line, match.entry_count, lambda now: now.answering(caller, decision, seat), was_tried=True
        )
    except Refusal as refusal:
        return Reply(refusal=refusal, position=True)
    return Reply(report=report)


@on_button("undo")
async def undo(context: InteractionContext, at_entry: int) -> Reply:
    return await play.undo(context, at_entry=at_entry)


@on_button("look")
@on_button("board", beside=True)
async def board(context: InteractionContext, words: str = "") -> Reply:
    return await show_board(context, {"": words})


@on_button("text", beside=True)
async def board_as_text(context: InteractionContext, words: str = "") -> Reply:
    return await show_board(context, {"": words, "text": "yes"})


@on_button("hint")
async def hint(context: InteractionContext, seat: int | None = None) -> None:
    match = await context.match()
    seat, advice = await analyse(match.hint, sorted(match.playing_seats(context.caller), key=lambda own: own != seat))
    panel = Panel(context.referee, match, context.caller, seat)
    await context.show(await panel.hint(seat, advice, context.already_shows))


@screen("hint")
async def ask_for_hint(context: InteractionContext, _: str) -> None:
    await hint(context)


@on_button("take")
async def take_hint(context: InteractionContext, seat: int, decision: str, words: str) -> Reply:
    """Play a hinted move or a shortcut. It is whole, so no optional words are asked about."""
    match = await context.match()
    try:
        move = await expanded(context.referee, match.id, words)
        return Reply(report=await context.referee.answer(context.caller, match.id, move, decision, seat))
    except Refusal as refusal:
        return Reply(refusal=refusal, position=True)
