"""/orders: a player's standing orders and queued moves."""

from contextlib import suppress

from bot.discord.choices import Chooser, expanded
from bot.discord.controls import MENU_SIZE, ROWS, Control, button, menu, option, tap
from bot.discord.labels import typed_line
from bot.discord.message import Message
from bot.discord.playing import show_report
from bot.discord.text import pages, safe, with_account
from bot.discord.visit import Visit
from bot.referee.jobs import compute
from bot.referee.orders import Orders, OrderUnfinished, own_seats, taking_orders
from bot.referee.planning import Planning
from bot.referee.referee import Report
from bot.referee.sitting import Outdated, Sitting
from games.interface import Menu, Unfinished, seat_word
from games.orders import TakesOrders
from games.refusals import Refusal
from games.vocabulary import plain_words
from storage.notes import Purpose

ALL = "all"


def _chooser(visit: Visit, sitting: Sitting, seat: int) -> Chooser:
    game, stage = sitting.id, sitting.stage
    return Chooser(
        visit.referee,
        game,
        lambda words: tap("order", game, seat, stage, "", words),
        lambda at: tap("order", game, seat, stage, f"m{at}", ""),
        lambda page, words: tap("order", game, seat, stage, page, words),
    )


async def _menu(sitting: Sitting, seat: int, so_far: str) -> Menu | None:
    return await compute(taking_orders(sitting).order_menu, sitting.view(seat), so_far, sitting.names)


async def show_orders(visit: Visit, game: int = 0, seat: int | None = None, remark: str = "") -> None:
    sitting = await visit.sitting(game)
    seats = sitting.playing_seats(visit.caller)
    seat = seat if seat in seats else seats[0]
    standing = await Orders(visit.referee).standing(visit.caller, sitting.id)
    await visit.referee.questions.about_order(sitting, visit.caller, seat)
    lines = [f"**{safe(remark)}**"] if remark else []
    lines += map(safe, await Planning(visit.referee).take_tidings(sitting, seats))
    lines.append("Your orders, which only you can see:" if standing else "You have no standing orders.")
    for number, order in enumerate(standing, 1):
        lines.append(f"`{number}` {safe(f'{sitting.names[order.seat]}: ' * (len(seats) > 1) + order.summary)}")
    navigation = [
        button("Queue a turn", tap("tryas", sitting.id, seat)),
        button("Back", tap("panel", sitting.id, seat)),
    ]
    if len(seats) > 1:
        other = seats[(seats.index(seat) + 1) % len(seats)]
        navigation.append(button(f"Orders for {sitting.names[other]}", tap("orders", sitting.id, other)))
    rows: list[list[Control]] = [navigation]
    if isinstance(sitting.game, TakesOrders) and (first := await _menu(sitting, seat, "")) and first.choices:
        whose = f" for {safe(sitting.names[seat])}" * (len(seats) > 1)
        lines.append(f"\nGive a new one{whose} below, or type it: /orders with `{sitting.game.order_example}`.")
        rows = await _chooser(visit, sitting, seat).rows(first, navigation)
    if standing and len(rows) < ROWS:
        each = [
            option(f"{at} · {o.summary}", f"{o.seat} {o.slot}") for at, o in enumerate(standing[: MENU_SIZE - 1], 1)
        ]
        every = [option("All of them", ALL)] * (len(standing) > 1)
        rows.append([menu("Cancel an order", tap("unorder", sitting.id), [*each, *every])])
    first_page, *more = pages(lines)
    await visit.show(Message(first_page, rows), *map(Message, more))


async def _ask(visit: Visit, sitting: Sitting, seat: int, asked: Menu, page: int = 0, remark: str = "") -> None:
    await visit.referee.questions.about_order(sitting, visit.caller, seat, asked.so_far)
    back = button("Back", tap("orders", sitting.id, seat))
    rows = await _chooser(visit, sitting, seat).rows(asked, [back], page)
    lines = [f"**{safe(remark)}**"] if remark else []
    lines += [f"New order: {safe(asked.so_far)} …", f"**{safe(asked.question)}**"]
    await visit.show(Message(with_account(lines, []), rows))


async def _done(visit: Visit, report: Report, seat: int | None = None) -> None:
    if report.account:
        await show_report(visit, report)
    else:
        await show_orders(visit, report.sitting.id, seat, report.short_remark or report.remark)


async def type_order(visit: Visit, text: str) -> None:
    sitting = await visit.sitting()
    if plain_words(text) in ([], ["list"], ["help"], ["show"]):
        await show_orders(visit)
        return
    text = typed_line(sitting, text)
    try:
        await _done(visit, await Orders(visit.referee).typed(visit.caller, sitting.id, text))
    except OrderUnfinished as unfinished:
        await _ask(visit, sitting, unfinished.seat, unfinished.menu)
    except Refusal as refusal:
        await _refuse(visit, sitting, refusal)


async def _refuse(visit: Visit, sitting: Sitting, refusal: Refusal) -> None:
    """Say why, above the question that is still waiting for its answer or else above the list of orders."""
    last = await visit.referee.questions.last(sitting, visit.caller)
    if last and last.purpose == Purpose.ORDER and last.so_far:
        with suppress(Refusal):
            if asked := await _menu(sitting, last.seat, last.so_far):
                await _ask(visit, sitting, last.seat, asked, remark=str(refusal))
                return
    await show_orders(visit, remark=str(refusal))


async def tap_order(visit: Visit, game: int, seat: int, stage: str, words: str, page: int | None, whole: bool) -> None:
    sitting = await visit.sitting(game)
    own_seats(sitting, visit.caller, f"{seat_word(seat)}:")
    try:
        if stage != sitting.stage:
            raise Outdated("That button is from an earlier round, so no order was given.")
        words = await expanded(visit.referee, game, words)
        if not whole and (asked := await _menu(sitting, seat, words)):
            await _ask(visit, sitting, seat, asked, page or 0)
        else:
            await _done(
                visit, await Orders(visit.referee).give(visit.caller, game, f"{seat_word(seat)}: {words}"), seat
            )
    except Unfinished as unfinished:
        await _ask(visit, sitting, seat, unfinished.menu)
    except Refusal as refusal:
        await show_orders(visit, game, seat, str(refusal))


async def cancel_order(visit: Visit, game: int, picked: str) -> None:
    sitting, (seat, _, slot) = await visit.sitting(game), picked.partition(" ")
    try:
        report = await Orders(visit.referee).cancel(visit.caller, sitting.id, slot or None, int(seat) if slot else None)
    except Outdated as refusal:
        await show_orders(visit, game, remark=str(refusal))
    else:
        await _done(visit, report)
