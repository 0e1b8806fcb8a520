"""The figures of 1830: money by player count, the market, the trains, the privates and the companies."""

from games.rail.abilities import (
    BlocksHexes,
    CannotBeSold,
    ClosesOnTrain,
    ComesWithShare,
    ExchangesForShare,
    LaysTiles,
    When,
)
from games.rail.market import MarketGrid
from games.rail.shares import POOL, TREASURY
from games.rail.specs import CompanySpec, Limits, Private
from games.rail.titles import family1830

LIMITS = {
    2: Limits(1200, 28, 12_000),
    3: Limits(800, 20, 12_000),
    4: Limits(600, 16, 12_000),
    5: Limits(480, 13, 12_000),
    6: Limits(400, 11, 12_000),
}

MARKET = MarketGrid(
    "60y  67   71   76   82   90   100p 112  126  142  160  180  200  225  250  275  300  325  350",
    "53y  60y  66   70   76   82   90p  100  112  126  142  160  180  200  220  240  260  280  300",
    "46y  55y  60y  65   70   76   82p  90   100  111  125  140  155  170  185  200",
    "39o  48y  54y  60y  66   71   76p  82   90   100  110  120  130",
    "32o  41o  48y  55y  62   67   71p  76   82   90   100",
    "25b  34o  42o  50y  58y  65   67p  71   75   80",
    "18b  27b  36o  45o  54y  63   67   69   70",
    "10b  20b  30b  40o  50y  60y  67   68",
    "-    10b  20b  30b  40o  50y  60y",
    "-    -    10b  20b  30b  40o  50y",
    "-    -    -    10b  20b  30b  40o",
)

TRAINS = family1830.trains({2: (6, 80), 3: (5, 180), 4: (4, 300), 5: (3, 450), 6: (2, 630)}, diesel=1100, trade_in=800)

PRIVATES = (
    Private("SV", "Schuylkill Valley", 20, (5,), (BlocksHexes(("G15",)),)),
    Private(
        "CS",
        "Champlain & St. Lawrence",
        40,
        (10,),
        (BlocksHexes(("B20",)), LaysTiles(When.ANY_STEP, ("B20",), ("3", "4", "58"))),
    ),
    Private(
        "DH",
        "Delaware & Hudson",
        70,
        (15,),
        (BlocksHexes(("F16",)), LaysTiles(When.TRACK_STEP, ("F16",), ("57",), with_station=True)),
    ),
    Private("MH", "Mohawk & Hudson", 110, (20,), (BlocksHexes(("D18",)), ExchangesForShare("NYC", (TREASURY, POOL)))),
    Private("CA", "Camden & Amboy", 160, (25,), (BlocksHexes(("H18",)), ComesWithShare("PRR"))),
    Private(
        "BO",
        "Baltimore & Ohio",
        220,
        (30,),
        (BlocksHexes(("I13", "I15")), ClosesOnTrain("B&O"), CannotBeSold(), ComesWithShare("B&O", presidency=True)),
    ),
)

COMPANIES = (
    CompanySpec("PRR", "Pennsylvania Railroad", "#32763f", (0, 40, 100, 100), "H12"),
    CompanySpec("NYC", "New York Central Railroad", "#474548", (0, 40, 100, 100), "E19"),
    CompanySpec("CPR", "Canadian Pacific Railroad", "#d1232a", (0, 40, 100, 100), "A19"),
    CompanySpec("B&O", "Baltimore & Ohio Railroad", "#025aaa", (0, 40, 100), "I15"),
    CompanySpec("C&O", "Chesapeake & Ohio Railroad", "#add8e6", (0, 40, 100), "F6"),
    CompanySpec("ERIE", "Erie Railroad", "#fff500", (0, 40, 100), "E11", home_stop=None),
    CompanySpec("NYNH", "New York, New Haven & Hartford Railroad", "#d88e39", (0, 40), "G19"),
    CompanySpec("B&M", "Boston & Maine Railroad", "#95c054", (0, 40), "E23"),
)
