"""A position. Nothing in 1858 is hidden, so it is every player's view too.

The rules change a state in place, and `copy` gives them one to change. Whatever `copy` does not name is immutable.
"""

from copy import copy
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any, NamedTuple

from games.interface import LogEvent
from games.rail.actions import BuyTrain, Exchange
from games.rail.board import PRINTED
from games.rail.companies import PRIVATES
from games.rail.hexes import Hex, Place
from games.rail.market import Market
from games.rail.shares import Shares
from games.rail.tiles import Tile
from games.rail.titles.g1858.data import LIMITS, PHASES, PRICES, Limits, Train


class Stage(StrEnum):
    """The kind of round in progress."""

    STOCK = "stock"
    OPERATING = "operating"
    CLOSURE = "closure"
    OVER = "over"


class Asked(StrEnum):
    """What play is waiting for."""

    STOCK = "stock"
    TRACK = "track"
    STATION = "station"
    RUN = "run"
    DIVIDEND = "dividend"
    TRAINS = "trains"
    SHARES = "shares"
    CLOSE_PRIVATE = "close private"
    # These interrupt one of the steps above.
    AUCTION = "auction"
    CONSENT = "consent"
    HOME_STATION = "home station"
    FREE_STATION = "free station"
    DISCARD = "discard"
    NOTHING = "nothing"


@dataclass
class Company:
    """A public company that has been started."""

    symbol: str
    shares: Shares
    cash: int = 0
    trains: tuple[Train, ...] = ()
    stations: tuple[Place, ...] = ()
    operated: bool = False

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


class StationOffer(NamedTuple):
    """A station placed outside the station step."""

    company: str
    private: str
    """Whose reservation it takes, or "" for a company started for cash."""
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
    sold: tuple[str, ...] = ()
    laid: tuple[Hex, ...] = ()
    laid_metre: bool = False
    earnings: int = 0
    emergency_price: int = 0
    """What each share fetched in an emergency issue that has not bought its train yet."""
    refused_by: tuple[str, ...] = ()
    auction: Auction | None = None
    request: Exchange | BuyTrain | None = None
    offer: StationOffer | None = None
    discarding: tuple[str, ...] = ()


@dataclass
class State:
    """The whole position of a game. Its field names are stored as JSON keys."""

    seed: int
    opening: str
    must_run_best: bool
    cash: list[int]
    bank: int
    bank_broken: bool = False
    phase: int = 2

    owners: dict[str, int | str] = field(default_factory=dict)
    """The seat or company that holds each private."""
    withheld: tuple[str, ...] = ()
    closed: tuple[str, ...] = ()
    privates_gone: bool = False
    """The closure round has begun."""
    spent_reservations: tuple[tuple[str, Hex], ...] = ()
    companies: dict[str, Company] = field(default_factory=dict)
    market: Market = field(default_factory=lambda: Market(PRICES))
    tiles: dict[Hex, Tile] = field(default_factory=dict)
    trains_sold: dict[str, int] = field(default_factory=dict)
    pool_trains: tuple[Train, ...] = ()

    stage: Stage = Stage.STOCK
    cycle: int = 1
    """The number of the latest stock round."""
    operating_round: int = 0
    """1 or 2 since that stock round."""
    priority: int = 0
    next_priority: int = 0
    passes: int = 0
    sold_this_round: tuple[tuple[int, str], ...] = ()
    queue: tuple[str, ...] = ()
    """Who is still to take a turn in this operating or closure round."""
    turn: Turn = field(default_factory=Turn)
    actions: int = 0

    built: tuple[Hex, ...] = ()
    """Where the latest turn that built anything laid tiles or placed stations."""
    built_in_turn: int = 0
    last_runs: dict[str, tuple[RanRoute, ...]] = field(default_factory=dict)
    last_runner: str = ""
    """The company whose run is more recent than anything built."""
    wealth_by_round: tuple[tuple[str, tuple[int, ...]], ...] = ()
    news: list[LogEvent] = field(default_factory=list, compare=False)
    """What has happened since this state was copied. It is not stored."""
    viewer: int | None = field(default=None, compare=False)
    """The seat that it is a view for. It is not stored."""

    def copy(self) -> "State":
        twin = copy(self)
        twin.cash, twin.owners, twin.tiles = self.cash.copy(), self.owners.copy(), self.tiles.copy()
        twin.trains_sold, twin.last_runs = self.trains_sold.copy(), self.last_runs.copy()
        twin.companies = {symbol: copy(company) for symbol, company in self.companies.items()}
        twin.turn, twin.news = copy(self.turn), []
        return twin

    def tell(self, kind: str, **details: Any) -> None:
        """Add an event to `news`, for the log."""
        self.news.append({"kind": kind, **details})

    @property
    def players(self) -> int:
        return len(self.cash)

    @property
    def limits(self) -> Limits:
        return LIMITS[len(self.cash)]

    @property
    def round_name(self) -> str:
        if self.operating_round == 0:
            return f"SR {self.cycle}"
        return f"{'PCR' if self.stage == Stage.CLOSURE else 'OR'} {self.cycle}.{self.operating_round}"

    @property
    def interruption(self) -> Asked | None:
        """The decision that must be made before the turn's own step goes on, if there is one."""
        turn = self.turn
        if turn.request:
            return Asked.CONSENT
        if turn.offer:
            return Asked.FREE_STATION if turn.offer.optional else Asked.HOME_STATION
        if turn.auction:
            return Asked.AUCTION
        if turn.discarding:
            return Asked.DISCARD
        return Asked.NOTHING if self.stage == Stage.OVER else None

    @property
    def asked(self) -> Asked:
        return self.interruption or Asked(self.turn.step)

    @property
    def actor(self) -> str:
        """The company or private that must decide, or "" for a player on their own account."""
        turn = self.turn
        if turn.request:
            return turn.request.company if isinstance(turn.request, Exchange) else turn.request.seller
        if turn.offer:
            return turn.offer.company
        return turn.discarding[0] if turn.discarding else turn.operator

    @property
    def awaited(self) -> int:
        """The seat that must decide."""
        if self.turn.auction:
            return self.turn.auction.rivals[0]
        actor = self.actor
        return self.companies[actor].director if actor in self.companies else self.turn.seat

    @property
    def operating(self) -> Company:
        return self.companies[self.turn.operator]

    def seats_from(self, first: int) -> list[int]:
        return [(first + step) % self.players for step in range(self.players)]

    def tile_at(self, hex: Hex) -> Tile:
        return self.tiles.get(hex) or PRINTED[hex]

    def price(self, company: str) -> int:
        return self.market.price(company)

    def train_limit(self, company: Company) -> int:
        return PHASES[self.phase].train_limits[company.shares.size]

    def privates_of(self, owner: int | str) -> list[str]:
        return [private for private in PRIVATES if self.owners.get(private) == owner]

    def certificates(self, seat: int) -> int:
        shares = sum(company.shares.certificates(seat) for company in self.companies.values())
        return shares + len(self.privates_of(seat))

    def wealth(self, seat: int) -> int:
        shares = sum(self.companies[symbol].shares.held[seat] * price for symbol, price in self.market.markers)
        return self.cash[seat] + shares + sum(PRIVATES[private].face_value for private in self.privates_of(seat))
