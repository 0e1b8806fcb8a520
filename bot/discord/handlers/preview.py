"""/try and /note: planning in private."""

from dataclasses import replace

from discord import ButtonStyle

from bot.discord.context import InteractionContext
from bot.discord.handlers.orders import show_orders
from bot.discord.handlers.play import show_refusal, show_report
from bot.discord.labels import typed_line
from bot.discord.markdown import escape, pages, with_account
from bot.discord.message import Message, board_picture
from bot.discord.views.menus import Chooser, expanded
from bot.discord.views.widgets import Control, button, custom_id, in_rows, menu, option
from bot.referee.core.match import Match
from bot.referee.play.notes import Notes
from bot.referee.play.orders import Orders
from bot.referee.play.preview import Preview, turns_ahead
from bot.referee.play.preview_service import Previews
from bot.referee.play.proposals import Proposals
from games.interface import seat_word
from games.refusals import Refusal


async def type_try(context: InteractionContext, text: str) -> None:
    match = await context.match()
    line = await Previews(context.referee).whole_line(context.caller, match.id, typed_line(match, text))
    await try_moves(context, line=line)


async def try_moves(
    context: InteractionContext, game: int = 0, line: str = "", so_far: str = "", page: int = 0
) -> None:
    match = await context.match(game)
    tried, number = await Previews(context.referee).preview(context.caller, match.id, line, so_far)
    shown, own, asked = tried.shown, tried.seat in match.seats_of(context.caller), tried.menu
    ahead = f" It looks ahead to {escape(tried.later if own else 'their turn')}, as if nobody did anything first."
    above = [f"**Only a try, for {escape(match.names[tried.seat])}. Nothing is played.**{ahead * bool(tried.later)}"]
    above += [f"Moves: {escape(tried.line)}"] * bool(tried.made)
    below = [escape(line) for line in shown.game.briefing(shown.view(tried.seat if own else None), shown.names)]
    if tried.remark:
        below += ["", f"**{escape(tried.remark)}**"]
    elif asked and (decision := shown.decisions.get(tried.seat)):
        below += ["", escape(decision.detail)]
    rows = [_ways_on(context, match, tried, number)]
    if asked:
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
        rows = await chooser.rows(replace(asked, choices=harmless), rows[0], page)
    picture = await board_picture(shown, (asked and asked.picture) or shown.picture)
    picture = [replace(one, name=f"try-{number}.png") for one in picture]
    await context.show(Message(with_account(above, tried.narration, below), rows, picture))


def _ways_on(context: InteractionContext, match: Match, tried: Preview, number: int) -> list[Control]:
    game, seats, row = match.id, match.seats_of(context.caller), []
    if tried.menu and tried.menu.so_far:
        return [button("Back", custom_id("try", game, number, 0, ""))]
    if tried.made:
        if tried.seat in seats and tried.later:
            row.append(button("Queue it", custom_id("queue", game, number), ButtonStyle.success))
        elif tried.seat in seats:
            label, style = (
                ("Play it (no undo)", ButtonStyle.danger) if tried.reveals else ("Play it", ButtonStyle.success)
            )
            row.append(button(label, custom_id("tried", game, number, match.row.entries), style))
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


async def try_as(context: InteractionContext, game: int, seat: int) -> None:
    await try_moves(context, game, f"{seat_word(seat)}:")


async def try_turn(context: InteractionContext, game: int, seat: int, company: str) -> None:
    if company:
        await try_moves(context, game, f"{seat_word(seat)}: {company}")
        return
    match = await context.match(game)
    turns = turns_ahead(match, [own for own in match.playing_seats(context.caller) if own == seat])
    buttons = [button(one, custom_id("tryturn", game, seat, one), ButtonStyle.primary) for one in turns[:20]]
    await context.show(
        Message(
            "Whose turn? The soonest is first.", [*in_rows(buttons), [button("Back", custom_id("tryas", game, seat))]]
        )
    )


async def _line(context: InteractionContext, game: int, number: int) -> str:
    return await Previews(context.referee).previewed_line(context.caller, (await context.match(game)).id, number)


async def tap_try(context: InteractionContext, game: int, number: int, words: str, page: int) -> None:
    await try_moves(
        context, game, await _line(context, game, number), await expanded(context.referee, game, words), page
    )


async def take_one_back(context: InteractionContext, game: int, number: int) -> None:
    seat, _, moves = (await _line(context, game, number)).partition(":")
    await try_moves(context, game, f"{seat}:{moves.rpartition(';')[0]}")


async def play_it(context: InteractionContext, game: int, number: int, at_entry: int) -> None:
    line = await _line(context, game, number)
    try:
        await show_report(context, await context.referee.move(context.caller, game, line, at_entry, was_tried=True))
    except Refusal as refusal:
        await show_refusal(context, game, refusal)


async def queue_it(context: InteractionContext, game: int, number: int) -> None:
    report = await Orders(context.referee).queue(context.caller, game, await _line(context, game, number))
    await show_orders(context, game, remark=report.short_remark)


async def propose_it(context: InteractionContext, game: int, number: int) -> None:
    await Proposals(context.referee).propose(context.caller, game, await _line(context, game, number))
    await context.say("Proposed to the table.")


async def accept(context: InteractionContext, game: int, number: int) -> None:
    match = await context.match(game)
    try:
        await show_report(context, await Proposals(context.referee).accept(context.caller, match.id, number))
    except Refusal as refusal:
        await show_refusal(context, game, refusal)


async def notes(context: InteractionContext, game: int = 0, add: str = "", remove: int | None = None) -> None:
    match = await context.match(game)
    kept = await Notes(context.referee).notes(context.caller, match.id, add, remove)
    if not kept:
        await context.say("You have no notes on this game. Give /note some text, and only you will see it.")
        return
    first, *more = pages(["Your notes, which only you can see:", *(f"- {escape(text)}" for text in kept.values())])
    delete = menu("Delete a note", custom_id("unnote", match.id), [option(text, str(at)) for at, text in kept.items()])
    await context.show(Message(first, [[delete]]), *map(Message, more))
