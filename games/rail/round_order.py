"""From one decision to the next: through steps, turns and rounds, to the end of the game."""

from games.rail.state import Stage, State, Turn

MOST_ROUNDS_CHARTED = 120  # a table that only ever passes must not grow its position without end


def carry_on(state: State) -> None:
    """Do all that needs no action, until something does."""
    while not state.interrupting and not state.title.rounds[state.stage].advance(state):
        next_turn(state)


def next_turn(state: State) -> None:
    while state.stage != Stage.OVER and not (current := state.title.rounds[state.stage]).next_turn(state):
        _chart_wealth(state)
        current.then(state)


def begin_round(state: State, stage: Stage) -> None:
    state.stage = stage
    state.tell("round", name=state.round_name)
    state.title.rounds[stage].begin(state)


def begin_set(state: State) -> None:
    """Begin the operating rounds that follow a stock round. The phase now decides how many there are."""
    state.set_length, state.operating_round = state.this_phase.operating_rounds, 1
    begin_round(state, Stage.OPERATING)


def begin_stock_round(state: State) -> None:
    state.cycle, state.operating_round = state.cycle + 1, 0
    begin_round(state, Stage.STOCK)


def continue_set(state: State) -> None:
    """Begin the set's next operating round, or the stock round after its last."""
    if state.operating_round < state.set_length:
        state.operating_round += 1
        begin_round(state, Stage.OPERATING)
    else:
        begin_stock_round(state)


def _chart_wealth(state: State) -> None:
    """Record everybody's wealth for this round, in place of any figures that it already has."""
    name = state.round_name
    earlier = state.wealth_by_round
    if earlier and earlier[-1][0] == name:
        earlier = earlier[:-1]
    now = (name, tuple(map(state.wealth, range(state.players))))
    state.wealth_by_round = (*earlier, now)[-MOST_ROUNDS_CHARTED:]


def end_game(state: State, why: str) -> None:
    _chart_wealth(state)
    state.stage, state.queue, state.turn = Stage.OVER, (), Turn(state.turn.number + 1)
    state.tell("end", why=why, wealth=list(state.wealth_by_round[-1][1]))
