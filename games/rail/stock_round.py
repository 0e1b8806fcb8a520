"""The turns of a stock round, its end, and the priority deal."""

from collections.abc import Callable

from games.rail.actions import Pass
from games.rail.finance import move_price
from games.rail.market import Shift
from games.rail.round_order import begin_set
from games.rail.rounds import Round, Rules, Step, nothing
from games.rail.state import Asked, State, Turn
from games.rail.steps.passing import passing, skip_step
from games.rail.steps.share_trading import must_sell


def stock_round(
    rules: Rules,
    waits: Callable[[State], bool],
    at_end: Callable[[State], None] = nothing,
    then: Callable[[State], None] = begin_set,
) -> Round:
    """Make a stock round whose turns take these actions, or a pass. `waits` says whether to wait for a player."""

    def next_turn(state: State) -> bool:
        if state.passes < state.players:
            last = state.turn  # a train that left the bank between rounds may have left discards to make
            state.turn = Turn(last.number + 1, (last.seat + 1) % state.players, discarding=last.discarding)
            return True
        at_end(state)
        state.priority = state.next_priority
        state.tell("priority", seat=state.priority)
        return False

    pass_rule = passing(skip_step, lambda state, _: must_sell(state))
    step = Step(Asked.STOCK, "take a stock turn", {**rules, Pass: pass_rule}, waits, _count_pass)
    return Round(_begin, next_turn, (step,), then)


def _begin(state: State) -> None:
    state.passes, state.sold_this_round, state.next_priority = 0, (), state.priority
    state.turn.seat = (state.priority - 1) % state.players


def _count_pass(state: State) -> None:
    turn = state.turn
    if turn.acted:
        state.passes, state.next_priority = 0, (turn.seat + 1) % state.players
    else:
        state.passes += 1
        state.tell("pass", seat=turn.seat, forced=not turn.step_finished)


def raise_sold_out(state: State) -> None:
    """Move up one row every company that has no share left to buy."""
    for company in map(state.companies.__getitem__, state.market.order):
        if company.floated and not company.shares.treasury and not company.shares.pool:
            move_price(state, company, Shift(up=1), "sold out")
