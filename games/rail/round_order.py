"""From one decision to the next: the order of rounds, and the end of the game (rules 7 and 11)."""

from games.rail.companies import PRIVATES
from games.rail.operating_round import OPERATING_ROUND
from games.rail.shares import DIRECTORS_SHARES
from games.rail.state import Stage, State, Turn
from games.rail.stock_round import STOCK_ROUND
from games.rail.titles.g1858.auctions import on_offer
from games.rail.titles.g1858.closure_round import CLOSURE_ROUND
from games.rail.titles.g1858.data import PUBLIC_PHASE, START_PRICES

ROUNDS = {Stage.STOCK: STOCK_ROUND, Stage.OPERATING: OPERATING_ROUND, Stage.CLOSURE: CLOSURE_ROUND}
OPERATING_ROUNDS = 2
IDLE_ROUNDS = 5 * (1 + OPERATING_ROUNDS)
MOST_ROUNDS_CHARTED = 120  # a table that only ever passes must not grow its position without end


def carry_on(state: State) -> None:
    """Do all that needs no action, until something does."""
    while not state.interruption:
        turn = state.turn
        if step := ROUNDS[state.stage].go_on(state, turn.step, turn.step_finished):
            turn.step, turn.step_finished = step, False
            return
        next_turn(state)


def next_turn(state: State) -> None:
    while state.stage != Stage.OVER and not ROUNDS[state.stage].next_turn(state):
        _next_round(state)


def _next_round(state: State) -> None:
    operated = state.stage == Stage.OPERATING
    if operated and (state.bank_broken or _at_a_standstill(state)):
        end_game(state, "bank" if state.bank_broken else "stalemate")
        return
    _chart_wealth(state)
    if operated and state.phase >= PUBLIC_PHASE and not state.privates_gone:
        state.privates_gone = True
        begin_round(state, Stage.CLOSURE)
    elif state.operating_round < OPERATING_ROUNDS:
        state.operating_round += 1
        begin_round(state, Stage.OPERATING)
    else:
        state.cycle, state.operating_round = state.cycle + 1, 0
        begin_round(state, Stage.STOCK)


def begin_round(state: State, stage: Stage) -> None:
    state.stage = stage
    state.tell("round", name=state.round_name)
    ROUNDS[stage].begin(state)


def _at_a_standstill(state: State) -> bool:
    """Whether no railway is left and nobody can or will begin one, so that the bank would never break."""
    if state.companies or state.owners:
        return False
    lately = [wealth for _, wealth in state.wealth_by_round[-IDLE_ROUNDS:]]
    if lately.count(tuple(state.cash)) == IDLE_ROUNDS:
        return True
    ways_in = [PRIVATES[private].minimum_bid for private in on_offer(state)]
    if state.phase >= PUBLIC_PHASE:
        ways_in = [DIRECTORS_SHARES * START_PRICES[0]]
    return all(cost > max(state.cash) for cost in ways_in)


def _chart_wealth(state: State) -> None:
    now = (state.round_name, tuple(map(state.wealth, range(state.players))))
    state.wealth_by_round = (*state.wealth_by_round, now)[-MOST_ROUNDS_CHARTED:]


def end_game(state: State, why: str) -> None:
    _chart_wealth(state)
    state.stage, state.queue, state.turn = Stage.OVER, (), Turn(state.turn.number + 1)
    state.tell("end", why=why, wealth=list(state.wealth_by_round[-1][1]))
