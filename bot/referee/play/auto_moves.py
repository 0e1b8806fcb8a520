"""Moving for a seat that is awaited: from its queue, by its orders, as its caretaker, or as the computer."""

import logging
from random import Random

from bot.referee.core.update import QUEUE, MatchUpdate, MoveOverride, as_order, is_queue
from bot.referee.play.typed_moves import LineRefused, play_line
from games.capabilities import LooksAhead, SharesPlans
from games.interface import Unfinished
from games.orders import Ending, Obeyed, TakesOrders
from games.playout import random_move
from games.refusals import Refusal
from storage.log import EntryKind
from storage.orders import StoredOrder

logger = logging.getLogger(__name__)


def play_auto_move(update: MatchUpdate, instead: MoveOverride) -> bool:
    """Move for the first awaited seat that needs no person to, and return whether there was one."""
    now = update.match
    if not now.people:  # a game must not play itself out while its seats wait for volunteers
        return False
    for seat in now.decisions:
        if queued := _queue_due(update, seat):
            if not instead(seat):
                _play_queue(update, queued)
            return True
        if due := _order_due(update, seat):
            if not instead(seat):
                _obey(update, *due)
            return True
        if seat not in now.people:
            _play_for_absentee(update, seat)
            return True
    return False


def stop_orders_due(update: MatchUpdate, seat: int) -> None:
    """Stop whatever would move at once for a seat whose player has just undone a move."""
    why = "it would have moved again as soon as you undid"
    if queued := _queue_due(update, seat):
        update.stop_order(queued, why)
    while due := _order_due(update, seat):
        update.stop_order(due[0], why)


def _queue_due(update: MatchUpdate, seat: int) -> StoredOrder | None:
    decision = update.match.decisions.get(seat)
    return next((one for one in update.live_orders(seat) if decision and one.slot == QUEUE + decision.occasion), None)


def _order_due(update: MatchUpdate, seat: int) -> tuple[StoredOrder, Obeyed | Ending] | None:
    game = update.match.game
    kept = {order.slot: order for order in update.live_orders(seat) if not is_queue(order)}
    if not (kept and seat in update.match.decisions and isinstance(game, TakesOrders)):
        return None
    due = game.obey([as_order(order) for order in kept.values()], update.match.view(seat))
    return (kept[due[0].slot], due[1]) if due else None


def _obey(update: MatchUpdate, order: StoredOrder, answer: Obeyed | Ending) -> None:
    if isinstance(answer, Ending):
        update.end_order(order, answer)
        return
    try:
        update.play_unasked(
            order.seat, answer.move, EntryKind.ORDER if update.entries else EntryKind.PLANNED, answer.reveals_order
        )
    except RuntimeError:  # one player's order must not block another's move
        logger.error("The rules refused an order's move in game %d", update.match.id)
        update.stop_until_undone(order, "its move was not legal")


def _play_queue(update: MatchUpdate, order: StoredOrder) -> None:
    """Play a seat's queued moves, or stop them if they are illegal or what they name has changed."""
    update.drop_order(order.seat, order.slot)
    fork, game, moves = update.fork(EntryKind.PLANNED), update.match.game, order.terms["moves"]
    assert isinstance(game, LooksAhead)
    try:
        unplayed = play_line(fork, [order.seat], ";".join(move["words"] for move in moves))
    except Refusal as refusal:
        cause, detail = (refusal.cause, refusal.culprit) if isinstance(refusal, LineRefused) else (refusal, refusal)
        why = "it needs an answer from you" if isinstance(cause, Unfinished) else "it was no longer legal"
        update.stop_until_undone(order, f"{why}: {detail}")
        return
    for made, queued in zip(fork.made, moves, strict=False):
        named = game.named_by(made.before.position, made.seat, made.words, made.before.names)
        for thing in {**queued["named"], **named}:
            if (was := queued["named"].get(thing)) != (now := named.get(thing)):
                change = f"{thing} was {was} and is now {now}" if was and now else f"{thing} had changed"
                update.stop_until_undone(order, change)
                return
    update.adopt(fork)
    if unplayed:
        update.notices += ((order.seat, f"Your queued moves were played in part. {unplayed}"),)


def _play_for_absentee(update: MatchUpdate, seat: int) -> None:
    """Move for a seat that the computer or a caretaker plays."""
    now = update.match
    kind = EntryKind.CARETAKER if now.seats[seat].caretaker else EntryKind.COMPUTER
    try:
        update.play_unasked(seat, now.hint([seat])[1].move if seat in now.computers else safe_move(update, seat), kind)
    except Exception as error:  # a poor move is better than a game that can never go on
        # Only its kind, as a refusal may name hidden cards.
        logger.error("The computer player failed in game %d with %s", now.id, type(error).__name__)
        update.play_unasked(seat, random_move(now.game, now.position, seat, now.names, Random(0)), kind)
    if kind == EntryKind.COMPUTER:
        _say_plan(update, seat)


def _say_plan(update: MatchUpdate, seat: int) -> None:
    """Log anything that the computer has to say after its move."""
    now = update.match
    try:
        if isinstance(now.game, SharesPlans) and (said := now.game.plan_after(now.view(seat), update.entries[-1].move)):
            update.add_event(said)
    except Exception as error:  # the move must stand even so
        logger.error("The computer player could not say its plan in game %d: %s", now.id, type(error).__name__)


def safe_move(update: MatchUpdate, seat: int) -> str:
    return update.match.game.safe_move(update.match.view(seat))


def finish_turn_safely(update: MatchUpdate, seat: int, kind: EntryKind) -> None:
    """Make safe moves for a seat until it is no longer awaited, or is awaited for another turn."""
    turn, stage = update.match.decisions[seat].turn, update.match.stage
    fork = update.fork(kind)
    for _ in range(50):
        fork.play_unasked(seat, safe_move(fork, seat), kind)
        fork.play_automatic()
        decision = fork.match.decisions.get(seat)
        if not decision or decision.lapses_to or (decision.turn, fork.match.stage) != (turn, stage):
            break
    update.adopt(fork)
