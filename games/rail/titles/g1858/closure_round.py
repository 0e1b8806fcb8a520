"""The private closure round (rule 10)."""

from games.rail.actions import BANK, Exchange, Pass
from games.rail.finance import close_private, pay
from games.rail.operating_round import next_in_queue, players_privates
from games.rail.round_order import continue_set
from games.rail.rounds import Round, Step
from games.rail.state import Asked, State
from games.rail.steps.passing import passing
from games.rail.titles.g1858.companies import PRIVATES
from games.rail.titles.g1858.exchanges import EXCHANGE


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


CLOSE_PRIVATE = Step(Asked.CLOSE_PRIVATE, "take a share or cash", {Exchange: EXCHANGE, Pass: passing(take_cash)})
CLOSURE_ROUND = Round(_begin, next_in_queue, (CLOSE_PRIVATE,), continue_set)
