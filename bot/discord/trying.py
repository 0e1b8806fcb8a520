"""/try and /note: planning in private."""

from dataclasses import replace

from discord import ButtonStyle

from bot.discord.choices import Chooser, expanded
from bot.discord.controls import Control, button, in_rows, menu, option, tap
from bot.discord.labels import typed_line
from bot.discord.message import Message, board_picture
from bot.discord.ordering import show_orders
from bot.discord.playing import show_refusal, show_report
from bot.discord.text import pages, safe, with_account
from bot.discord.visit import Visit
from bot.referee.orders import Orders
from bot.referee.planning import Planning
from bot.referee.sitting import Sitting
from bot.referee.trial import Trial, turns_ahead
from games.interface import seat_word
from games.refusals import Refusal


async def type_try(visit: Visit, text: str) -> None:
    sitting = await visit.sitting()
    line = await Planning(visit.referee).whole_line(visit.caller, sitting.id, typed_line(sitting, text))
    await try_moves(visit, line=line)


async def try_moves(visit: Visit, game: int = 0, line: str = "", so_far: str = "", page: int = 0) -> None:
    sitting = await visit.sitting(game)
    tried, number = await Planning(visit.referee).try_out(visit.caller, sitting.id, line, so_far)
    shown, own, asked = tried.shown, tried.seat in sitting.seats_of(visit.caller), tried.menu
    ahead = f" It looks ahead to {safe(tried.later if own else 'their turn')}, as if nobody did anything first."
    above = [f"**Only a try, for {safe(sitting.names[tried.seat])}. Nothing is played.**{ahead * bool(tried.later)}"]
    above += [f"Moves: {safe(tried.line)}"] * bool(tried.made)
    below = [safe(line) for line in shown.game.briefing(shown.view(tried.seat if own else None), shown.names)]
    if tried.remark:
        below += ["", f"**{safe(tried.remark)}**"]
    elif asked and (decision := shown.decisions.get(tried.seat)):
        below += ["", safe(decision.detail)]
    rows = [_ways_on(visit, sitting, tried, number)]
    if asked:
        below += [f"So far: {safe(asked.so_far)}"] * bool(asked.so_far) + [f"**{safe(asked.question)}**"]
        chooser = Chooser(
            visit.referee,
            sitting.id,
            lambda words: tap("try", sitting.id, number, "", words),
            lambda at: tap("try", sitting.id, number, f"m{at}", ""),
            lambda page, words: tap("try", sitting.id, number, page, words),
        )
        harmless = tuple(replace(choice, closes_undo=False) for choice in asked.choices)
        rows = await chooser.rows(replace(asked, choices=harmless), rows[0], page)
    picture = await board_picture(shown, (asked and asked.picture) or shown.picture)
    picture = [replace(one, name=f"try-{number}.png") for one in picture]
    await visit.show(Message(with_account(above, tried.account, below), rows, picture))


def _ways_on(visit: Visit, sitting: Sitting, tried: Trial, number: int) -> list[Control]:
    game, seats, row = sitting.id, sitting.seats_of(visit.caller), []
    if tried.menu and tried.menu.so_far:
        return [button("Back", tap("try", game, number, 0, ""))]
    if tried.made:
        if tried.seat in seats and tried.later:
            row.append(button("Queue it", tap("queue", game, number), ButtonStyle.success))
        elif tried.seat in seats:
            label, style = (
                ("Play it (no undo)", ButtonStyle.danger) if tried.reveals else ("Play it", ButtonStyle.success)
            )
            row.append(button(label, tap("tried", game, number, sitting.row.entries), style))
        if sitting.game.cooperative and not tried.later and tried.seat in sitting.decisions:
            row.append(button("Propose it", tap("propose", game, number), ButtonStyle.success))
        row.append(button("Take one back", tap("untry", game, number)))
    elif turns := [one for one in turns_ahead(sitting, [tried.seat]) if one != tried.lead]:
        row.append(
            button(
                "Plan another turn" if len(turns) > 1 else f"Plan {turns[0]}'s turn",
                tap("tryturn", game, tried.seat, "" if len(turns) > 1 else turns[0]),
            )
        )
    elif sitting.game.cooperative:
        others = [seat for seat, decision in sitting.decisions.items() if seat != tried.seat and not decision.secret]
        row += [button(f"Try for {sitting.names[seat]}", tap("tryas", game, seat)) for seat in others[:1]]
    return [*row, button("Back to the game", tap("panel", game, None))]


async def try_as(visit: Visit, game: int, seat: int) -> None:
    await try_moves(visit, game, f"{seat_word(seat)}:")


async def try_turn(visit: Visit, game: int, seat: int, company: str) -> None:
    if company:
        await try_moves(visit, game, f"{seat_word(seat)}: {company}")
        return
    sitting = await visit.sitting(game)
    turns = turns_ahead(sitting, [own for own in sitting.playing_seats(visit.caller) if own == seat])
    buttons = [button(one, tap("tryturn", game, seat, one), ButtonStyle.primary) for one in turns[:20]]
    await visit.show(
        Message("Whose turn? The soonest is first.", [*in_rows(buttons), [button("Back", tap("tryas", game, seat))]])
    )


async def _line(visit: Visit, game: int, number: int) -> str:
    return await Planning(visit.referee).line_tried(visit.caller, (await visit.sitting(game)).id, number)


async def tap_try(visit: Visit, game: int, number: int, words: str, page: int) -> None:
    await try_moves(visit, game, await _line(visit, game, number), await expanded(visit.referee, game, words), page)


async def take_one_back(visit: Visit, game: int, number: int) -> None:
    seat, _, moves = (await _line(visit, game, number)).partition(":")
    await try_moves(visit, game, f"{seat}:{moves.rpartition(';')[0]}")


async def play_it(visit: Visit, game: int, number: int, at_entry: int) -> None:
    line = await _line(visit, game, number)
    try:
        await show_report(visit, await visit.referee.move(visit.caller, game, line, at_entry, was_tried=True))
    except Refusal as refusal:
        await show_refusal(visit, game, refusal)


async def queue_it(visit: Visit, game: int, number: int) -> None:
    report = await Orders(visit.referee).queue(visit.caller, game, await _line(visit, game, number))
    await show_orders(visit, game, remark=report.short_remark)


async def propose_it(visit: Visit, game: int, number: int) -> None:
    await Planning(visit.referee).propose(visit.caller, game, await _line(visit, game, number))
    await visit.say("Proposed to the table.")


async def accept(visit: Visit, game: int, number: int) -> None:
    sitting = await visit.sitting(game)
    try:
        await show_report(visit, await Planning(visit.referee).accept(visit.caller, sitting.id, number))
    except Refusal as refusal:
        await show_refusal(visit, game, refusal)


async def notes(visit: Visit, game: int = 0, add: str = "", remove: int | None = None) -> None:
    sitting = await visit.sitting(game)
    kept = await Planning(visit.referee).notes(visit.caller, sitting.id, add, remove)
    if not kept:
        await visit.say("You have no notes on this game. Give /note some text, and only you will see it.")
        return
    first, *more = pages(["Your notes, which only you can see:", *(f"- {safe(text)}" for text in kept.values())])
    delete = menu("Delete a note", tap("unnote", sitting.id), [option(text, str(at)) for at, text in kept.items()])
    await visit.show(Message(first, [[delete]]), *map(Message, more))
