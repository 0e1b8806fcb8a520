"""The figures of 1889: money by player count, the market, the trains, the privates and the companies."""

from games.rail.abilities import (
    BlocksHexes,
    ExchangesForShare,
    LaysTiles,
    StaysOpen,
    TerrainDiscount,
    When,
)
from games.rail.market import MarketGrid
from games.rail.shares import TREASURY
from games.rail.specs import CompanySpec, Limits, Private
from games.rail.titles import family1830

LIMITS = {
    2: Limits(420, 25, 7_000),
    3: Limits(420, 19, 7_000),
    4: Limits(420, 14, 7_000),
    5: Limits(390, 12, 7_000),
    6: Limits(390, 11, 7_000),
}

MARKET = MarketGrid(
    "75   80   90   100p 110  125  140  155  175  200  225  255  285  315  350",
    "70   75   80   90p  100  110  125  140  155  175  200  225  255  285  315",
    "65   70   75   80p  90   100  110  125  140  155  175  200",
    "60   65   70   75p  80   90   100  110  125  140",
    "55   60   65   70p  75   80   90   100",
    "50y  55   60   65p  70   75   80",
    "45y  50y  55   60   65   70",
    "40y  45y  50y  55   60",
    "30o  40y  45y  50y",
    "20o  30o  40y  45y",
    "10o  20o  30o  40y",
)

TRAINS = family1830.trains({2: (6, 80), 3: (5, 180), 4: (4, 300), 5: (3, 450), 6: (2, 630)}, diesel=1100, trade_in=800)

PRIVATES = (
    Private("TR", "Takamatsu E-Railroad", 20, (5,), (BlocksHexes(("K4",)),)),
    Private(
        "MF", "Mitsubishi Ferry", 30, (5,), (LaysTiles(When.BETWEEN_TURNS, ("B11", "G10", "I12", "J9"), ("437",)),)
    ),
    Private(
        "ER",
        "Ehime Railway",
        40,
        (10,),
        (BlocksHexes(("C4",)), LaysTiles(When.ON_SALE, ("C4",), ("12", "13", "14", "15", "205", "206"))),
    ),
    Private("SMR", "Sumitomo Mines Railway", 50, (15,), (TerrainDiscount("mountain", 80),)),
    Private("DR", "Dougo Railway", 60, (15,), (ExchangesForShare("IR", (TREASURY,)),)),
    Private("SIR", "South Iyo Railway", 80, (20,)),
    Private("UTF", "Uno-Takamatsu Ferry", 150, (30, 30, 30, 50), (StaysOpen(),)),
)

COMPANIES = (
    CompanySpec("AR", "Awa Railroad", "#37383a", (0, 40), "K8"),
    CompanySpec("IR", "Iyo Railway", "#f48221", (0, 40), "E2"),
    CompanySpec("SR", "Sanuki Railway", "#76a042", (0, 40), "I2"),
    CompanySpec("KO", "Takamatsu & Kotohira Electric Railway", "#d81e3e", (0, 40), "K4"),
    CompanySpec("TR", "Tosa Electric Railway", "#00a993", (0, 40, 40), "F9"),
    CompanySpec("KU", "Tosa Kuroshio Railway", "#0189d1", (0,), "C10"),
    CompanySpec("UR", "Uwajima Railway", "#6f533e", (0, 40, 40), "B7"),
)

FEWEST_PLAYERS = {"SIR": 3, "UTF": 4}
"""The privates that a smaller game leaves out."""

BEGINNER_PRIVATES = {"TR": (20, 5), "MF": (40, 15), "ER": (40, 15), "SMR": (60, 20), "DR": (60, 20), "SIR": (90, 25)}
"""Each one's face value and income in the beginner game."""
BEGINNER_ORDER = ("DR", "SIR", "ER", "SMR", "TR", "MF")
"""The beginner game uses as many of these as there are players."""
