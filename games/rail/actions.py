"""Everything that a player can do. Typed moves, taps and imported files all come down to these."""

from dataclasses import dataclass
from typing import Literal

from games.rail.hexes import Hex, Place
from games.rail.routes import Route
from games.rail.shares import TREASURY, Source
from games.rail.tiles import Tile
from games.rail.titles.g1858.data import Train

Payout = Literal["full", "half", "withhold"]
PAYOUTS: tuple[Payout, ...] = ("full", "half", "withhold")
BANK = "bank"


@dataclass(frozen=True)
class Pass:
    """Pass a stock turn, drop out of an auction, skip a step or take cash for a closing private."""


@dataclass(frozen=True)
class Answer:
    """Agree to or refuse an exchange, or an offer for a train."""

    agreed: bool


@dataclass(frozen=True)
class Bid:
    """Open an auction for a private, or raise in one."""

    private: str
    price: int


@dataclass(frozen=True)
class Buy:
    """Buy one share."""

    company: str
    source: Source


@dataclass(frozen=True)
class Sell:
    """Sell shares to the pool."""

    company: str
    shares: int


@dataclass(frozen=True)
class Convert:
    """Turn a five-share company into a ten-share one."""

    company: str


@dataclass(frozen=True)
class Exchange:
    """Give up a private for one share."""

    private: str
    company: str
    source: Source = TREASURY


@dataclass(frozen=True)
class StartWithPrivate:
    """Start a company by giving it a private, before phase 5."""

    company: str
    private: str


@dataclass(frozen=True)
class StartForCash:
    """Start a company at a chosen price, from phase 5."""

    company: str
    price: int


@dataclass(frozen=True)
class Lay:
    """Lay or upgrade a tile."""

    hex: Hex
    tile: Tile


@dataclass(frozen=True)
class Station:
    """Place a station."""

    place: Place


@dataclass(frozen=True)
class Run:
    """Run trains, each on its route."""

    routes: tuple[tuple[Train, Route], ...]


@dataclass(frozen=True)
class Pay:
    """Pay out or withhold the earnings."""

    payout: Payout


@dataclass(frozen=True)
class BuyTrain:
    """Buy a train, or offer to."""

    train: Train
    """With the side up that the buyer wants."""
    seller: str
    """The bank, the pool or a company."""
    price: int


@dataclass(frozen=True)
class Scrap:
    """Scrap a wounded train."""

    train: Train


@dataclass(frozen=True)
class Discard:
    """Give up a train that is over the limit."""

    train: Train


@dataclass(frozen=True)
class Issue:
    """Sell treasury shares to the pool. In the train step, it is an emergency issue."""

    shares: int


@dataclass(frozen=True)
class Redeem:
    """Buy the company's own shares back from the pool."""

    shares: int


StockAction = Bid | Buy | Sell | Convert | Exchange | StartWithPrivate | StartForCash
OperatingAction = Lay | Station | Run | Pay | BuyTrain | Scrap | Discard | Issue | Redeem
Action = Pass | Answer | StockAction | OperatingAction
