"""The figures of 18Chesapeake: money by player count, the market, the trains, the privates and the companies."""

from dataclasses import replace

from games.rail.abilities import (
    BlocksHexes,
    CannotBeSold,
    ClosesOnTrain,
    ComesWithShare,
    LaysTiles,
    When,
)
from games.rail.market import MarketGrid
from games.rail.specs import CompanySpec, Limits, Private
from games.rail.titles import family1830

LIMITS = {
    2: Limits(1200, 20, 8_000),
    3: Limits(800, 20, 8_000),
    4: Limits(600, 16, 8_000),
    5: Limits(480, 13, 8_000),
    6: Limits(400, 11, 8_000),
}

MARKET = MarketGrid(
    "80   85   90   100  110  125  140  160  180  200  225  250  275  300  325  350  375",
    "75   80   85   90   100  110  125  140  160  180  200  225  250  275  300  325  350",
    "70   75   80   85   95p  105  115  130  145  160  180  200",
    "65   70   75   80p  85   95   105  115  130  145",
    "60   65   70p  75   80   85   95   105",
    "55y  60   65   70   75   80",
    "50y  55y  60   65",
    "40y  45y  50y",
)

TRAINS = family1830.trains({2: (7, 80), 3: (6, 180), 4: (5, 300), 5: (3, 500), 6: (2, 630)}, diesel=900, trade_in=700)
TRAINS |= {name: replace(TRAINS[name], exported=True) for name in ("2", "3", "4")}

PRIVATES = (
    Private("D&R", "Delaware and Raritan Canal", 20, (5,), (BlocksHexes(("K3",)),)),
    Private(
        "C-P",
        "Columbia - Philadelphia Railroad",
        40,
        (10,),
        (BlocksHexes(("H2", "I3")), LaysTiles(When.TRACK_STEP, ("H2", "I3"), ("8", "9"), joined=True)),
    ),
    Private(
        "B&S",
        "Baltimore and Susquehanna Railroad",
        50,
        (10,),
        (BlocksHexes(("F4", "G5")), LaysTiles(When.TRACK_STEP, ("F4", "G5"), ("8", "9"), joined=True)),
    ),
    Private(
        "C&OC",
        "Chesapeake and Ohio Canal",
        80,
        (15,),
        (BlocksHexes(("D2",)), LaysTiles(When.TRACK_STEP, ("D2",), ("57",), with_station=True)),
    ),
    Private("B&OR", "Baltimore & Ohio Railroad", 100, (0,), (ComesWithShare("B&O"),)),
)

COMPANIES = (
    CompanySpec("PRR", "Pennsylvania Railroad", "#237333", (0, 40, 60, 80), "F2"),
    CompanySpec("PLE", "Pittsburgh and Lake Erie Railroad", "#000000", (0, 40, 60), "A3"),
    CompanySpec("SRR", "Strasburg Rail Road", "#d81e3e", (0, 40), "H4"),
    CompanySpec("B&O", "Baltimore & Ohio Railroad", "#0189d1", (0, 40, 60), "H6"),
    CompanySpec("C&O", "Chesapeake & Ohio Railroad", "#a2dced", (0, 40, 60, 80), "G13"),
    CompanySpec("LV", "Lehigh Valley Railroad", "#fff500", (0, 40), "J2"),
    CompanySpec("C&A", "Camden & Amboy Railroad", "#f48221", (0, 40), "J6"),
    CompanySpec("N&W", "Norfolk & Western Railway", "#7b352a", (0, 40, 60), "C13"),
)


def vanderbilt(company: str) -> Private:
    """Make the last private, which comes with the presidency of the company drawn at set-up."""
    abilities = (ComesWithShare(company, presidency=True), ClosesOnTrain(company), CannotBeSold())
    return Private("CV", "Cornelius Vanderbilt", 200, (30,), abilities)
