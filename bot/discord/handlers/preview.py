"""/try: playing moves on a copy of the game, by buttons."""

from dataclasses import replace

from discord import ButtonStyle

from bot.commands import planning
from bot.commands.reply import Reply
from bot.discord.context import InteractionContext
from bot.discord.handlers.orders import show_orders
from bot.discord.labels import typed_line
from bot.discord.markdown import escape, with_narration
from bot.discord.message import Message, board_picture
from bot.discord.routing import on_button, screen
from bot.discord.views.menus import Chooser, expanded
from bot.discord.views.widgets import Control, button, custom_id, in_rows
from bot.referee.core.match import Match
from bot.referee.play.orders import Orders
from bot.referee.play.preview import Preview, turns_ahead
from bot.referee.play.preview_service import Previews
from bot.referee.play.shortlists import shortlist_for
from games.interface import seat_word
from games.refusals import Refusal


@screen("try")
async def type_try(context: InteractionContext, text: str) -> None:
    match = await context.match()
    await _show_try(
        context, await Previews(context.referee).whole_line(context.caller, match.id, typed_line(match, text))
    )


async def _show_try(context: InteractionContext, line: str, so_far: str = "", page: int = 0) -> None:
    """Show the position after some moves, with buttons to go on from it."""
    match = await context.match()
    tried, number = await Previews(context.referee).preview(context.caller, match.id, line, so_far)
    shown, own, asked = tried.shown, tried.seat in match.seats_of(context.caller), tried.menu
    above = [f"**Only a try, for {escape(match.names[tried.seat])}. Nothing is played.**"]
    if tried.later:
        above[0] += (
            f" It looks ahead to {escape(tried.later if own else 'their turn')}, as if nobody did anything first."
        )
    if tried.made:
        above.append(f"Moves: {escape(tried.line)}")
    below = [escape(line) for line in shown.game.briefing(shown.view(tried.seat if own else None), shown.names)]
    if tried.remark:
        below += ["", f"**{escape(tried.remark)}**"]
    elif asked and (decision := shown.decisions.get(tried.seat)):
        below += ["", escape(decision.detail)]
    if tried.warning:
        below += ["", f"**{escape(tried.warning)}**"]
    rows = [_next_steps(context, match, tried, number)]
    if asked:
        best, note = await shortlist_for(shown, tried.seat, asked)
        below += [escape(note)] if note else []
        if asked.so_far:
            below.append(f"Your move, as you would type it: {escape(asked.so_far)} …")
        below.append(f"**{escape(asked.question)}**")
        chooser = Chooser(
            context.referee,
            match.id,
            lambda words: custom_id("try", match.id, number, "", words),
            lambda at: custom_id("try", match.id, number, f"m{at}", ""),
            lambda page, words: custom_id("try", match.id, number, page, words),
        )
        harmless = tuple(replace(choice, closes_undo=False) for choice in asked.choices)
        rows = await chooser.rows(replace(asked, choices=harmless), rows[0], page, top=await chooser.whole_moves(best))
    picture = await board_picture(shown, (asked and asked.picture) or shown.picture)
    picture = [replace(one, name=f"try-{number}.png") for one in picture]
    await context.show(Message(with_narration(above, tried.narration, below), rows, picture))


def _next_steps(context: InteractionContext, match: Match, tried: Preview, number: int) -> list[Control]:
    game, seats, row = match.id, match.seats_of(context.caller), []
    if tried.menu and tried.menu.so_far:
        return [button("Back", custom_id("try", game, number, 0, ""))]
    if tried.made:
        anyway = " anyway" if tried.warning else ""
        if tried.seat in seats and tried.later:
            row.append(button(f"Queue it{anyway}", custom_id("queue", game, number, anyway), ButtonStyle.success))
        elif tried.seat in seats:
            label = f"Play it{anyway} (no undo)" if tried.reveals else f"Play it{anyway}"
            style = ButtonStyle.danger if tried.reveals or anyway else ButtonStyle.success
            row.append(button(label, custom_id("tried", game, number, match.row.entries, anyway), style))
        if match.game.cooperative and not tried.later and tried.seat in match.decisions:
            row.append(button("Propose it", custom_id("propose", game, number), ButtonStyle.success))
        row.append(button("Take one back", custom_id("untry", game, number)))
    elif turns := [one for one in turns_ahead(match, [tried.seat]) if one != tried.lead]:
        row.append(
            button(
                "Plan another turn" if len(turns) > 1 else f"Plan {turns[0]}'s turn",
                custom_id("tryturn", game, tried.seat, "" if len(turns) > 1 else turns[0]),
            )
        )
    elif match.game.cooperative:
        others = [seat for seat, decision in match.decisions.items() if seat != tried.seat and not decision.secret]
        row += [button(f"Try for {match.names[seat]}", custom_id("tryas", game, seat)) for seat in others[:1]]
    return [*row, button("Back to the game", custom_id("panel", game, None))]


@on_button("tryas")
async def try_as(context: InteractionContext, seat: int) -> None:
    await _show_try(context, f"{seat_word(seat)}:")


@on_button("tryturn")
async def try_turn(context: InteractionContext, seat: int, company: str) -> None:
    """Try a company's coming turn or, with none named, ask which."""
    if company:
        await _show_try(context, f"{seat_word(seat)}: {company}")
        return
    match = await context.match()
    turns = turns_ahead(match, [own for own in match.playing_seats(context.caller) if own == seat])
    buttons = [button(one, custom_id("tryturn", match.id, seat, one), ButtonStyle.primary) for one in turns[:20]]
    back = button("Back", custom_id("tryas", match.id, seat))
    await context.show(Message("Whose turn? The soonest is first.", [*in_rows(buttons), [back]]))


async def _line(context: InteractionContext, number: int, anyway: bool = False) -> str:
    """Return the moves of the try that a button names. `anyway` words them to go ahead despite its warning."""
    return await Previews(context.referee).previewed_line(context.caller, (await context.match()).id, number, anyway)


@on_button("try")
async def tap_try(context: InteractionContext, number: int, page: str, words: str, *, picked: str) -> None:
    line, so_far = await _line(context, number), await expanded(context.referee, context.game, picked or words)
    await _show_try(context, line, so_far, int(page) if page.isdecimal() else 0)


@on_button("untry")
async def take_one_back(context: InteractionContext, number: int) -> None:
    seat, _, moves = (await _line(context, number)).partition(":")
    await _show_try(context, f"{seat}:{moves.rpartition(';')[0]}")


@on_button("tried")
async def play_it(context: InteractionContext, number: int, at_entry: int, anyway: bool = False) -> Reply:
    line = await _line(context, number, anyway)
    try:
        return Reply(report=await context.referee.move(context.caller, context.game, line, at_entry, was_tried=True))
    except Refusal as refusal:
        return Reply(refusal=refusal, position=True)


@on_button("queue")
async def queue_it(context: InteractionContext, number: int, anyway: bool = False) -> None:
    report = await Orders(context.referee).queue(context.caller, context.game, await _line(context, number, anyway))
    await show_orders(context, remark=report.short_remark)


@on_button("propose")
async def propose_it(context: InteractionContext, number: int) -> Reply:
    return await planning.suggest(context, await _line(context, number))
