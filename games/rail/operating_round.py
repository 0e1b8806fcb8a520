"""The turns of an operating round (rule 9)."""

from collections.abc import Sequence

from games.rail.actions import BANK
from games.rail.companies import COMPANIES, PRIVATES
from games.rail.finance import pay
from games.rail.rounds import Round, Step
from games.rail.state import Asked, State, Turn
from games.rail.steps.earnings import add_private_income, cash_in_privates, fall_without_earnings, private_income
from games.rail.steps.issuing import can_deal
from games.rail.steps.stations import has_spare_station
from games.rail.steps.track import TILES_A_TURN
from games.rail.steps.trains import fall_without_a_train, train_step_waits


def _note_operated(state: State) -> None:
    state.operating.operated = True


TRACK = Step[State](Asked.TRACK, waits=lambda state: len(state.turn.laid) < TILES_A_TURN)
PRIVATE_TURN = (TRACK,)
COMPANY_TURN: Sequence[Step[State]] = (
    TRACK,
    Step(Asked.STATION, waits=lambda state: has_spare_station(state.operating)),
    Step(Asked.RUN, waits=lambda state: bool(state.operating.trains), afterwards=add_private_income),
    Step(Asked.DIVIDEND, waits=lambda state: state.turn.earnings > 0, afterwards=fall_without_earnings),
    Step("close privates", waits=lambda _: False, afterwards=cash_in_privates),
    Step(Asked.TRAINS, waits=train_step_waits, afterwards=fall_without_a_train),
    Step(Asked.SHARES, waits=can_deal, afterwards=_note_operated),
)


def players_privates(state: State) -> list[str]:
    return [private for private in PRIVATES if isinstance(state.owners.get(private), int)]


def _begin(state: State) -> None:
    incomes = [private_income(state, seat) for seat in range(state.players)]
    if any(incomes):
        state.tell("income", amounts=incomes)
    for seat, income in enumerate(incomes):
        pay(state, BANK, seat, income)
    state.queue = (*(private for private in players_privates(state) if PRIVATES[private].homes), *state.market.order)


def next_in_queue(state: State) -> bool:
    if not state.queue:
        return False
    operator, state.queue = state.queue[0], state.queue[1:]
    seat = state.companies[operator].director if operator in COMPANIES else state.owners[operator]
    assert isinstance(seat, int)
    state.turn = Turn(state.turn.number + 1, seat, operator)
    return True


OPERATING_ROUND = Round[State](
    _begin,
    next_in_queue,
    steps=lambda state: COMPANY_TURN if state.turn.operator in COMPANIES else PRIVATE_TURN,
    cut_short=lambda state: state.turn.operator in COMPANIES and state.turn.operator not in state.companies,
)
