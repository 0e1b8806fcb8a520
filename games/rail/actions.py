"""Everything that a player can do. Typed moves, taps and imported files all come down to these."""

from dataclasses import dataclass
from typing import Literal

from games.rail.hexes import Hex, Place
from games.rail.routes import Route
from games.rail.shares import TREASURY, Source
from games.rail.specs import Train
from games.rail.tiles import Tile

Payout = Literal["full", "half", "withhold"]
PAYOUTS: tuple[Payout, ...] = ("full", "half", "withhold")
BANK = "bank"


@dataclass(frozen=True)
class Pass:
    """Pass a stock turn, drop out of an auction, skip a step or take cash for a closing private."""


@dataclass(frozen=True)
class Answer:
    """Agree to or refuse a deal that another player proposes."""

    agreed: bool


@dataclass(frozen=True)
class CounterOffer:
    """Answer an offer for a train or a private with another price, for the other side to answer in turn."""

    price: int


@dataclass(frozen=True)
class Bid:
    """Bid for a private. In a waterfall, a bid for the cheapest unsold one buys it."""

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
    """Start a company by giving it a private."""

    company: str
    private: str


@dataclass(frozen=True)
class Par:
    """Start a company at a chosen share price."""

    company: str
    price: int


@dataclass(frozen=True)
class BuyPrivate:
    """Buy a private from a player, or offer to. The buyer is the operating company or, in a stock round, the player."""

    private: str
    price: int


@dataclass(frozen=True)
class Lay:
    """Lay or upgrade a tile."""

    hex: Hex
    tile: Tile


@dataclass(frozen=True)
class PrivateLay(Lay):
    """Lay a tile by a private's power."""

    private: str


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
class TradeIn:
    """Buy a new train for less by handing in an old one."""

    given: Train
    train: Train
    price: int


@dataclass(frozen=True)
class Bankrupt:
    """Declare that the director cannot pay for the train that the company must buy."""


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


StockAction = Bid | Buy | Sell | Convert | Exchange | StartWithPrivate | Par
OperatingAction = Lay | Station | Run | Pay | BuyTrain | TradeIn | Bankrupt | Scrap | Discard | Issue | Redeem
Action = Pass | Answer | CounterOffer | BuyPrivate | StockAction | OperatingAction
Deal = Exchange | BuyTrain | BuyPrivate
"""The actions that can need another player's consent."""
