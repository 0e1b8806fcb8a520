"""Giving, listing and cancelling standing orders, and queueing moves."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass

from bot.referee.line import LONGEST_LINE, seats_meant
from bot.referee.referee import Referee, Report, true_randomness
from bot.referee.run import QUEUE, Run, gist
from bot.referee.sitting import Caller, Outdated, Sitting
from bot.referee.trial import trial
from games.extras import LooksAhead
from games.interface import Choice, Unfinished
from games.orders import TakesOrders
from games.refusals import NotNow, NotUnderstood, Refusal, most_helpful
from games.vocabulary import plain_words
from storage import orders, papers
from storage.orders import KeptOrder
from storage.papers import Paper

MOST_ORDERS = 60
"""For a seat."""
FORMAT = 1


def own_seats(sitting: Sitting, caller: Caller, line: str) -> tuple[list[int], str]:
    """The caller's, or the one that the line begins by naming."""
    seats, rest = seats_meant(sitting, caller, line)
    if seats[0] not in sitting.playing_seats(caller):
        raise Refusal(f"You cannot speak for {sitting.names[seats[0]]}: that seat is not yours.")
    return seats, rest


def taking_orders(sitting: Sitting) -> TakesOrders:
    if not isinstance(sitting.game, TakesOrders):
        raise Refusal(f"{sitting.game.title} has no standing orders, but you can try your next turn and queue it.")
    return sitting.game


def timely_orders(sitting: Sitting, seat: int, standing: Sequence[KeptOrder]) -> list[Choice]:
    """Without any that the seat has given already."""
    if not isinstance(game := sitting.game, TakesOrders):
        return []
    view, given, found = sitting.view(seat), {order.slot for order in standing if order.seat == seat}, []
    for choice in game.timely_orders(view):
        with suppress(Unfinished):
            if game.read_order(view, choice.move, sitting.names).slot in given:
                continue
        found.append(choice)
    return found


def _keep(run: Run, order: KeptOrder) -> None:
    run.drop_order(order.seat, order.slot)
    if len(run.live_orders(order.seat)) >= MOST_ORDERS:
        raise Refusal(f"You have {MOST_ORDERS} orders, which is as many as I keep. Cancel one first.")
    run.orders += (order,)


def _give(run: Run, seats: Sequence[int], words: str) -> str:
    sitting, refusals = run.now, []
    for seat in seats:
        try:
            order = taking_orders(sitting).read_order(sitting.view(seat), words, sitting.names)
        except Refusal as refusal:
            refusals.append(refusal)
        else:
            _keep(run, KeptOrder(seat, order.slot, order.summary, order.terms))
            return f"Order given{f' for {sitting.names[seat]}' * (len(seats) > 1)}: {order.summary}"
    raise most_helpful(refusals)


def _queue(run: Run, seats: Sequence[int], line: str) -> str:
    sitting = run.now
    tried = trial(sitting, seats, line)
    if not tried.made or (tried.menu and tried.menu.so_far):
        raise Refusal("Finish the move first: only whole moves can be queued.")
    if not tried.later:
        raise Refusal("You can play that now, so there is nothing to wait for.")
    if (open_now := sitting.decisions.get(tried.seat)) and open_now.occasion == tried.later:
        raise Refusal(f"It is {tried.later} now. Finish that before you queue the next.")
    game = sitting.game
    assert isinstance(game, LooksAhead)
    moves = [
        {"words": made.words, "named": game.named_by(made.before.position, made.seat, made.words, sitting.names)}
        for made in tried.made
    ]
    summary = (
        f'At {tried.later}, play "{tried.line}". It stops if that is no longer legal, or what it names has changed.'
    )
    _keep(run, KeptOrder(tried.seat, QUEUE + tried.later, summary, {"format": FORMAT, "moves": moves}))
    return f"Queued. {summary}" + f" {tried.remark}" * tried.remark.startswith("Not tried")


@dataclass(frozen=True)
class Orders:
    referee: Referee

    async def standing(self, caller: Caller, game: int) -> list[KeptOrder]:
        return await self.of_seats(game, (await self.referee.sitting(game)).seats_of(caller))

    async def of_seats(self, game: int, seats: Sequence[int]) -> list[KeptOrder]:
        async with self.referee.database.reading() as session:
            return [one for one in await orders.in_game(session, game) if one.seat in seats and one.ended_at is None]

    async def give(self, caller: Caller, game: int, words: str) -> Report:
        """It acts at once, if it can."""
        async with self.referee.changing(game) as run:
            remark = await asyncio.to_thread(_give, run, *own_seats(run.now, caller, words))
        return Report.of(run, remark)

    async def queue(self, caller: Caller, game: int, line: str) -> Report:
        async with self.referee.changing(game) as run:
            remark = await asyncio.to_thread(_queue, run, *own_seats(run.now, caller, line))
        return Report.of(run, remark)

    async def cancel(self, caller: Caller, game: int, slot: str | None, seat: int | None = None) -> Report:
        """With no slot, all of the caller's."""
        async with self.referee.changing(game) as run:
            run.now.must_be_running()
            seats = [own for own in run.now.seats_of(caller) if seat in (None, own)]
            chosen = [order for order in run.orders if order.seat in seats and slot in (None, order.slot)]
            live = [order for order in chosen if order.ended_at is None]
            if not live:
                raise Outdated("That order has already ended." if slot else "You have no orders to cancel.")
            for order in chosen:
                run.drop_order(order.seat, order.slot)
        return Report.of(run, f"Cancelled: {gist(live[0])}." if len(live) == 1 else f"Cancelled {len(live)} orders.")

    async def asking(self, caller: Caller, game: int, so_far: str) -> None:
        """A front end says which order it is asking about, so that the answer can be typed by itself."""
        seats = (await self.referee.sitting(game)).playing_seats(caller)
        async with self.referee.database.transaction() as session:
            await papers.remove(session, game, seats, Paper.BEGUN)
            if so_far:
                await papers.add(session, game, seats[0], Paper.BEGUN, so_far)

    async def typed(self, caller: Caller, game: int, words: str) -> Report:
        """An order or the rest of one, "queue" and some moves, or "cancel" and which."""
        match plain_words(words[:LONGEST_LINE]):
            case ["cancel" | "clear" | "stop", *which]:
                standing = await self.standing(caller, game)
                if which in (["all"], ["everything"], ["all", "orders"]) or not standing:
                    return await self.cancel(caller, game, None)
                order = _meant(standing, which)
                return await self.cancel(caller, game, order.slot, order.seat)
            case ["queue", _, *_]:
                return await self.queue(caller, game, words[words.casefold().find("queue") + 5 :].lstrip(" :"))
        seats = (await self.referee.sitting(game)).playing_seats(caller)
        async with self.referee.database.reading() as session:
            begun = await papers.of_seats(session, game, seats, Paper.BEGUN)
        refusals: list[Refusal] = []
        for line in (words, *(f"{so_far} {words}" for so_far in begun.values())):
            try:
                report = await self.give(caller, game, line)
            except NotUnderstood as refusal:
                refusals.append(refusal)
            except Unfinished as unfinished:
                await self.asking(caller, game, unfinished.menu.so_far)
                raise
            else:
                if begun:
                    await self.asking(caller, game, "")
                return report
        raise refusals[0]


def _meant(standing: Sequence[KeptOrder], which: list[str]) -> KeptOrder:
    """By its number in the list, or by words from it."""
    words = [word.removesuffix("ing") for word in which if word not in ("my", "the", "order", "number")]
    if len(words) == 1 and words[0].isdecimal() and 0 < int(words[0]) <= len(standing):
        return standing[int(words[0]) - 1]

    def has_them(order: KeptOrder) -> bool:
        known = plain_words(f"{order.slot} {gist(order)}")
        return all(word in known and not word.isdecimal() for word in words)

    if len(found := list(filter(has_them, standing))) != 1:
        raise Refusal('Say "cancel all", or give an order\'s number from your list, as in "cancel 1".')
    return found[0]


def way_round(sitting: Sitting, caller: Caller, line: str, refusal: Refusal) -> str:
    """ "order" or "queue", if a line that was refused as a move would do as that. It belongs off the event loop."""
    with suppress(Refusal):
        seats, words = own_seats(sitting, caller, line)
        if isinstance(refusal, NotUnderstood):
            taking_orders(sitting).read_order(sitting.view(seats[0]), words, sitting.names)
            return "order"
        if isinstance(refusal, NotNow) and not set(seats) & set(sitting.decisions):
            _queue(Run(sitting, true_randomness), seats, words)
            return "queue"
    return ""
