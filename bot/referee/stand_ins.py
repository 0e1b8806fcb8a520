"""Moving for a seat that is awaited: from its queue, by its orders, as its caretaker, or as the computer."""

import logging
from random import Random

from bot.referee.line import play_line
from bot.referee.run import QUEUE, Instead, Run, as_order
from games.extras import LooksAhead
from games.interface import Unfinished
from games.orders import Ending, Obeyed, TakesOrders
from games.playout import random_move
from games.refusals import Refusal
from storage.log import Kind
from storage.orders import KeptOrder

logger = logging.getLogger(__name__)


def stand_in(run: Run, instead: Instead) -> bool:
    now = run.now
    if not now.people:  # a game must not play itself out while its seats wait for volunteers
        return False
    for seat in now.decisions:
        if queued := _queue_due(run, seat):
            if not instead(seat):
                _play_queue(run, queued)
            return True
        if due := _order_due(run, seat):
            if not instead(seat):
                _obey(run, *due)
            return True
        if seat not in now.people:
            _play_for_absentee(run, seat)
            return True
    return False


def stop_orders_due(run: Run, seat: int) -> None:
    """Stop whatever would move at once for a seat whose player has just undone a move."""
    why = "it would have moved again as soon as you undid"
    if queued := _queue_due(run, seat):
        run.stop_order(queued, why)
    while due := _order_due(run, seat):
        run.stop_order(due[0], why)


def _queue_due(run: Run, seat: int) -> KeptOrder | None:
    decision = run.now.decisions.get(seat)
    return next((one for one in run.live_orders(seat) if decision and one.slot == QUEUE + decision.occasion), None)


def _order_due(run: Run, seat: int) -> tuple[KeptOrder, Obeyed | Ending] | None:
    game = run.now.game
    kept = {order.slot: order for order in run.live_orders(seat) if not order.slot.startswith(QUEUE)}
    if not (kept and seat in run.now.decisions and isinstance(game, TakesOrders)):
        return None
    due = game.obey([as_order(order) for order in kept.values()], run.now.view(seat))
    return (kept[due[0].slot], due[1]) if due else None


def _obey(run: Run, order: KeptOrder, answer: Obeyed | Ending) -> None:
    if isinstance(answer, Ending):
        run.end_order(order, answer)
        return
    try:
        run.play_unasked(order.seat, answer.move, Kind.ORDER if run.entries else Kind.PLANNED, answer.telling)
    except RuntimeError:  # one player's order must not block another's move
        logger.error("The rules refused an order's move in game %d", run.now.id)
        run.stop_until_undone(order, "its move was not legal")


def _play_queue(run: Run, order: KeptOrder) -> None:
    run.drop_order(order.seat, order.slot)
    fork, game, moves = run.fork(Kind.PLANNED), run.now.game, order.terms["moves"]
    assert isinstance(game, LooksAhead)
    try:
        unplayed = play_line(fork, [order.seat], ";".join(move["words"] for move in moves))
    except Refusal as refusal:
        asks = isinstance(refusal, Unfinished) or isinstance(refusal.__context__, Unfinished)
        cause = str(refusal).removeprefix("Nothing was played, because of ")
        run.stop_until_undone(order, f"{'it needs an answer from you' if asks else 'it was no longer legal'}: {cause}")
        return
    for made, queued in zip(fork.made, moves, strict=False):
        named = game.named_by(made.before.position, made.seat, made.words, made.before.names)
        for thing in {**queued["named"], **named}:
            if (was := queued["named"].get(thing)) != (now := named.get(thing)):
                change = f"{thing} was {was} and is now {now}" if was and now else f"{thing} had changed"
                run.stop_until_undone(order, change)
                return
    run.adopt(fork)
    if unplayed:
        run.tidings += ((order.seat, f"Your queued moves were played in part. {unplayed}"),)


def _play_for_absentee(run: Run, seat: int) -> None:
    now = run.now
    kind = Kind.CARETAKER if now.row.seats[seat].caretaker else Kind.COMPUTER
    try:
        run.play_unasked(seat, now.hint([seat])[1].move if seat in now.computers else safe_move(run, seat), kind)
    except Exception as error:  # a poor move is better than a game that can never go on
        # Only its kind, as a refusal may name hidden cards.
        logger.error("The computer player failed in game %d with %s", now.id, type(error).__name__)
        run.play_unasked(seat, random_move(now.game, now.position, seat, now.names, Random(0)), kind)


def safe_move(run: Run, seat: int) -> str:
    return run.now.game.safe_move(run.now.view(seat))


def finish_turn_safely(run: Run, seat: int, kind: Kind) -> None:
    """Until the seat is no longer awaited, or is awaited for another turn."""
    turn, stage = run.now.decisions[seat].turn, run.now.stage
    fork = run.fork(kind)
    for _ in range(50):
        fork.play_unasked(seat, safe_move(fork, seat), kind)
        fork.play_automatic()
        decision = fork.now.decisions.get(seat)
        if not decision or decision.lapses_to or (decision.turn, fork.now.stage) != (turn, stage):
            break
    run.adopt(fork)
