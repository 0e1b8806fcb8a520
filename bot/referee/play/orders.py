"""Giving, listing and cancelling standing orders, and queueing moves."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Literal

from bot.referee.core.caller import Caller
from bot.referee.core.jobs import compute, compute_briefly
from bot.referee.core.match import Match, Outdated
from bot.referee.core.referee import Referee, Report, true_randomness
from bot.referee.core.update import QUEUE, MatchUpdate, as_order, is_queue, queue_gist, short_summary
from bot.referee.play.menu_replies import parse_partial
from bot.referee.play.preview import build_preview
from bot.referee.play.typed_moves import LONGEST_LINE, seats_meant
from games.capabilities import LooksAhead
from games.interface import Choice, Menu, Unfinished, seat_word
from games.orders import Plan, TakesOrders
from games.refusals import NotNow, NotUnderstood, Refusal, most_helpful
from games.text import quoted
from games.vocabulary import plain_words
from storage import orders
from storage.games import Status
from storage.menus import Purpose, ShownQuestion
from storage.orders import StoredOrder

MOST_ORDERS = 60
"""For a seat."""
MOST_ON_A_LINE = 20
FORMAT = 1


def own_seats(match: Match, caller: Caller, line: str) -> tuple[list[int], str]:
    """Return the caller's seats, or the one of them that the line names first, and the rest of the line."""
    seats, rest = seats_meant(match, caller, line)
    if seats[0] not in match.playing_seats(caller):
        raise Refusal(f"You cannot speak for {match.names[seats[0]]}: that seat is not yours.")
    return seats, rest


def require_orders(match: Match) -> TakesOrders:
    """Return the game, or refuse if it has no standing orders."""
    if not isinstance(match.game, TakesOrders):
        raise Refusal(f"{match.game.title} has no standing orders, but you can try your next turn and queue it.")
    return match.game


def timely_orders(match: Match, seat: int, standing: Sequence[StoredOrder]) -> list[Choice]:
    """Return the orders worth suggesting to a seat now, without any that it has given already."""
    if not isinstance(game := match.game, TakesOrders):
        return []
    view, given, found = match.view(seat), {order.slot for order in standing if order.seat == seat}, []
    for choice in game.timely_orders(view):
        with suppress(Unfinished):
            if given and game.read_order(view, choice.move, match.names).slot in given:
                continue
        found.append(choice)
    return found


class OrderUnfinished(Unfinished):
    """An order that needs another word, and the seat that it is for."""

    def __init__(self, unfinished: Unfinished, seat: int) -> None:
        super().__init__(str(unfinished), unfinished.menu)
        self.seat = seat


def _keep(update: MatchUpdate, order: StoredOrder) -> list[str]:
    """Add an order in place of any that has the same slot, and return the sentence that says so if there was one."""
    replaced = next((old for old in update.live_orders(order.seat) if old.slot == order.slot), None)
    update.drop_order(order.seat, order.slot)
    if len(update.live_orders(order.seat)) >= MOST_ORDERS:
        raise Refusal(f"You have {MOST_ORDERS} orders, which is as many as I keep. Cancel one first.")
    update.orders += (order,)
    if not replaced:
        return []
    if replaced.summary == order.summary:
        return ["It replaces the same one, which you had already."]
    return [f"It replaces your earlier one: {short_summary(update.match, replaced)}."]


def _read(match: Match, seats: Sequence[int], words: str) -> StoredOrder:
    """Read one order, for the first of these seats that can give it."""
    refusals: list[Refusal] = []
    for seat in seats:
        try:
            order = require_orders(match).read_order(match.view(seat), words, match.names)
        except Unfinished as unfinished:
            refusals.append(OrderUnfinished(unfinished, seat))
        except Refusal as refusal:
            refusals.append(refusal)
        else:
            return StoredOrder(seat, order.slot, order.summary, order.terms)
    raise most_helpful(refusals)


def _read_line(match: Match, seats: Sequence[int], line: str) -> list[StoredOrder]:
    """Read every order on a line, or raise a Refusal that names the one at fault."""
    parts = [part.strip() for part in re.split(r"[;\r\n]", line) if plain_words(part)]
    if len(parts) <= 1:
        return [_read(match, seats, line)]
    if len(parts) > MOST_ON_A_LINE:
        raise Refusal(f"That is {len(parts)} orders. A line can have up to {MOST_ON_A_LINE}.")
    found: dict[tuple[int, str], StoredOrder] = {}
    for number, part in enumerate(parts, 1):
        try:
            order = _read(match, seats, part)
        except Refusal as refusal:
            raise Refusal(f"No order was given, because of order {number}, {quoted(part)}: {refusal}") from None
        if found.setdefault((order.seat, order.slot), order).summary != order.summary:
            with suppress(Refusal):  # two halves of one order, as in "run best; withhold"
                return [_read(match, seats, line)]
            raise Refusal(f"No order was given, because order {number}, {quoted(part)}, would replace one before it.")
    return list(found.values())


def _give(update: MatchUpdate, seats: Sequence[int], line: str) -> tuple[str, str]:
    """Keep every order on a line. Returns what to say, with their terms and without."""
    match, full, short = update.match, list[str](), list[str]()
    given = _read_line(match, seats, line)
    for order in given:
        replacement = _keep(update, order)
        heading = f"Order given for {match.names[order.seat]}" if len(seats) > 1 else "Order given"
        full.append(" ".join([f"{heading}: {order.summary}", *replacement]))
        short += [f"{heading}: {short_summary(match, order)}." if len(given) > 1 else f"{heading}.", *replacement]
    return "\n".join(full), " ".join(short)


def _queue(update: MatchUpdate, seats: Sequence[int], line: str) -> tuple[str, str]:
    """Keep moves for a later turn. Returns what to say, with their terms and without."""
    match = update.match
    tried = build_preview(match, seats, line)
    if tried.menu and tried.menu.so_far and len(tried.menu.choices) == 1:
        raise Refusal(f'Only whole moves can be queued. {tried.menu.question} Say "{tried.menu.choices[0].move}".')
    if not tried.made or (tried.menu and tried.menu.so_far):
        raise Refusal("Finish the move first: only whole moves can be queued.")
    if not tried.later:
        raise Refusal("You can play that now, so there is no need to queue it.")
    if (open_now := match.decisions.get(tried.seat)) and open_now.occasion == tried.later:
        raise Refusal(f"It is {tried.later} now. Finish that before you queue the next.")
    if warning := next(filter(None, tried.warnings), None):  # nobody will be there to answer when it is played
        raise Refusal(f"Nothing was queued. {warning}", says_outcome=True)
    game = match.game
    assert isinstance(game, LooksAhead)
    moves = [
        {"words": made.words, "named": game.named_by(made.before.position, made.seat, made.words, match.names)}
        for made in tried.made
    ]
    caveat = "It stops if a move becomes illegal, or something that it names changes."
    summary = f"{queue_gist(tried.later, tried.line)}. {caveat}"
    more = _keep(update, StoredOrder(tried.seat, QUEUE + tried.later, summary, {"format": FORMAT, "moves": moves}))
    more += [tried.remark] if tried.remark and not tried.reveals else []
    return " ".join(["Queued.", summary, *more]), " ".join(["Queued.", *more])


@dataclass(frozen=True)
class Orders:
    """A player's standing orders and queued moves, which are played for them and which nobody else sees."""

    referee: Referee

    async def standing(self, caller: Caller, game: int) -> list[StoredOrder]:
        """Return the caller's orders that have not ended, oldest first."""
        return await self.of_seats(game, (await self.referee.match(game)).seats_of(caller))

    async def of_seats(self, game: int, seats: Sequence[int]) -> list[StoredOrder]:
        async with self.referee.database.reading() as session:
            return [one for one in await orders.in_game(session, game) if one.seat in seats and one.ended_at is None]

    async def suggestion(self, caller: Caller, report: Report) -> Plan | None:
        """If a caller with one seat has just finished a turn, return the plan most likely to save their next visit."""
        match, seats = report.match, report.match.seats_of(caller)
        finished = report.narration and not report.undone and match.decisions.keys().isdisjoint(seats)
        if not (finished and len(seats) == 1 and match.status == Status.PLAYING and seats[0] in match.people):
            return None
        if not isinstance(match.game, TakesOrders):
            return None
        standing = await self.of_seats(match.id, seats)
        given = [as_order(one) for one in standing if not is_queue(one)]
        queued = [one.slot.removeprefix(QUEUE) for one in standing if is_queue(one)]
        return await compute_briefly(match.game.suggested_plan, match.view(seats[0]), given, queued)

    async def give(self, caller: Caller, game: int, words: str) -> Report:
        """Give all the orders on a line, or none. They act at once if they can.

        Raises OrderUnfinished if a lone order needs another word, which can then be typed by itself.
        """
        questions = self.referee.questions
        async with self.referee.updating(game) as update:
            seats, line = own_seats(update.match, caller, words)
            try:
                remark, short = await compute(_give, update, seats, line)
            except OrderUnfinished as unfinished:
                await questions.about_order(update.match, caller, unfinished.seat, unfinished.menu.so_far)
                raise
            # Should the same answer be sent twice, the second must not be played either.
            await questions.about_order(update.match, caller, seats[0])
        return replace(Report.of(update, remark), short_remark=short)

    async def queue(self, caller: Caller, game: int, line: str) -> Report:
        """Keep a line of moves to be played at the caller's next turn."""
        async with self.referee.updating(game) as update:
            remark, short = await compute(_queue, update, *own_seats(update.match, caller, line))
        return replace(Report.of(update, remark), short_remark=short)

    async def cancel(self, caller: Caller, game: int, slot: str | None, seat: int | None = None) -> Report:
        """Cancel the order in this slot or, with no slot, all of the caller's."""
        async with self.referee.updating(game) as update:
            update.match.require_running()
            seats = [own for own in update.match.seats_of(caller) if seat in (None, own)]
            chosen = [order for order in update.orders if order.seat in seats and slot in (None, order.slot)]
            live = [order for order in chosen if order.ended_at is None]
            if not live:
                raise Outdated("That order has already ended." if slot else "You have no orders to cancel.")
            for order in chosen:
                update.drop_order(order.seat, order.slot)
        if len(live) == 1:
            return Report.of(update, f"Cancelled: {short_summary(update.match, live[0])}.")
        return Report.of(update, f"Cancelled {len(live)} orders.")

    async def typed(self, caller: Caller, game: int, words: str) -> Report:
        """Carry out a typed line: orders or the rest of one, "queue" and some moves, or "cancel" and which."""
        match plain_words(words[:LONGEST_LINE]):
            case ["cancel" | "clear" | "stop", *which]:
                standing = await self.standing(caller, game)
                if which in (["all"], ["everything"], ["all", "orders"]) or not standing:
                    return await self.cancel(caller, game, None)
                order = _order_meant(await self.referee.match(game), standing, which)
                return await self.cancel(caller, game, order.slot, order.seat)
            case ["queue", _, *_]:
                return await self.queue(caller, game, words[words.casefold().find("queue") + 5 :].lstrip(" :"))
        return await self.give(caller, game, await self.whole_line(caller, game, words))

    async def whole_line(self, caller: Caller, game: int, typed: str) -> str:
        """Return what was typed as an order, joined to the last order asked about if it reads as the rest of that."""
        match = await self.referee.match(game)
        last = await self.referee.questions.last(match, caller)
        return await compute(_whole_order, match, caller, last, typed)


def _whole_order(match: Match, caller: Caller, last: ShownQuestion | None, line: str) -> str:
    seats, words = own_seats(match, caller, line)
    if not (last and last.purpose == Purpose.ORDER and last.so_far and last.seat in seats and plain_words(words)):
        return line

    def menu_after(seat: int, so_far: str) -> Menu | None:
        return require_orders(match).order_menu(match.view(seat), so_far, match.names)

    kinds, joined = menu_after(last.seat, ""), f"{last.so_far} {words}"
    names_its_kind = kinds and any(plain_words(words)[0] == kind.move.split()[0] for kind in kinds.choices)
    alone, together = parse_partial(menu_after, last.seat, words), parse_partial(menu_after, last.seat, joined)
    if isinstance(alone, NotUnderstood):
        answers = not names_its_kind or not isinstance(together, NotUnderstood)
    else:
        answers = not names_its_kind and not isinstance(together, Refusal)
    return f"{seat_word(last.seat)}: {joined}" if answers and ";" not in words else line


def _order_meant(match: Match, standing: Sequence[StoredOrder], which: list[str]) -> StoredOrder:
    """Return the order meant by its number in the list, or by words from it."""
    words = [word.removesuffix("ing") for word in which if word not in ("my", "the", "order", "number")]
    if len(words) == 1 and words[0].isdecimal() and 0 < int(words[0]) <= len(standing):
        return standing[int(words[0]) - 1]

    def has_them(order: StoredOrder) -> bool:
        known = plain_words(f"{order.slot} {short_summary(match, order)}")
        return all(word in known and not word.isdecimal() for word in words)

    if len(found := list(filter(has_them, standing))) != 1:
        raise Refusal('Say "cancel all", or give an order\'s number from your list, as in "cancel 1".')
    return found[0]


def suggest_alternative(match: Match, caller: Caller, line: str, refusal: Refusal) -> Literal["order", "queue", ""]:
    """Return whether a line that was refused as a move would do as an order or a queue. Call it off the event loop."""
    with suppress(Refusal):
        seats, words = own_seats(match, caller, line)
        if isinstance(refusal, NotUnderstood):
            _read_line(match, seats[:1], words)
            return "order"
        if isinstance(refusal, NotNow) and not set(seats) & set(match.decisions):
            _queue(MatchUpdate(match, true_randomness), seats, words)
            return "queue"
    return ""
