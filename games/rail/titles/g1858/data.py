"""The figures: money by player count, the market, the phases and the trains."""

from dataclasses import replace

from games.rail.market import MarketGrid
from games.rail.routes import Runner
from games.rail.specs import Limits, Phase, TrainCard
from games.rail.tiles import BROAD, METRE


def money(amount: int) -> str:
    return f"P{amount}" if amount >= 0 else f"-P{-amount}"


LIMITS = {
    2: Limits(500, 21, 8_000, holding_percent=70),
    3: Limits(500, 21, 12_000),
    4: Limits(375, 16, 12_000),
    5: Limits(300, 13, 12_000),
    6: Limits(250, 11, 12_000),
}

MARKET = MarketGrid("0 50 60 65 70p 80p 90p 100p 110p 120p 135p 150p 165 180 200 220 245 270 300")
PRICES = tuple(cell.price for cell in MARKET.cells.values())
START_PRICES = tuple(MARKET.pars)

COLOURS = {
    "A": "#3751dc",
    "AVT": "#18a6d8",
    "MZA": "#fff114",
    "N": "#000000",
    "RP": "#e51f2e",
    "TBF": "#59227f",
    "W": "#109538",
    "ZPB": "#ff7700",
}
DIRECTORS_SHARES = 2
BID_STEP = 5
SECOND_TILE, SECOND_TILE_WITH_METRE = 20, 10
STATION_PER_BORDER, STATION_AT_LEAST = 40, 20

PHASES = {
    2: Phase("2", "yellow", {5: 3, 10: 4}, 2),
    3: Phase("3", "green", {5: 3, 10: 4}, 2),
    4: Phase("4", "green", {5: 2, 10: 3}, 2),
    5: Phase("5", "brown", {10: 2}, 2),
    6: Phase("6", "brown", {10: 2}, 2),
    7: Phase("7", "grey", {10: 2}, 2),
}
METRE_PHASE = 3
PUBLIC_PHASE = 5
"""The phase in which privates close, and from which companies have ten shares and start for cash."""
LAST_PHASE = 7


def _runner(side: str) -> Runner:
    """Read a train's name: H counts hexes, M is metre gauge, E and D skip towns, and D earns double."""
    kind = side[-1]
    gauge, percent = METRE if kind == "M" else BROAD, 200 if kind == "D" else 100
    return Runner(side, gauge, int(side[0]), counts_hexes=kind == "H", towns_pay=kind in "HM", percent=percent)


def _card(prices: dict[str, int], count: int, phase: int) -> TrainCard:
    return TrainCard(next(iter(prices)), prices, {side: _runner(side) for side in prices}, count, phase)


CARDS = {
    card.name: card
    for card in (
        replace(_card({"2H": 100}, 6, 2), wounded_in=4, rusts_in=6),
        replace(_card({"4H": 200, "2M": 100}, 5, 3), wounded_in=6, rusts_in=7),
        replace(_card({"6H": 300, "3M": 200}, 4, 4), wounded_in=7, rusts_on_sale=5),
        _card({"5E": 500, "4M": 400}, 3, 5),
        _card({"6E": 650, "5M": 550}, 2, 6),
        _card({"7E": 800, "6M": 700}, 16, 7),
        replace(_card({"5D": 1100}, 8, 7), on_sale_from=7),
    )
}
CARDS_FOR_TWO = CARDS | {
    "2H": replace(CARDS["2H"], count=4),
    "4H": replace(CARDS["4H"], count=3),
    "6H": replace(CARDS["6H"], count=3, rusts_on_sale=3),
    "5E": replace(CARDS["5E"], count=2),
}
CARD_OF = {side: card for card in CARDS.values() for side in card.prices}
