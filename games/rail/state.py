"""A position. Nothing in an 18xx game is hidden, so it is every player's view too.

The rules change a state in place, and `copy` gives them one to change. Whatever `copy` does not name is immutable.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import Any, NamedTuple, TypeVar

from games.interface import LogEvent
from games.rail.actions import Deal
from games.rail.hexes import Hex, Place
from games.rail.market import Market, Shift, Zone
from games.rail.rounds import Decider, Step
from games.rail.routes import Runner
from games.rail.shares import NOBODY, TREASURY, Holder, Shares
from games.rail.specs import FIRST_PHASE, A, Limits, Phase, Train, TrainCard
from games.rail.tiles import Tile
from games.rail.title import Title

WOUNDED_PERCENT = 50

Part = TypeVar("Part")


def _shallow_copy(part: Part) -> Part:
    """Do what `copy.copy` does for a plain object, in a quarter of the time."""
    twin = object.__new__(type(part))
    twin.__dict__ = part.__dict__.copy()
    return twin


class Stage(StrEnum):
    """The kind of round in progress."""

    AUCTION = "auction"
    STOCK = "stock"
    OPERATING = "operating"
    CLOSURE = "closure"
    OVER = "over"


class Asked(StrEnum):
    """What play is waiting for."""

    WATERFALL = "waterfall"
    STOCK = "stock"
    TRACK = "track"
    STATION = "station"
    RUN = "run"
    DIVIDEND = "dividend"
    TRAINS = "trains"
    SHARES = "shares"
    PRIVATES = "privates"
    CLOSE_PRIVATE = "close private"
    # These interrupt one of the steps above.
    AUCTION = "auction"
    CONTEST = "contest"
    PAR = "par"
    PRIVATE_TRACK = "private track"
    CONSENT = "consent"
    HOME_STATION = "home station"
    FREE_STATION = "free station"
    DISCARD = "discard"
    NOTHING = "nothing"


ASKED = {str(asked): asked for asked in Asked}
GAME_OVER = Step(Asked.NOTHING)


@dataclass
class Company:
    """A public company that has been started."""

    symbol: str
    shares: Shares
    cash: int = 0
    trains: tuple[Train, ...] = ()
    stations: tuple[Place, ...] = ()
    operated: bool = False
    par: int = 0
    """With full capitalisation, the price of its unsold shares."""
    floated: bool = True
    earned: int | None = None
    """Its earnings in its latest turn."""
    payout: str = ""
    """What it did with them, if there were any."""

    @property
    def director(self) -> int:
        return self.shares.director


class Auction(NamedTuple):
    """An auction in progress."""

    private: str
    bid: int
    leader: int
    rivals: tuple[int, ...]
    """Those still in, from whoever must bid next."""


class StandingBid(NamedTuple):
    """A bid that waits on a private in the waterfall."""

    private: str
    seat: int
    price: int


class TileOffer(NamedTuple):
    """A private's tile that play is waiting for."""

    private: str
    seat: int
    optional: bool


class Transfer(NamedTuple):
    """Shares that have changed hands."""

    company: str
    shares: int
    source: Holder
    to: Holder
    director: int
    """Afterwards."""


class StationOffer(NamedTuple):
    """A station placed outside the station step."""

    company: str
    private: str
    """The private that gives it, or "" for a company's own first station."""
    places: tuple[Place, ...]
    optional: bool


class RanRoute(NamedTuple):
    """A route that a train ran, kept for showing on the map."""

    train: str
    revenue: int
    hexes: tuple[Hex, ...]
    stops: tuple[Place, ...]


@dataclass
class Turn:
    """The turn in progress, with anything that has interrupted it."""

    number: int = 0
    seat: int = 0
    operator: str = ""
    """The private or company, outside stock rounds."""
    step: str = ""
    step_finished: bool = False
    acted: bool = False
    """The player has bought or sold, or the operating company has done anything."""
    bought: tuple[tuple[str, str], ...] = ()
    """The purchases of a stock turn that has gone on: each symbol with its source, or "par" or "private"."""
    sold: tuple[str, ...] = ()
    laid: tuple[Hex, ...] = ()
    laid_metre: bool = False
    stationed: bool = False
    """A private has given the company its one station for this turn."""
    powers_declined: bool = False
    """A private's tile was declined, which closes the rest of the turn to players' tiles."""
    earnings: int = 0
    emergency_price: int = 0
    """What each share fetched in an emergency issue or sale that has not bought its train yet."""
    refused_by: tuple[str, ...] = ()
    auction: Auction | None = None
    request: Deal | None = None
    countered: bool = False
    """The seller has named the price of `request`, so it is the buyer who must answer."""
    offer: StationOffer | None = None
    discarding: tuple[str, ...] = ()
    tile_offer: TileOffer | None = None
    par_for: Decider | None = None
    """The company whose par price must be set, and the player who must set it."""


@dataclass
class State:
    """The whole position of a game. Its field names are stored as JSON keys."""

    title: Title = field(compare=False)
    """It is not stored, but found again from the players, the options and the seed."""
    seed: int
    opening: str
    must_run_best: bool
    cash: list[int]
    bank: int
    bank_broken: bool = False
    phase: int = FIRST_PHASE
    warns: bool = True
    """Players' panels warn them of what could hurt."""
    options: tuple[tuple[str, str], ...] = ()
    """The options, other than the opening, the runs and the warnings, that were changed from their defaults."""

    owners: dict[str, int | str] = field(default_factory=dict)
    """The seat or company that holds each private."""
    withheld: tuple[str, ...] = ()
    closed: tuple[str, ...] = ()
    privates_gone: bool = False
    """The closure round has begun."""
    spent_reservations: tuple[tuple[str, Hex], ...] = ()
    used_powers: tuple[str, ...] = ()
    """The privates whose one power has been used or lost."""
    bids: tuple[StandingBid, ...] = ()
    discount: int = 0
    """How far the first private's price has fallen in the waterfall."""
    early_shares: tuple[tuple[str, int], ...] = ()
    """Each share of a company that has not been started, with the seat that holds it."""
    companies: dict[str, Company] = field(default_factory=dict)
    market: Market = field(default_factory=Market)
    tiles: dict[Hex, Tile] = field(default_factory=dict)
    trains_sold: dict[str, int] = field(default_factory=dict)
    pool_trains: tuple[Train, ...] = ()

    stage: Stage = Stage.STOCK
    cycle: int = 1
    """The number of the latest stock round, or 0 before the first."""
    operating_round: int = 0
    """Counted from 1 since that stock round."""
    set_length: int = 2
    """How many operating rounds follow that stock round."""
    priority: int = 0
    next_priority: int = 0
    passes: int = 0
    sold_this_round: tuple[tuple[int, str], ...] = ()
    queue: tuple[str, ...] = ()
    """Who is still to take a turn in this operating or closure round."""
    turn: Turn = field(default_factory=Turn)
    actions: int = 0
    bankrupt: int | None = None

    built: tuple[Hex, ...] = ()
    """Where the latest turn that built anything laid tiles or placed stations."""
    built_in_turn: int = 0
    built_when: tuple[tuple[Hex, int], ...] = ()
    """Each hex that some player has not moved since it was built on, with the number of that turn."""
    moved_when: tuple[tuple[int, int], ...] = ()
    """For each seat, the numbers of the last two turns in which it did more than pass."""
    last_runs: dict[str, tuple[RanRoute, ...]] = field(default_factory=dict)
    last_runner: str = ""
    """The company whose run is more recent than anything built."""
    wealth_by_round: tuple[tuple[str, tuple[int, ...]], ...] = ()
    news: list[LogEvent] = field(default_factory=list, compare=False)
    """What has happened since this state was copied. It is not stored."""
    transfers: list[Transfer] = field(default_factory=list, compare=False)
    """The shares that have moved since this state was copied. They are not stored."""
    viewer: int | None = field(default=None, compare=False)
    """The seat that it is a view for. It is not stored."""

    def copy(self) -> "State":
        twin = _shallow_copy(self)
        twin.cash, twin.owners, twin.tiles = self.cash.copy(), self.owners.copy(), self.tiles.copy()
        twin.trains_sold, twin.last_runs = self.trains_sold.copy(), self.last_runs.copy()
        twin.companies = {symbol: _shallow_copy(company) for symbol, company in self.companies.items()}
        twin.turn, twin.news, twin.transfers = _shallow_copy(self.turn), [], []
        return twin

    def tell(self, kind: str, **details: Any) -> None:
        """Add an event to `news`, for the log."""
        self.news.append({"kind": kind, **details})

    @property
    def players(self) -> int:
        return len(self.cash)

    @property
    def limits(self) -> Limits:
        return self.title.limits[len(self.cash)]

    @property
    def this_phase(self) -> Phase:
        return self.title.phases[self.phase]

    @property
    def round_name(self) -> str:
        if self.cycle == 0:
            return "Auction"
        if self.operating_round == 0:
            return f"SR {self.cycle}"
        return f"{'PCR' if self.stage == Stage.CLOSURE else 'OR'} {self.cycle}.{self.operating_round}"

    @property
    def interrupting(self) -> Step | None:
        """The decision that must be made before the turn's own step goes on, if there is one."""
        turn = self.turn
        # Every interruption waits on one of these. Testing them first is quicker than asking each step.
        if (
            turn.request
            or turn.offer
            or turn.auction
            or turn.discarding
            or turn.tile_offer
            or turn.par_for
            or self.bids
        ):
            for step in self.title.interruptions:
                if step.waits(self):
                    return step
        return GAME_OVER if self.stage == Stage.OVER else None

    @property
    def interruption(self) -> Asked | None:
        return ASKED[step.name] if (step := self.interrupting) else None

    @property
    def step(self) -> Step:
        """The step that play is waiting at."""
        return self.interrupting or self.title.steps[self.turn.step]

    @property
    def steps(self) -> list[Step]:
        """The steps of the present turn, in order."""
        return [step for step in self.title.rounds[self.stage].steps if step.applies(self)]

    @property
    def asked(self) -> Asked:
        return ASKED[step.name if (step := self.interrupting) else self.turn.step]

    @property
    def actor(self) -> str:
        """The company or private that must decide, or "" for a player on their own account."""
        return step.decider(self).actor if (step := self.interrupting) else self.turn.operator

    @property
    def awaited(self) -> int:
        """The seat that must decide."""
        return step.decider(self).seat if (step := self.interrupting) else self.turn.seat

    @property
    def operating(self) -> Company:
        return self.companies[self.turn.operator]

    def decider_for(self, company: str) -> Decider:
        return Decider(company, self.companies[company].director)

    def seats_from(self, first: int) -> list[int]:
        return [(first + step) % self.players for step in range(self.players)]

    def tile_at(self, hex: Hex) -> Tile:
        return self.tiles.get(hex) or self.title.board.printed[hex]

    def price(self, company: str) -> int:
        return self.market.cells[company].price

    def price_after(self, company: str, shift: Shift) -> int:
        return self.title.market.shifted(self.market.cells[company], shift).price

    def zone(self, company: str) -> Zone:
        return cell.zone if (cell := self.market.cells.get(company)) else Zone.NONE

    def shares_of(self, company: str) -> Shares:
        """Return where a company's shares are, even if it has not been started."""
        if company in self.companies:
            return self.companies[company].shares
        spec = self.title.companies[company]
        shares = Shares((0,) * self.players, NOBODY, spec.size, certificate=spec.certificate)
        for symbol, seat in self.early_shares:
            if symbol == company:
                shares = shares.moved(1, TREASURY, seat)
        return shares

    def card(self, train: Train) -> TrainCard:
        return self.title.cards[train.name]

    def face_value(self, train: Train) -> int:
        return self.card(train).prices[train.name]

    def is_wounded(self, train: Train) -> bool:
        phase = self.card(train).wounded_in
        return phase is not None and self.phase >= phase

    def runner(self, train: Train) -> Runner:
        runner = self.card(train).runners[train.name]
        return replace(runner, percent=WOUNDED_PERCENT) if self.is_wounded(train) else runner

    def train_limit(self, company: Company) -> int:
        return self.this_phase.train_limits[company.shares.size]

    def privates_of(self, owner: int | str) -> list[str]:
        return [private for private in self.title.privates if self.owners.get(private) == owner]

    def powers(self, kind: type[A]) -> Iterator[tuple[str, int | str, A]]:
        """Yield each ability of one kind among the open privates, after its private and that one's owner."""
        for private, owner in self.owners.items():
            if ability := self.title.privates[private].ability(kind):
                yield private, owner, ability

    def certificates(self, seat: int) -> int:
        """Count a player's certificates that count towards the limit."""
        count = [*self.owners.values(), *[holder for _, holder in self.early_shares]].count(seat)
        for symbol, cell in self.market.places:
            if not cell.zone:
                count += self.companies[symbol].shares.certificates(seat)
        return count

    def wealth(self, seat: int) -> int:
        total = self.cash[seat]
        for symbol, cell in self.market.places:
            total += self.companies[symbol].shares.held[seat] * cell.price
        for private, owner in self.owners.items():
            if owner == seat:
                total += self.title.privates[private].face_value
        return total
