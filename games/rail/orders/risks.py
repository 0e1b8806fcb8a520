"""What rivals could do to a player's companies, and what the player could do, worked out from the rules."""

from games.rail.abilities import ExchangesForShare
from games.rail.actions import Convert, Exchange, Sell
from games.rail.market import Zone
from games.rail.orders.standing import coming_stock_round
from games.rail.rules import objection
from games.rail.shares import POOL, SOURCES
from games.rail.state import Asked, Stage, State, Turn
from games.rail.steps.share_trading import convert_company


def in_stock_turn(state: State, seat: int) -> State:
    """A copy in which that player is beginning a turn of this stock round, or else of the next."""
    state = state.copy()
    state.cycle = coming_stock_round(state)
    state.stage, state.turn, state.bids = Stage.STOCK, Turn(seat=seat, step=Asked.STOCK), ()
    return state


def dumps(state: State, seat: int) -> list[tuple[str, int]]:
    """Each company whose director could, in one stock turn, make this player its director, and who that is."""
    return [
        (symbol, company.director)
        for symbol, company in state.companies.items()
        if company.director != seat and company.shares.held[seat] and _can_dump(state, symbol, seat)
    ]


def _can_dump(state: State, symbol: str, seat: int) -> bool:
    director = state.companies[symbol].director
    state = in_stock_turn(state, director)
    if not objection(state, Convert(symbol)):  # it costs nothing, and makes room in the pool
        convert_company(state, Convert(symbol))
    shares = state.companies[symbol].shares
    return any(
        not objection(state, Sell(symbol, count)) and shares.moved(count, director, POOL).director == seat
        for count in range(1, shares.held[director] + 1)
    )


def takeovers(state: State, seat: int) -> list[tuple[str, int]]:
    """Each company of this player's that a rival with enough cash could take in one stock turn, and the rival."""
    return [
        (symbol, rival)
        for symbol, company in state.companies.items()
        for rival, held in enumerate(company.shares.held)
        if company.director == seat != rival
        and held + _most_in_a_turn(state, symbol, rival) > company.shares.held[seat]
    ]


def _most_in_a_turn(state: State, symbol: str, seat: int) -> int:
    """Count the shares that a player could get in one turn: one, or many in the brown zone, and any for a private."""
    shares = state.companies[symbol].shares
    several = sum(map(shares.count, state.title.shares.several_from)) if state.zone(symbol) == Zone.BROWN else 0
    free = sum(
        owner == seat and power.company == symbol and any(map(shares.count, power.sources))
        for _, owner, power in state.powers(ExchangesForShare)
    )
    return min(max(1, several) + free, sum(map(shares.count, SOURCES)))


def exchanges(state: State, seat: int) -> list[Exchange]:
    """List the exchanges that this player could make or offer only in a stock turn of their own."""
    state = in_stock_turn(state, seat)
    rule = state.step.rules.get(Exchange)
    return [exchange for exchange in rule.candidates(state) if not rule.objection(state, exchange)] if rule else []
