"""The one order or queued turn to offer a player who has just finished a turn."""

from collections.abc import Collection, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from games.interface import placeholder_names
from games.move_parser import MoveParser
from games.orders import Order, Plan
from games.rail.actions import Bid, Buy, Par, StartWithPrivate
from games.rail.decisions import occasion
from games.rail.legal import step_actions
from games.rail.operating_round import line_up
from games.rail.orders import reading, stock
from games.rail.orders.operating import last_revenue
from games.rail.orders.risks import in_stock_turn
from games.rail.orders.stock_words import UNTIL_FLOATED
from games.rail.orders.waterfall import has_bid
from games.rail.state import Asked, Stage, State, Turn
from games.rail.steps.waterfall import front


class Visit(NamedTuple):
    """A decision that is coming to a player, and a way to make it for them."""

    plan: Plan
    slots: tuple[str, ...]
    """An order in any of these is meant for it already."""
    occasion: str = ""


def suggested_plan(view: State, orders: Sequence[Order], queued: Collection[str]) -> Plan | None:
    """Return a plan for the player's first decision to come that nothing of theirs is waiting for."""
    if view.stage == Stage.OVER or view.viewer is None:
        return None
    given, names = {order.slot for order in orders}, placeholder_names(view.players)
    for plan, slots, kind in _visits(view, view.viewer):
        if not given.isdisjoint(slots) or kind in queued:
            continue
        if plan.command != "orders" or not MoveParser.dead_end(partial(reading.read, view, plan.words, names)):
            return plan
    return None


def _visits(state: State, seat: int) -> Iterator[Visit]:
    """Yield the player's decisions to come, soonest first, as far as their next stock turn."""
    if state.stage == Stage.AUCTION:
        yield from _in_waterfall(state, seat)
        return
    if (auction := state.turn.auction) and seat in (auction.leader, *auction.rivals):
        yield _bidding(auction.private)
    if state.stage == Stage.STOCK:
        yield from _stock_turn(state, seat)
    again = state.stage == Stage.STOCK or state.operating_round < state.set_length
    to_come = (*state.queue, *(line_up(state) if again else ()))
    for symbol in dict.fromkeys(to_come):
        company = state.companies.get(symbol)
        if seat == (company.director if company else state.owners.get(symbol)):
            yield _operating_turn(state, symbol)
    if state.stage == Stage.OPERATING and not state.bank_broken:
        yield from _stock_turn(state, seat)


def _bidding(private: str) -> Visit:
    return Visit(Plan("orders", f"bid {private}", f"Bid for {private} up to…"), (f"bid {private}",))


def _in_waterfall(state: State, seat: int) -> Iterator[Visit]:
    if state.asked == Asked.CONTEST and has_bid(state, seat, front(state)):
        yield _bidding(front(state))
    elif _just_passed(state, seat):
        yield Visit(Plan("orders", "pass", "Pass until something is sold"), ("auction",), "your auction turn")
    yield from (_bidding(bid.private) for bid in state.bids if bid.seat == seat)


def _just_passed(state: State, seat: int) -> bool:
    return state.stage != Stage.OPERATING and 0 < (state.turn.seat - seat) % state.players <= state.passes


def _stock_turn(state: State, seat: int) -> Iterator[Visit]:
    """Somebody who has passed or can buy nothing will probably pass, and anybody else will go on buying."""
    turn = in_stock_turn(state, seat)
    actions = [] if _just_passed(state, seat) else list(step_actions(turn))
    for_sale = [state.companies[one.company] for one in actions if isinstance(one, Buy)]
    kinds, slots = set(map(type, actions)), [stock.SLOT]
    if unfloated := [one.symbol for one in for_sale if one.director == seat and not one.floated]:
        plan = Plan("orders", f"buy {unfloated[0]} {UNTIL_FLOATED}", f"Buy {unfloated[0]} until it floats")
    elif for_sale:
        plan = Plan("orders", "buy", "Buy shares up to…")
    elif Bid in kinds:
        plan = Plan("orders", "auction", "Open an auction for…")
        slots += [f"bid {one.private}" for one in actions if isinstance(one, Bid)]
    elif kinds.isdisjoint((Par, StartWithPrivate)):
        stage = "the rest of the round" if state.stage == Stage.STOCK else "the next stock round"
        plan = Plan("orders", "pass", f"Pass for {stage}")
    else:
        return
    yield Visit(plan, tuple(slots), occasion(turn))


def _operating_turn(state: State, symbol: str) -> Visit:
    """Until the end is near, most turns build or buy something, so they need planning and not a ready-made line."""
    turn = state.copy()
    turn.stage, turn.turn = Stage.OPERATING, Turn(operator=symbol)
    plan, company = Plan("try", symbol, f"Plan {symbol}'s turn"), state.companies.get(symbol)
    near_the_end = state.bank_broken or state.phase == max(state.title.phases)
    if near_the_end and company and company.trains and last_revenue(state, symbol):
        plan = Plan("queue", f"{symbol}; run best; pay; done", f"Queue {symbol}: run best and pay")
    return Visit(plan, (f"run {symbol}", f"track {symbol}", *(() if company else ("track",))), occasion(turn))
