"""The rounds of 1858, the steps of their turns, and the end of the game (rules 7 to 11)."""

from dataclasses import replace

from games.rail import actions as act
from games.rail.actions import BANK
from games.rail.finance import close_private, pay
from games.rail.operating_round import begin_operating, next_in_queue
from games.rail.round_order import begin_round, continue_set, end_game
from games.rail.rounds import Round, Rules, Step, never
from games.rail.state import Stage, State
from games.rail.steps.auctions import AUCTION, BID, on_offer
from games.rail.steps.consent import CONSENT
from games.rail.steps.earnings import DIVIDEND, run_step
from games.rail.steps.issuing import ISSUE_OR_REDEEM
from games.rail.steps.share_trading import (
    BUY,
    CONVERT,
    SELL,
    at_certificate_limit,
    can_buy,
    can_sell,
    convert_objection,
)
from games.rail.steps.track import TRACK
from games.rail.steps.trains import DISCARD
from games.rail.stock_round import stock_round
from games.rail.titles.g1858.closure_round import CLOSURE_ROUND
from games.rail.titles.g1858.companies import COMPANIES, PRIVATES
from games.rail.titles.g1858.data import DIRECTORS_SHARES, PUBLIC_PHASE, START_PRICES
from games.rail.titles.g1858.exchanges import EXCHANGE
from games.rail.titles.g1858.flotation import START_FOR_CASH, START_WITH_PRIVATE
from games.rail.titles.g1858.stations import FREE_STATION, HOME_STATION, STATION
from games.rail.titles.g1858.trains import TRAINS

IDLE_ROUNDS = 15  # five stock rounds, each with its two operating rounds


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
        or any(not convert_objection(state, act.Convert(symbol)) for symbol in state.companies)
        or any(PRIVATES[private].minimum_bid <= cash for private in on_offer(state))
        or (could_start and not at_certificate_limit(state, seat))
    )


def _cash_in_privates(state: State) -> None:
    company = state.operating
    for private in state.privates_of(company.symbol):
        value = PRIVATES[private].face_value
        state.tell("private absorbed", by=company.symbol, seat=company.director, private=private, value=value)
        pay(state, BANK, company.symbol, value)
        close_private(state, private)


def _after_operating(state: State) -> None:
    if state.bank_broken or _at_a_standstill(state):
        end_game(state, "bank" if state.bank_broken else "stalemate")
    elif state.phase >= PUBLIC_PHASE and not state.privates_gone:
        state.privates_gone = True
        begin_round(state, Stage.CLOSURE)
    else:
        continue_set(state)


def _at_a_standstill(state: State) -> bool:
    """Whether no railway is left and nobody can or will begin one, so that the bank would never break."""
    if state.companies or state.owners:
        return False
    earlier_rounds = [wealth for _, wealth in state.wealth_by_round[-IDLE_ROUNDS - 1 : -1]]
    if earlier_rounds.count(tuple(state.cash)) == IDLE_ROUNDS:
        return True
    ways_in = [PRIVATES[private].minimum_bid for private in on_offer(state)]
    if state.phase >= PUBLIC_PHASE:
        ways_in = [DIRECTORS_SHARES * START_PRICES[0]]
    return all(cost > max(state.cash) for cost in ways_in)


def _is_a_companys_turn(state: State) -> bool:
    """Whether the operator is a company that is still open. A private's turn is only the track step."""
    return state.turn.operator in state.companies


STOCK_ACTIONS: Rules = {
    act.Bid: BID,
    act.Buy: BUY,
    act.Sell: SELL,
    act.Convert: CONVERT,
    act.Exchange: EXCHANGE,
    act.StartWithPrivate: START_WITH_PRIVATE,
    act.Par: START_FOR_CASH,
}
COMPANY_STEPS = (
    STATION,
    run_step(waits=lambda state: bool(state.operating.trains)),
    DIVIDEND,
    Step("close privates", waits=never, afterwards=_cash_in_privates),
    TRAINS,
    ISSUE_OR_REDEEM,
)
OPERATING_TURN = (TRACK, *(replace(step, applies=_is_a_companys_turn) for step in COMPANY_STEPS))

ROUNDS: dict[str, Round] = {
    Stage.STOCK: stock_round(STOCK_ACTIONS, _might_act),
    Stage.OPERATING: Round(begin_operating, next_in_queue, OPERATING_TURN, _after_operating),
    Stage.CLOSURE: CLOSURE_ROUND,
}
INTERRUPTIONS = (CONSENT, HOME_STATION, FREE_STATION, AUCTION, DISCARD)
