"""The figures: money by player count, the market, the phases and the trains."""

from dataclasses import dataclass
from typing import NamedTuple

from games.rail.routes import Runner
from games.rail.tiles import BROAD, METRE


def money(amount: int) -> str:
    return f"P{amount}" if amount >= 0 else f"-P{-amount}"


class Limits(NamedTuple):
    """The figures that depend on the number of players."""

    starting_cash: int
    certificates: int
    holding_percent: int = 60
    bank: int = 12_000
    last_rusting: int = 5
    """Which of the phase 7 trains rusts the 6H and 3M."""


LIMITS = {
    2: Limits(500, 21, 70, 8_000, 3),
    3: Limits(500, 21),
    4: Limits(375, 16),
    5: Limits(300, 13),
    6: Limits(250, 11),
}

CLOSED = 0
PRICES = (CLOSED, 50, 60, 65, 70, 80, 90, 100, 110, 120, 135, 150, 165, 180, 200, 220, 245, 270, 300)
START_PRICES = tuple(price for price in PRICES if 70 <= price <= 150)

BID_STEP = 5
SECOND_TILE, SECOND_TILE_WITH_METRE = 20, 10
STATION_PER_BORDER, STATION_AT_LEAST = 40, 20


class Phase(NamedTuple):
    """What a phase allows, and what France pays in it."""

    newest_colour: str
    france: int
    train_limits: dict[int, int]
    """By the number of shares that a company has."""


PHASES = {
    2: Phase("yellow", 30, {5: 3, 10: 4}),
    3: Phase("green", 40, {5: 3, 10: 4}),
    4: Phase("green", 40, {5: 2, 10: 3}),
    5: Phase("brown", 50, {10: 2}),
    6: Phase("brown", 50, {10: 2}),
    7: Phase("grey", 70, {10: 2}),
}
METRE_PHASE = 3
PUBLIC_PHASE = 5
"""The phase in which privates close, and from which companies have ten shares and start for cash."""
LAST_PHASE = 7


@dataclass(frozen=True)
class Card:
    """A train card, named by its broad-gauge side."""

    name: str
    prices: dict[str, int]
    """The price of each side."""
    count: int
    count_for_two: int
    phase: int
    """The phase that the first one sold starts."""
    wounded_in: int | None = None
    rusts_in: int | None = None


CARDS = {
    card.name: card
    for card in (
        Card("2H", {"2H": 100}, 6, 4, 2, wounded_in=4, rusts_in=6),
        Card("4H", {"4H": 200, "2M": 100}, 5, 3, 3, wounded_in=6, rusts_in=7),
        Card("6H", {"6H": 300, "3M": 200}, 4, 3, 4, wounded_in=7),
        Card("5E", {"5E": 500, "4M": 400}, 3, 2, 5),
        Card("6E", {"6E": 650, "5M": 550}, 2, 2, 6),
        Card("7E", {"7E": 800, "6M": 700}, 16, 16, 7),
        Card("5D", {"5D": 1100}, 8, 8, 7),
    )
}
CARD_OF = {side: card for card in CARDS.values() for side in card.prices}
LAST_TO_RUST = "6H"


class Train(NamedTuple):
    """One train card, with one of its sides up."""

    name: str
    """The side that is up."""
    number: int
    """Its number among cards of its kind, in order of sale."""

    @property
    def card(self) -> Card:
        return CARD_OF[self.name]

    @property
    def price(self) -> int:
        return self.card.prices[self.name]

    def is_wounded(self, phase: int) -> bool:
        return self.card.wounded_in is not None and phase >= self.card.wounded_in

    def runner(self, phase: int) -> Runner:
        kind = self.name[-1]
        percent = 50 if self.is_wounded(phase) else 200 if kind == "D" else 100
        return Runner(self.name, METRE if kind == "M" else BROAD, int(self.name[0]), kind == "H", kind in "HM", percent)
