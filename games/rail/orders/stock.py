"""Orders for a player's stock turns: passing, and buying one company's shares."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain

from games.orders import Ending, Obeyed
from games.rail.actions import Buy, Pass
from games.rail.orders import risks
from games.rail.orders.standing import (
    Change,
    Standing,
    doing,
    doing_if_legal,
    in_stock_round,
    lost_company,
    new_phase,
    round_over,
    sale_of,
)
from games.rail.shares import SOURCES, Source
from games.rail.state import Asked, Stage, State
from games.rail.steps.share_trading import share_price
from games.rail.title import Title
from games.text import counted, listed

SLOT = "stock"
"""Shared, so that no order to pass is left behind when an order to buy stops for a reason."""


@dataclass(frozen=True)
class Passing(Standing):
    """An order to pass for the rest of a stock round."""

    kind = "pass"

    round: int
    phase: int
    leaves_auctions: bool
    any_sale: bool = False
    """It stops for any sale, even of a company that the player does not hold."""
    exposed: Sequence[str] = ()
    """The companies that could be dumped on the player when it was given. It does not stop for those."""

    @property
    def slot(self) -> str:
        return SLOT

    def gist(self, title: Title) -> str:
        auctions = ", and in auctions unless you have a bid order" if self.leaves_auctions else ", but not in auctions"
        return f"Pass for the rest of SR {self.round}{auctions if self.phase < title.closure_phase else ''}"

    def caveat(self, title: Title) -> str:
        danger = "anybody sells or" if self.any_sale else "a rival"
        warning = f" Beware: {listed(self.exposed)} can already be dumped on you." if self.exposed else ""
        chance = "buy or exchange" if title.closure_phase else "buy a share"
        return f"It stops if {danger} threatens your shares, or you can newly {chance}.{warning}"

    def review(self, change: Change) -> Ending | None:
        ending = round_over(change.after, self.round) or new_phase(change.after, self.phase)
        sales = (sale_of(change, symbol) for symbol in change.before.companies if self.any_sale)
        return ending or next(filter(None, chain(_alarms(change), sales)), None) or _new_choice(change)

    def obey(self, state: State) -> Obeyed | Ending | None:
        if not in_stock_round(state, self.round):
            return None
        if state.asked == Asked.STOCK:
            return doing_if_legal(state, Pass())
        return (
            doing(state, Pass(), reveals_order=True) if state.asked == Asked.AUCTION and self.leaves_auctions else None
        )


@dataclass(frozen=True)
class Buying(Standing):
    """An order to buy one share of a company each stock turn, until the player holds enough or it floats."""

    kind = "buy"

    round: int
    phase: int
    company: str
    shares: int
    """How many to hold in the end, counting the director's certificate as its shares. With 0, it buys until floated."""
    source: str
    """Empty for the treasury while it has any, and then the pool."""
    then_pass: bool

    @property
    def slot(self) -> str:
        return SLOT

    def gist(self, title: Title) -> str:
        source = f" from the {title.pile(self._sources[0])}" if self.source else ""
        auctions = ", auctions included" if self.phase < title.closure_phase else ""
        then = f", then pass{auctions}" if self.then_pass else ""
        goal = f"you hold {counted(self.shares, 'share')}" if self.shares else "it floats"
        return f"In SR {self.round}, buy {self.company}{source} until {goal}{then}"

    def caveat(self, title: Title) -> str:
        return f"It stops if you cannot buy, or a rival sells {self.company}, takes it over or threatens your shares."

    @property
    def _sources(self) -> list[Source]:
        return [source for source in SOURCES if self.source in ("", source)]

    @property
    def _afterwards(self) -> Passing:
        return Passing(self.round, self.phase, leaves_auctions=True)

    def _filled(self, state: State, seat: int) -> bool:
        if not (company := state.companies.get(self.company)):
            return False
        return company.shares.held[seat] >= self.shares if self.shares else company.floated

    def review(self, change: Change) -> Ending | None:
        if self._filled(change.after, change.seat):
            if self.then_pass:
                return self._afterwards.review(change)
            goal = f"you hold {counted(self.shares, 'share')} of {self.company}"
            done = Ending(goal if self.shares else f"{self.company} has floated", expected=True)
            return None if _open_after_buying(change.after, change.seat) else done
        if round_over(change.after, self.round):
            goal = "you could buy that many" if self.shares else f"{self.company} floated"
            return Ending(f"SR {self.round} ended before {goal}")
        ending = new_phase(change.after, self.phase) or sale_of(change, self.company) or self._setback(change)
        return ending or next(filter(None, _alarms(change, defended=self.company)), None)

    def _setback(self, change: Change) -> Ending | None:
        symbol, before, after = self.company, change.before, change.after
        if symbol not in before.companies:
            return None
        if symbol not in after.companies:
            return Ending(f"{symbol} closed")
        if after.price(symbol) < before.price(symbol):
            return Ending(f"{symbol}'s price fell to {after.title.money(after.price(symbol))}")
        if (director := after.companies[symbol].director) not in (before.companies[symbol].director, change.seat):
            return Ending(f"{{{director}}} became the {after.title.words.director} of {symbol}")
        return None

    def obey(self, state: State) -> Obeyed | Ending | None:
        if in_stock_round(state, self.round) and _open_after_buying(state, state.awaited):
            return doing_if_legal(state, Pass())
        if self._filled(state, state.awaited):
            return self._afterwards.obey(state) if self.then_pass else None
        if not in_stock_round(state, self.round) or state.asked != Asked.STOCK:
            return None
        company = state.companies.get(self.company)
        sources = self._sources
        buy = Buy(self.company, next((one for one in sources if company and company.shares.count(one)), sources[0]))
        return doing_if_legal(state, buy, reveals_order=True)


def _open_after_buying(state: State, seat: int) -> bool:
    """Whether this player has made their turn's purchase, and play waits in case they also want to sell."""
    return bool(state.turn.bought) and state.asked == Asked.STOCK and state.awaited == seat


def _alarms(change: Change, defended: str = "") -> Iterator[Ending | None]:
    """Yield the reasons to stop after a move: harm to the player's shares, and then any new risk of it.

    `defended` is a company that the order is buying, which answers a rival who only draws level.
    """
    seat, office = change.seat, change.after.title.words.director
    for symbol, was in change.before.companies.items():
        now = change.after.companies.get(symbol)
        if was.director == seat:
            yield lost_company(change, symbol) or sale_of(change, symbol)
        elif was.shares.held[seat] and not now:
            yield Ending(f"{symbol} closed")
        elif now and now.director == seat and change.mover != seat:
            yield Ending(f"{change.who} sold {symbol}, which made you its {office}")
        elif was.shares.held[seat] and was.director == change.mover:
            yield sale_of(change, symbol)
    for symbol, rival in change.newly(risks.takeovers):
        held = change.after.companies[symbol].shares.held
        if held[rival] < held[seat]:
            yield Ending(f"{{{rival}}} can now get enough shares in one turn to take over {symbol}")
        elif symbol != defended:
            yield Ending(f"{{{rival}}} is level with you in {symbol}, and one more share would take it over")
    for symbol, director in change.newly(risks.dumps):
        if not change.bought_by_owner(symbol):
            yield Ending(f"{{{director}}} can now sell enough of {symbol} to make you its {office}")


def _prices(state: State, symbol: str) -> list[int]:
    """List the price of a company's shares in each place that has one for sale."""
    company = state.companies.get(symbol)
    return [share_price(state, symbol, source) for source in SOURCES if company and company.shares.count(source)]


def _new_choice(change: Change) -> Ending | None:
    """Return an ending if a rival's move has given the player something new to buy or exchange."""
    after = change.after
    if change.before.stage != Stage.STOCK or change.mover == change.seat:
        return None
    for symbol in after.companies:
        affordable = any(price <= after.cash[change.seat] for price in _prices(after, symbol))
        if affordable and not _prices(change.before, symbol):
            deed = f"put {symbol} back on sale" if symbol in change.before.companies else f"started {symbol}"
            return Ending(f"{change.who} {deed}, and you can afford a share")
    for exchange in change.newly(risks.exchanges):
        return Ending(f"you can now exchange {exchange.private} for a share of {exchange.company}")
    return None
