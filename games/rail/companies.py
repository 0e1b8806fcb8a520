"""The private and public companies."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from games.rail.board import SITES, data
from games.rail.hexes import Hex


@dataclass(frozen=True)
class Private:
    """A private railway, as printed on its certificate."""

    symbol: str
    name: str
    from_phase: int
    face_value: int
    minimum_bid: int
    incomes: Sequence[int]
    """What it pays in phase 2, and what it pays later."""
    start_price: int | None
    """The share price of a public company started with it, if one can be."""
    homes: Mapping[Hex, Sequence[int]]
    """Its home hexes, each with the exits that the first tile there must have."""
    cities: Mapping[Hex, int]
    """The stops in which it reserves a space."""

    def income(self, phase: int) -> int:
        return self.incomes[phase > 2]


PRIVATES = {symbol: Private(symbol, **stored) for symbol, stored in data("privates.json").items()}
"""In operating order."""
HOME_OF = {hex: [private for private in PRIVATES.values() if hex in private.homes] for hex in SITES}

COMPANIES = {
    "A": "Andalucian",
    "AVT": "Almanza, Valencia and Tarragona",
    "MZA": "Madrid, Zaragoza and Alicante",
    "N": "Northern",
    "RP": "Royal Portuguese",
    "TBF": "Tarragona, Barcelona and France",
    "W": "Western",
    "ZPB": "Zaragoza, Pamplona and Barcelona",
}
STATIONS = 3
