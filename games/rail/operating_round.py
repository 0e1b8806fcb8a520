"""The start of an operating round, and the order of its turns."""

from games.rail.actions import BANK
from games.rail.finance import pay, private_income
from games.rail.state import State, Turn


def players_privates(state: State) -> list[str]:
    return [private for private in state.title.privates if isinstance(state.owners.get(private), int)]


def pay_private_income(state: State) -> None:
    """Pay every private's income to its owner, except where it is added to a company's earnings."""
    if not state.owners:
        return
    incomes = [private_income(state, seat) for seat in range(state.players)]
    if any(incomes):
        state.tell("income", amounts=incomes)
    for seat, income in enumerate(incomes):
        pay(state, BANK, seat, income)
    for symbol in () if state.title.dividends.include_privates else state.companies:
        if income := private_income(state, symbol):
            state.tell("company income", company=symbol, amount=income)
            pay(state, BANK, symbol, income)


def line_up(state: State) -> tuple[str, ...]:
    """Return the order of an operating round: the privates that are railways, and then the floated companies."""
    railways = (private for private in players_privates(state) if state.title.privates[private].homes)
    return (*railways, *(symbol for symbol in state.market.order if state.companies[symbol].floated))


def begin_operating(state: State) -> None:
    pay_private_income(state)
    state.queue = line_up(state)


def next_in_queue(state: State) -> bool:
    if not state.queue:
        return False
    operator, state.queue = state.queue[0], state.queue[1:]
    seat = state.companies[operator].director if operator in state.companies else state.owners[operator]
    assert isinstance(seat, int)
    state.turn = Turn(state.turn.number + 1, seat, operator)
    return True


def mark_operated(state: State) -> None:
    state.operating.operated = True
