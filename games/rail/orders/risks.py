"""What rivals could do to a player's companies, and what the player could do, worked out from the rules."""

from games.rail.actions import Convert, Exchange, Sell
from games.rail.legal import SHARE_COUNTS, SOURCES
from games.rail.shares import POOL
from games.rail.state import Stage, State, Turn
from games.rail.steps.share_trading import convert_company, convert_objection, sell_objection
from games.rail.titles.g1858.exchanges import exchange_objection


def _in_stock_turn(state: State, seat: int) -> State:
    """A copy in which that player is beginning a stock turn."""
    state = state.copy()
    state.stage, state.turn = Stage.STOCK, Turn(seat=seat)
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
    state = _in_stock_turn(state, director)
    if not convert_objection(state, Convert(symbol)):  # it costs nothing, and makes room in the pool
        convert_company(state, Convert(symbol))
    shares = state.companies[symbol].shares
    return any(
        not sell_objection(state, Sell(symbol, count)) and shares.moved(count, director, POOL).director == seat
        for count in SHARE_COUNTS
    )


def takeovers(state: State, seat: int) -> list[tuple[str, int]]:
    """Each company of this player's that a rival would take with one more share, if one is on sale, and the rival."""
    return [
        (symbol, rival)
        for symbol, company in state.companies.items()
        for rival in range(state.players)
        if company.director == seat != rival
        and any(
            company.shares.count(source) and company.shares.moved(1, source, rival).director == rival
            for source in SOURCES
        )
    ]


def exchanges(state: State, seat: int) -> list[Exchange]:
    """List the exchanges that this player could make or offer in a stock turn."""
    state = _in_stock_turn(state, seat)
    every = (Exchange(private, symbol) for private in state.privates_of(seat) for symbol in state.companies)
    return [exchange for exchange in every if not exchange_objection(state, exchange)]
