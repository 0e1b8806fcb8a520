"""Giving up a private for a share, in a stock round (rule 8.1) or the closure round (rule 10)."""

from collections.abc import Iterator
from itertools import product

from games.rail.actions import BANK, Exchange
from games.rail.finance import close_private, move_shares, pay
from games.rail.map_state import connected_hexes
from games.rail.rounds import Consent, Decider, Rule
from games.rail.shares import POOL, SOURCES, TREASURY
from games.rail.state import Stage, State, StationOffer
from games.rail.steps.share_trading import at_holding_limit, none_left, not_started
from games.rail.steps.stations import places_through
from games.rail.titles.g1858.companies import PRIVATES
from games.text import listed


def exchange_objection(state: State, exchange: Exchange) -> str | None:
    private, symbol = exchange.private, exchange.company
    if state.owners.get(private) != state.turn.seat:
        return f"You do not own {private}."
    if not (homes := PRIVATES[private].homes):
        return f"{private} has no track, and cannot be exchanged."
    round_objection = _in_closure if state.stage == Stage.CLOSURE else _in_stock
    objection = not_started(state, symbol) or round_objection(state, exchange)
    if objection := objection or none_left(state, symbol, exchange.source):
        return objection
    if connected_hexes(state, symbol).isdisjoint(homes):
        return f"{symbol} is not connected to {private}: it reaches no track in {listed(homes, 'or')} (rule 8.1)."
    return None


def _in_stock(state: State, exchange: Exchange) -> str | None:
    if exchange.source == POOL:
        return "In a stock round, a private can be exchanged only for a treasury share (rule 8.1)."
    return at_holding_limit(state, exchange.company, state.turn.seat)


def _in_closure(state: State, exchange: Exchange) -> str | None:
    turn, company = state.turn, state.companies[exchange.company]
    if exchange.private != turn.operator:
        return f"Privates close in order, and it is {turn.operator}'s turn (rule 10)."
    may_refuse = company.shares.treasury and company.director != turn.seat and company.symbol not in turn.refused_by
    if exchange.source == POOL and may_refuse:
        return (
            f"{company.symbol} has a treasury share, so ask for that. If it refuses, take one from the pool (rule 10)."
        )
    return None


def _other_side(state: State, exchange: Exchange) -> Decider | None:
    director = state.decider_for(exchange.company)
    return director if exchange.source == TREASURY and director.seat != state.turn.seat else None


def _announce(state: State, exchange: Exchange) -> None:
    state.tell("exchange offer", seat=state.turn.seat, private=exchange.private, company=exchange.company)


def make_exchange(state: State, exchange: Exchange) -> None:
    turn, private, company = state.turn, exchange.private, state.companies[exchange.company]
    closing, own_share = state.stage == Stage.CLOSURE, exchange.source == TREASURY
    paid = PRIVATES[private].face_value if closing and own_share else 0
    state.tell("exchange", seat=turn.seat, private=private, company=company.symbol, source=exchange.source, paid=paid)
    move_shares(state, company, 1, exchange.source, turn.seat)
    pay(state, BANK, company.symbol, paid)
    if own_share and (places := places_through(state, private, company)):
        turn.offer = StationOffer(company.symbol, private, places, optional=True)
    if closing:
        close_private(state, private)
        turn.step_finished = True
    else:
        state.owners[private] = company.symbol
        turn.acted = True


def _exchanges(state: State) -> Iterator[Exchange]:
    if state.stage == Stage.CLOSURE:
        return (Exchange(state.turn.operator, *deal) for deal in product(state.companies, SOURCES))
    return (Exchange(*deal) for deal in product(state.privates_of(state.turn.seat), state.companies))


EXCHANGE = Rule(make_exchange, exchange_objection, _exchanges, consent=Consent(_other_side, _announce))
