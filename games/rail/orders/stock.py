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
UNTIL_IT_FLOATS, ANY_NUMBER = 0, -1
"""In place of the number of shares that an order is to buy."""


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
        return f"In SR {self.round}, buy {self.wanted(title)}{self.then(title)}"

    def wanted(self, title: Title) -> str:
        """Say what it buys, worded to follow "buy"."""
        source = f" from the {title.pile(self._sources[0])}" if self.source else ""
        goals = {UNTIL_IT_FLOATS: "until it floats", ANY_NUMBER: "while you can"}
        goal = goals.get(self.shares) or f"until you hold {counted(self.shares, 'share')}"
        return f"{self.company}{source} {goal}"

    def then(self, title: Title) -> str:
        """Say what it does once it has bought, if anything."""
        auctions = ", auctions included" if self.phase < title.closure_phase else ""
        return f", then pass{auctions}" if self.then_pass else ""

    def caveat(self, title: Title) -> str:
        return f"It stops if you cannot buy, or a rival sells {self.company}, takes it over or threatens your shares."

    @property
    def _sources(self) -> list[Source]:
        return [source for source in SOURCES if self.source in ("", source)]

    @property
    def _afterwards(self) -> Passing:
        return Passing(self.round, self.phase, leaves_auctions=True)

    def filled(self, state: State, seat: int) -> bool:
        if self.shares == ANY_NUMBER or not (company := state.companies.get(self.company)):
            return False
        return company.shares.held[seat] >= self.shares if self.shares else company.floated

    def review(self, change: Change) -> Ending | None:
        if self.filled(change.after, change.seat):
            if self.then_pass:
                return self._afterwards.review(change)
            goal = f"you hold {counted(self.shares, 'share')} of {self.company}"
            done = Ending(goal if self.shares else f"{self.company} has floated", expected=True)
            return None if _open_after_buying(change.after, change.seat) else done
        if round_over(change.after, self.round):
            goal = "you could buy that many" if self.shares else f"{self.company} floated"
            return Ending(f"SR {self.round} ended before {goal}")
        ending = new_phase(change.after, self.phase) or sale_of(change, self.company) or self.setback(change)
        return ending or next(filter(None, _alarms(change, defended=self.company)), None)

    def setback(self, change: Change) -> Ending | None:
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
        if self.filled(state, state.awaited):
            return self._afterwards.obey(state) if self.then_pass else None
        if not in_stock_round(state, self.round) or state.asked != Asked.STOCK:
            return None
        return self.purchase(state)

    def purchase(self, state: State) -> Obeyed | Ending:
        """Return the move that buys the next share, or why it cannot be made."""
        company = state.companies.get(self.company)
        sources = self._sources
        buy = Buy(self.company, next((one for one in sources if company and company.shares.count(one)), sources[0]))
        return doing_if_legal(state, buy, reveals_order=True)


@dataclass(frozen=True)
class BuyingInOrder(Standing):
    """An order to buy, each stock turn, a share of the first company on a list that the player still wants."""

    kind = "buy in order"

    round: int
    phase: int
    companies: Sequence[str]
    shares: Sequence[int]
    """For each company, how many to hold in the end, or `UNTIL_IT_FLOATS`, or `ANY_NUMBER`."""
    sources: Sequence[str]
    has_fallback: Sequence[bool]
    """For each company, whether what follows it is only for when it cannot be bought: "else", and not "then"."""
    then_pass: bool

    @property
    def slot(self) -> str:
        return SLOT

    @property
    def _parts(self) -> list[Buying]:
        wanted = zip(self.companies, self.shares, self.sources, strict=True)
        return [Buying(self.round, self.phase, *part, self.then_pass) for part in wanted]

    @property
    def _afterwards(self) -> Passing:
        return Passing(self.round, self.phase, leaves_auctions=True)

    def gist(self, title: Title) -> str:
        joins = ["", *(", else " if fallback else ", then " for fallback in self.has_fallback[:-1])]
        wanted = "".join(join + part.wanted(title) for join, part in zip(joins, self._parts, strict=True))
        return f"In each turn of SR {self.round}, buy {wanted}{self._parts[0].then(title)}"

    def caveat(self, title: Title) -> str:
        return "It stops if a rival sells one that you still want, takes it over or threatens your shares."

    def _wanted(self, state: State, seat: int) -> list[list[Buying]]:
        """Group each company with its fallbacks, and leave out the groups in which any one has reached its number."""
        groups: list[list[Buying]] = [[]]
        for part, has_fallback in zip(self._parts, self.has_fallback, strict=True):
            groups[-1].append(part)
            groups += [] if has_fallback else [[]]
        return [group for group in groups if group and not any(part.filled(state, seat) for part in group)]

    def _next(self, state: State) -> Obeyed | Ending | None:
        """Return the awaited player's purchase, or why it cannot be made, or None if the buying is over."""
        if not (groups := self._wanted(state, state.awaited)):
            return None
        answers = [part.purchase(state) for part in groups[0]]
        may_give_up = len(groups) == 1 and self.has_fallback[-1] and groups[0][-1] == self._parts[-1]
        return next((one for one in answers if isinstance(one, Obeyed)), None if may_give_up else answers[0])

    def review(self, change: Change) -> Ending | None:
        after, seat = change.after, change.seat
        wanted = list(chain(*self._wanted(after, seat)))
        if not (wanted or self.then_pass or _open_after_buying(after, seat)):
            return Ending("you hold the shares that you wanted", expected=True)
        if ending := round_over(after, self.round) or new_phase(after, self.phase):
            return ending
        setbacks = (sale_of(change, part.company) or part.setback(change) for part in wanted)
        alarms = _alarms(change, defended=wanted[0].company if wanted else "")
        if ending := next(filter(None, chain(setbacks, alarms)), None):
            return ending
        is_passing = self.then_pass and not self._next(risks.in_stock_turn(after, seat))
        return _new_choice(change) if is_passing else None

    def obey(self, state: State) -> Obeyed | Ending | None:
        if not in_stock_round(state, self.round):
            return None
        if _open_after_buying(state, state.awaited):
            return doing_if_legal(state, Pass())
        if answer := self._next(risks.in_stock_turn(state, state.awaited) if state.interruption else state):
            return None if state.interruption else answer
        if self.then_pass:
            return self._afterwards.obey(state)
        return (
            None
            if state.interruption
            else Ending(f"you can buy no more of {listed(dict.fromkeys(self.companies), 'or')}")
        )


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
