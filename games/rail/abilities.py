"""The powers that a private can have. A title lists them as data, and the steps look for the ones that concern them."""

from dataclasses import dataclass
from enum import StrEnum

from games.rail.hexes import Hex
from games.rail.shares import Source


@dataclass(frozen=True)
class BlocksHexes:
    """Nobody may lay a tile in these hexes while a player owns the private."""

    hexes: tuple[Hex, ...]


class When(StrEnum):
    """Who may lay a private's tile, and at what moment."""

    TRACK_STEP = "track step"
    """The company that owns the private, in its track step."""
    ANY_STEP = "any step"
    """The company that owns it, at any point of its turn."""
    ON_SALE = "on sale"
    """The player who sells it to a company, at once."""
    BETWEEN_TURNS = "between turns"
    """The player who owns it: in a stock round, as any company's turn begins, or in their own track step."""


@dataclass(frozen=True)
class LaysTiles:
    """Once in the game, one of these tiles may be laid in one of these hexes, with no need for a connection."""

    when: When
    hexes: tuple[Hex, ...]
    tiles: tuple[str, ...]
    joined: bool = False
    """Every hex gets a tile, and they must join. An ordinary tile in any of them ends the power."""
    with_station: bool = False
    """The tile replaces the company's own for the turn, and a free station may follow it."""


@dataclass(frozen=True)
class TerrainDiscount:
    """The company that owns the private pays less in hexes that have this terrain and no other."""

    terrain: str
    amount: int


@dataclass(frozen=True)
class ExchangesForShare:
    """The player who owns the private may close it for a free share, in anybody's turn."""

    company: str
    sources: tuple[Source, ...]


@dataclass(frozen=True)
class ComesWithShare:
    """The private's first buyer gets a share, or gets the president's certificate and sets the par price."""

    company: str
    presidency: bool = False


@dataclass(frozen=True)
class ClosesOnTrain:
    """The private closes when this company first buys a train."""

    company: str


@dataclass(frozen=True)
class CannotBeSold:
    """The private stays with its first buyer."""


@dataclass(frozen=True)
class StaysOpen:
    """The private does not close with the others, if a player owns it then."""


Ability = (
    BlocksHexes
    | LaysTiles
    | TerrainDiscount
    | ExchangesForShare
    | ComesWithShare
    | ClosesOnTrain
    | CannotBeSold
    | StaysOpen
)
