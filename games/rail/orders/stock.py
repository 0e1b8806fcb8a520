"""Orders for a player's stock turns: passing, and buying one company's shares."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain

from games.orders import Ending, Obeyed
from games.rail.actions import Buy, Pass
from games.rail.legal import SOURCES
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
from games.rail.state import Asked, Company, Stage, State
from games.rail.titles.g1858.data import PUBLIC_PHASE, money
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

    @property
    def gist(self) -> str:
        auctions = ", and in auctions unless you have a bid order" if self.leaves_auctions else ", but not in auctions"
        return f"Pass for the rest of SR {self.round}{auctions if self.phase < PUBLIC_PHASE else ''}"

    @property
    def caveat(self) -> str:
        danger = "anybody sells or" if self.any_sale else "a rival"
        warning = f" Beware: {listed(self.exposed)} can already be dumped on you." if self.exposed else ""
        return f"It stops if {danger} threatens your shares, or you can newly buy or exchange.{warning}"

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
    """An order to buy one share of a company each stock turn, until the player holds enough."""

    kind = "buy"

    round: int
    phase: int
    company: str
    shares: int
    """How many to hold in the end, counting the director's certificate as two."""
    source: str
    """Empty for the treasury while it has any, and then the pool."""
    then_pass: bool

    @property
    def slot(self) -> str:
        return SLOT

    @property
    def gist(self) -> str:
        source = f" from the {self.source}" if self.source else ""
        auctions = ", auctions included" if self.phase < PUBLIC_PHASE else ""
        then = f", then pass{auctions}" if self.then_pass else ""
        return f"In SR {self.round}, buy {self.company}{source} until you hold {counted(self.shares, 'share')}{then}"

    @property
    def caveat(self) -> str:
        return f"It stops if you cannot buy, or a rival sells {self.company}, takes it over or threatens your shares."

    @property
    def _afterwards(self) -> Passing:
        return Passing(self.round, self.phase, leaves_auctions=True)

    def _filled(self, state: State, seat: int) -> bool:
        return self.company in state.companies and state.companies[self.company].shares.held[seat] >= self.shares

    def review(self, change: Change) -> Ending | None:
        if self._filled(change.after, change.seat):
            done = Ending(f"you hold {counted(self.shares, 'share')} of {self.company}", expected=True)
            return self._afterwards.review(change) if self.then_pass else done
        if round_over(change.after, self.round):
            return Ending(f"SR {self.round} ended before you could buy that many")
        ending = new_phase(change.after, self.phase) or sale_of(change, self.company) or self._setback(change)
        return ending or next(filter(None, _alarms(change, defended=self.company)), None)

    def _setback(self, change: Change) -> Ending | None:
        symbol, before, after = self.company, change.before, change.after
        if symbol not in before.companies:
            return None
        if symbol not in after.companies:
            return Ending(f"{symbol} closed")
        if after.price(symbol) < before.price(symbol):
            return Ending(f"{symbol}'s price fell to {money(after.price(symbol))}")
        if (director := after.companies[symbol].director) not in (before.companies[symbol].director, change.seat):
            return Ending(f"{{{director}}} became the director of {symbol}")
        return None

    def obey(self, state: State) -> Obeyed | Ending | None:
        if self._filled(state, state.awaited):
            return self._afterwards.obey(state) if self.then_pass else None
        if not in_stock_round(state, self.round) or state.asked != Asked.STOCK:
            return None
        company = state.companies.get(self.company)
        sources = [source for source in SOURCES if self.source in ("", source)]
        buy = Buy(self.company, next((one for one in sources if company and company.shares.count(one)), sources[0]))
        return doing_if_legal(state, buy, reveals_order=True)


def _alarms(change: Change, defended: str = "") -> Iterator[Ending | None]:
    """Yield the reasons to stop after a move: harm to the player's shares, and then any new risk of it.

    `defended` is a company that the order is buying, which answers a rival who only draws level.
    """
    seat = change.seat
    for symbol, was in change.before.companies.items():
        now = change.after.companies.get(symbol)
        if was.director == seat:
            yield lost_company(change, symbol) or sale_of(change, symbol)
        elif was.shares.held[seat] and not now:
            yield Ending(f"{symbol} closed")
        elif now and now.director == seat and change.mover != seat:
            yield Ending(f"{change.who} sold {symbol}, which made you its director")
        elif was.shares.held[seat] and was.director == change.mover:
            yield sale_of(change, symbol)
    for symbol, rival in change.newly(risks.takeovers):
        if symbol != defended:
            yield Ending(f"{{{rival}}} is level with you in {symbol}, and one more share would take it over")
    for symbol, director in change.newly(risks.dumps):
        if not change.bought_by_owner(symbol):
            yield Ending(f"{{{director}}} can now sell enough of {symbol} to make you its director")


def _on_sale(company: Company | None) -> bool:
    return bool(company and (company.shares.treasury or company.shares.pool))


def _new_choice(change: Change) -> Ending | None:
    """Return an ending if a rival's move has given the player something new to buy or exchange."""
    after = change.after
    if change.before.stage != Stage.STOCK or change.mover == change.seat:
        return None
    for symbol, company in after.companies.items():
        was = change.before.companies.get(symbol)
        if _on_sale(company) and not _on_sale(was) and after.price(symbol) <= after.cash[change.seat]:
            deed = f"put {symbol} back on sale" if was else f"started {symbol}"
            return Ending(f"{change.who} {deed}, and you can afford a share")
    for exchange in change.newly(risks.exchanges):
        return Ending(f"you can now exchange {exchange.private} for a share of {exchange.company}")
    return None
