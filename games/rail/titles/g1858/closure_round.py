"""The private closure round (rule 10)."""

from games.rail.actions import BANK, Pass
from games.rail.companies import PRIVATES
from games.rail.finance import close_private, pay
from games.rail.operating_round import next_in_queue, players_privates
from games.rail.rounds import Round, Step
from games.rail.state import Asked, State


def _cash_in(state: State, private: str) -> None:
    owner, value = state.owners[private], PRIVATES[private].face_value
    state.tell("private cashed", seat=owner, private=private, value=value)
    pay(state, BANK, owner, value)
    close_private(state, private)


def take_cash(state: State, _: Pass) -> None:
    _cash_in(state, state.turn.operator)
    state.turn.step_finished = True


def _begin(state: State) -> None:
    for symbol, private in PRIVATES.items():
        if symbol in state.owners and not private.homes:
            _cash_in(state, symbol)
        elif symbol not in state.owners and symbol not in state.closed:
            close_private(state, symbol)
    state.queue = tuple(players_privates(state))


CLOSURE_TURN = (Step[State](Asked.CLOSE_PRIVATE),)
CLOSURE_ROUND = Round[State](_begin, next_in_queue, lambda _: CLOSURE_TURN)
