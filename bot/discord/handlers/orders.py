"""/orders: a player's standing orders and queued moves."""

from contextlib import suppress

from bot.discord.context import InteractionContext
from bot.discord.handlers.play import show_report
from bot.discord.labels import typed_line
from bot.discord.markdown import escape, pages, with_account
from bot.discord.message import Message
from bot.discord.views.menus import Chooser, expanded
from bot.discord.views.widgets import MENU_SIZE, ROWS, Control, button, custom_id, menu, option
from bot.referee.core.jobs import compute
from bot.referee.core.match import Match, Outdated
from bot.referee.core.referee import Report
from bot.referee.play.notes import Notes
from bot.referee.play.orders import Orders, OrderUnfinished, own_seats, require_orders
from games.interface import Menu, Unfinished, seat_word
from games.orders import TakesOrders
from games.refusals import Refusal
from games.vocabulary import plain_words
from storage.menus import Purpose

ALL = "all"


def _chooser(context: InteractionContext, match: Match, seat: int) -> Chooser:
    game, stage = match.id, match.stage
    return Chooser(
        context.referee,
        game,
        lambda words: custom_id("order", game, seat, stage, "", words),
        lambda at: custom_id("order", game, seat, stage, f"m{at}", ""),
        lambda page, words: custom_id("order", game, seat, stage, page, words),
    )


async def _menu(match: Match, seat: int, so_far: str) -> Menu | None:
    return await compute(require_orders(match).order_menu, match.view(seat), so_far, match.names)


async def show_orders(context: InteractionContext, game: int = 0, seat: int | None = None, remark: str = "") -> None:
    match = await context.match(game)
    seats = match.playing_seats(context.caller)
    seat = seat if seat in seats else seats[0]
    standing = await Orders(context.referee).standing(context.caller, match.id)
    await context.referee.questions.about_order(match, context.caller, seat)
    lines = [f"**{escape(remark)}**"] if remark else []
    lines += map(escape, await Notes(context.referee).take_notices(match, seats))
    lines.append("Your orders, which only you can see:" if standing else "You have no standing orders.")
    for number, order in enumerate(standing, 1):
        lines.append(f"`{number}` {escape(f'{match.names[order.seat]}: ' * (len(seats) > 1) + order.summary)}")
    navigation = [
        button("Queue a turn", custom_id("tryas", match.id, seat)),
        button("Back", custom_id("panel", match.id, seat)),
    ]
    if len(seats) > 1:
        other = seats[(seats.index(seat) + 1) % len(seats)]
        navigation.append(button(f"Orders for {match.names[other]}", custom_id("orders", match.id, other)))
    rows: list[list[Control]] = [navigation]
    if isinstance(match.game, TakesOrders) and (first := await _menu(match, seat, "")) and first.choices:
        whose = f" for {escape(match.names[seat])}" * (len(seats) > 1)
        lines.append(f"\nGive a new one{whose} below, or type it: /orders with `{match.game.order_example}`.")
        rows = await _chooser(context, match, seat).rows(first, navigation)
    if standing and len(rows) < ROWS:
        each = [
            option(f"{at} · {o.summary}", f"{o.seat} {o.slot}") for at, o in enumerate(standing[: MENU_SIZE - 1], 1)
        ]
        every = [option("All of them", ALL)] * (len(standing) > 1)
        rows.append([menu("Cancel an order", custom_id("unorder", match.id), [*each, *every])])
    first_page, *more = pages(lines)
    await context.show(Message(first_page, rows), *map(Message, more))


async def _ask(
    context: InteractionContext, match: Match, seat: int, asked: Menu, page: int = 0, remark: str = ""
) -> None:
    await context.referee.questions.about_order(match, context.caller, seat, asked.so_far)
    back = button("Back", custom_id("orders", match.id, seat))
    rows = await _chooser(context, match, seat).rows(asked, [back], page)
    lines = [f"**{escape(remark)}**"] if remark else []
    lines += [f"New order: {escape(asked.so_far)} …", f"**{escape(asked.question)}**"]
    await context.show(Message(with_account(lines, []), rows))


async def _done(context: InteractionContext, report: Report, seat: int | None = None) -> None:
    if report.narration:
        await show_report(context, report)
    else:
        await show_orders(context, report.match.id, seat, report.short_remark or report.remark)


async def type_order(context: InteractionContext, text: str) -> None:
    match = await context.match()
    if plain_words(text) in ([], ["list"], ["help"], ["show"]):
        await show_orders(context)
        return
    text = typed_line(match, text)
    try:
        await _done(context, await Orders(context.referee).typed(context.caller, match.id, text))
    except OrderUnfinished as unfinished:
        await _ask(context, match, unfinished.seat, unfinished.menu)
    except Refusal as refusal:
        await _refuse(context, match, refusal)


async def _refuse(context: InteractionContext, match: Match, refusal: Refusal) -> None:
    """Say why, above the question that is still waiting for its answer or else above the list of orders."""
    last = await context.referee.questions.last(match, context.caller)
    if last and last.purpose == Purpose.ORDER and last.so_far:
        with suppress(Refusal):
            if asked := await _menu(match, last.seat, last.so_far):
                await _ask(context, match, last.seat, asked, remark=str(refusal))
                return
    await show_orders(context, remark=str(refusal))


async def tap_order(
    context: InteractionContext, game: int, seat: int, stage: str, words: str, page: int | None, whole: bool
) -> None:
    match = await context.match(game)
    own_seats(match, context.caller, f"{seat_word(seat)}:")
    try:
        if stage != match.stage:
            raise Outdated("That button is from an earlier round, so no order was given.")
        words = await expanded(context.referee, game, words)
        if not whole and (asked := await _menu(match, seat, words)):
            await _ask(context, match, seat, asked, page or 0)
        else:
            await _done(
                context, await Orders(context.referee).give(context.caller, game, f"{seat_word(seat)}: {words}"), seat
            )
    except Unfinished as unfinished:
        await _ask(context, match, seat, unfinished.menu)
    except Refusal as refusal:
        await show_orders(context, game, seat, str(refusal))


async def cancel_order(context: InteractionContext, game: int, picked: str) -> None:
    match, (seat, _, slot) = await context.match(game), picked.partition(" ")
    try:
        report = await Orders(context.referee).cancel(
            context.caller, match.id, slot or None, int(seat) if slot else None
        )
    except Outdated as refusal:
        await show_orders(context, game, remark=str(refusal))
    else:
        await _done(context, report)
