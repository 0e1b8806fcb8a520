"""The turns of a stock round, its end, and the priority deal (rule 8)."""

from games.rail.actions import Convert, Pass
from games.rail.companies import COMPANIES, PRIVATES
from games.rail.rounds import Round, Step
from games.rail.shares import DIRECTORS_SHARES
from games.rail.state import Asked, State, Turn
from games.rail.steps.share_trading import at_certificate_limit, can_buy, can_sell, convert_objection, must_sell
from games.rail.titles.g1858.auctions import on_offer
from games.rail.titles.g1858.data import PUBLIC_PHASE, START_PRICES


def _might_act(state: State) -> bool:
    """Whether to wait for a player. It is 18xx.games' own test, so that its files have the passes that we expect.

    It errs towards waiting. A player with no real choice is then passed for, like anybody else who has none.
    """
    seat, cash = state.turn.seat, state.cash[state.turn.seat]
    unstarted = len(state.companies) < len(COMPANIES)
    shares_to_give = unstarted or any(company.shares.treasury for company in state.companies.values())
    could_start = state.phase >= PUBLIC_PHASE and unstarted and cash >= DIRECTORS_SHARES * START_PRICES[0]
    return (
        (shares_to_give and any(PRIVATES[private].homes for private in state.privates_of(seat)))
        or can_sell(state)
        or can_buy(state)
        or any(not convert_objection(state, Convert(symbol)) for symbol in state.companies)
        or any(PRIVATES[private].minimum_bid <= cash for private in on_offer(state))
        or (could_start and not at_certificate_limit(state, seat))
    )


def pass_objection(state: State, _: Pass) -> str | None:
    return must_sell(state)


def _count_pass(state: State) -> None:
    turn = state.turn
    if turn.acted:
        state.passes, state.next_priority = 0, (turn.seat + 1) % state.players
    else:
        state.passes += 1
        state.tell("pass", seat=turn.seat, forced=not turn.step_finished)


def _begin(state: State) -> None:
    state.passes, state.sold_this_round, state.next_priority = 0, (), state.priority
    state.turn.seat = (state.priority - 1) % state.players


def _next_turn(state: State) -> bool:
    if state.passes == state.players:
        state.priority = state.next_priority
        state.tell("priority", seat=state.priority)
        return False
    state.turn = Turn(state.turn.number + 1, (state.turn.seat + 1) % state.players)
    return True


STOCK_TURN = (Step(Asked.STOCK, waits=_might_act, afterwards=_count_pass),)
STOCK_ROUND = Round[State](_begin, _next_turn, lambda _: STOCK_TURN)
