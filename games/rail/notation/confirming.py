"""Asking before a move that would cost more than it says."""

from games.interface import Choice, Menu, Unfinished
from games.rail.actions import Action
from games.rail.costs import Cost, cost_of, could_surprise
from games.rail.market import CLOSED
from games.rail.notation.mover import Mover
from games.rail.notation.spelling import CONFIRM
from games.rail.state import Stage, State
from games.text import listed


def question_about(state: State, mover: Mover, spelling: str) -> Unfinished | None:
    """What to ask before the move that `mover` has read, if anything. `state` is from before it."""
    if state.stage == Stage.OPERATING and mover.seat != state.turn.seat:  # the company's costs are not theirs
        return None
    if mover.confirmed or not could_surprise(state, mover.taken, cost := cost_of(state, mover.taken)):
        return None
    move, question = spelling.removesuffix(f" {CONFIRM}"), _in_full(state, cost)
    choice = Choice(f"{move} {CONFIRM}", f"Go ahead ({cost.brief})")
    message = f'{question} To go ahead, add "{CONFIRM}", as in "{choice.move}".'
    return Unfinished(message, Menu(question, (choice,), move))


def _in_full(state: State, cost: Cost) -> str:
    sentences, money = [cost.loss.in_full] if cost.loss else [], state.title.money
    if cost.own_cash:
        has = money(state.cash[state.turn.seat])
        sentences.append(f"That takes {money(cost.own_cash)} of your own cash, and you have {has}.")
    if cost.falls:
        company, after, _ = cost.falls[-1]
        reasons = listed(fall.why for fall in cost.falls if fall.why)
        fall = "so far that it would close" if after == CLOSED else f"from {money(cost.price)} to {money(after)}"
        sentences.append(f"{f'With {reasons}, ' if reasons else ''}{company}'s price would fall {fall}.")
    return " ".join(sentences)


def with_cost(state: State, choice: Choice, action: Action) -> Choice:
    """A whole move with its cost in its label, so that a tap on it needs no further question."""
    cost = cost_of(state, [action])
    if not cost.brief:
        return choice
    move = choice.move
    if could_surprise(state, [action], cost) and not move.endswith(CONFIRM):
        move = f"{move} {CONFIRM}"
    return Choice(move, f"{choice.label} ({cost.brief})", choice.detail)
