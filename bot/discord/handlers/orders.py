"""/orders: a player's standing orders and queued moves."""

from contextlib import suppress

from bot.commands.planning import asks_for_list
from bot.commands.reply import Reply
from bot.discord.context import InteractionContext
from bot.discord.labels import typed_line
from bot.discord.markdown import escape, pages, with_narration
from bot.discord.message import Message
from bot.discord.presenter import present
from bot.discord.routing import on_button, screen
from bot.discord.views.menus import WHOLE, Chooser, expanded
from bot.discord.views.widgets import MENU_SIZE, ROWS, Control, button, custom_id, menu, option
from bot.records import Purpose
from bot.referee.core.jobs import compute
from bot.referee.core.match import Match, Outdated
from bot.referee.core.referee import Report
from bot.referee.play.notes import Notes
from bot.referee.play.orders import Orders, OrderUnfinished, own_seats, require_orders
from games.interface import Menu, Unfinished, seat_word
from games.orders import TakesOrders
from games.refusals import Refusal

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


@on_button("orders")
async def show_orders(context: InteractionContext, seat: int | None = None, *, remark: str = "") -> None:
    """List the caller's orders, with menus to give and cancel them."""
    match = await context.match()
    seats = match.playing_seats(context.caller)
    seat = seat if seat in seats else seats[0]
    standing = await Orders(context.referee).standing(context.caller, match.id)
    await context.referee.questions.about_order(match, context.caller, seat)
    lines = [f"**{escape(remark)}**"] if remark else []
    lines += map(escape, await Notes(context.referee).take_notices(match, seats))
    lines.append("Your orders, which only you can see:" if standing else "You have no standing orders.")
    for number, order in enumerate(standing, 1):
        whose = f"{match.names[order.seat]}: " if len(seats) > 1 else ""
        lines.append(f"`{number}` {escape(whose + order.summary)}")
    navigation = [
        button("Queue a turn", custom_id("tryas", match.id, seat)),
        button("Back", custom_id("panel", match.id, seat)),
    ]
    if len(seats) > 1:
        other = seats[(seats.index(seat) + 1) % len(seats)]
        navigation.append(button(f"Orders for {match.names[other]}", custom_id("orders", match.id, other)))
    rows: list[list[Control]] = [navigation]
    if isinstance(match.game, TakesOrders) and (first := await _menu(match, seat, "")) and first.choices:
        whose = f" for {escape(match.names[seat])}" if len(seats) > 1 else ""
        example = match.game.order_example(match.view(seat))
        lines.append(f"\nGive a new one{whose} below, or type it: /orders with `{example}`.")
        rows = await _chooser(context, match, seat).rows(first, navigation)
    if standing and len(rows) < ROWS:
        each = [
            option(f"{at} · {o.summary}", f"{o.seat} {o.slot}") for at, o in enumerate(standing[: MENU_SIZE - 1], 1)
        ]
        every = [option("All of them", ALL)] if len(standing) > 1 else []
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
    await context.show(Message(with_narration(lines, []), rows))


async def _done(context: InteractionContext, report: Report, seat: int | None = None) -> None:
    if report.narration:
        await present(context, Reply(report=report))
    else:
        await show_orders(context, seat, remark=report.short_remark or report.remark)


@screen("orders")
async def type_order(context: InteractionContext, text: str) -> None:
    match = await context.match()
    if asks_for_list(text):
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
                await _ask(context, match, last.seat, asked, remark=context.explain(refusal))
                return
    await show_orders(context, remark=context.explain(refusal))


@on_button("order")
async def tap_order(context: InteractionContext, seat: int, stage: str, page: str, words: str, *, picked: str) -> None:
    """Go one choice further, and give the order if that completes it."""
    match = await context.match()
    own_seats(match, context.caller, f"{seat_word(seat)}:")
    try:
        if stage != match.stage:
            raise Outdated("That button is from an earlier round, so no order was given.")
        words = await expanded(context.referee, match.id, picked or words)
        if page != WHOLE and (asked := await _menu(match, seat, words)):
            await _ask(context, match, seat, asked, int(page) if page.isdecimal() else 0)
        else:
            await _done(
                context,
                await Orders(context.referee).give(context.caller, match.id, f"{seat_word(seat)}: {words}"),
                seat,
            )
    except Unfinished as unfinished:
        await _ask(context, match, seat, unfinished.menu)
    except Refusal as refusal:
        await show_orders(context, seat, remark=context.explain(refusal))


@on_button("unorder")
async def cancel_order(context: InteractionContext, *, picked: str) -> None:
    match, (seat, _, slot) = await context.match(), picked.partition(" ")
    try:
        report = await Orders(context.referee).cancel(
            context.caller, match.id, slot or None, int(seat) if slot else None
        )
    except Outdated as refusal:
        await show_orders(context, remark=context.explain(refusal))
    else:
        await _done(context, report)
