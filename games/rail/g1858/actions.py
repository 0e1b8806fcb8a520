"""Everything that a player can do. Typed moves, taps and imported files all come down to these."""

from dataclasses import dataclass
from typing import Literal

from games.rail.g1858.economy import Train
from games.rail.hexes import Hex, Place
from games.rail.routes import Route
from games.rail.shares import TREASURY, Source
from games.rail.tiles import Tile

Payout = Literal["full", "half", "withhold"]
PAYOUTS: tuple[Payout, ...] = ("full", "half", "withhold")
BANK = "bank"


@dataclass(frozen=True)
class Pass:
    pass


@dataclass(frozen=True)
class Answer:
    agreed: bool


@dataclass(frozen=True)
class Bid:
    private: str
    price: int


@dataclass(frozen=True)
class Buy:
    company: str
    source: Source


@dataclass(frozen=True)
class Sell:
    company: str
    shares: int


@dataclass(frozen=True)
class Convert:
    company: str


@dataclass(frozen=True)
class Exchange:
    private: str
    company: str
    source: Source = TREASURY


@dataclass(frozen=True)
class StartWithPrivate:
    company: str
    private: str


@dataclass(frozen=True)
class StartForCash:
    company: str
    price: int


@dataclass(frozen=True)
class Lay:
    hex: Hex
    tile: Tile


@dataclass(frozen=True)
class Station:
    place: Place


@dataclass(frozen=True)
class Run:
    routes: tuple[tuple[Train, Route], ...]


@dataclass(frozen=True)
class Pay:
    payout: Payout


@dataclass(frozen=True)
class BuyTrain:
    train: Train
    """With the side up that the buyer wants."""
    seller: str
    """The bank, the pool or a company."""
    price: int


@dataclass(frozen=True)
class Scrap:
    train: Train


@dataclass(frozen=True)
class Discard:
    train: Train


@dataclass(frozen=True)
class Issue:
    """In the train step, an emergency issue."""

    shares: int


@dataclass(frozen=True)
class Redeem:
    shares: int


StockAction = Bid | Buy | Sell | Convert | Exchange | StartWithPrivate | StartForCash
OperatingAction = Lay | Station | Run | Pay | BuyTrain | Scrap | Discard | Issue | Redeem
Action = Pass | Answer | StockAction | OperatingAction
