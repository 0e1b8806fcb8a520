"""What players call the things in the game."""

from games.rail.actions import BANK
from games.rail.board import SITES, hex_name
from games.rail.companies import COMPANIES, PRIVATES
from games.rail.hexes import COMPASS, DIRECTIONS, Hex
from games.rail.map_state import MADRID_CITIES
from games.rail.shares import POOL, TREASURY
from games.rail.state import Asked
from games.rail.tiles import BROAD, COLOURS, DUAL, METRE
from games.vocabulary import Vocabulary

OTHER_NAMES = {
    "A14": ("Lisbon",),
    "A16": ("port",),
    "B9": ("Oporto",),
    "C2": ("Coruña", "A Coruña", "Corunna"),
    "C4": ("Ourense",),
    "E18": ("Seville",),
    "G18": ("Cordova",),
    "J1": ("port",),
    "J3": ("Donostia",),
    "L7": ("Saragossa",),
    "N7": ("Lleida",),
    "P7": ("Girona",),
}


def _names(hex: Hex) -> tuple[str, ...]:
    name = SITES[hex].name.removeprefix("the ")
    towns = name.split(" & ")
    return tuple(dict.fromkeys(filter(None, (name, " and ".join(towns), *towns, *OTHER_NAMES.get(hex, ())))))


HEX_NAMES = {hex: _names(hex) for hex in SITES}
HEX_WORDS = Vocabulary("hex or place", HEX_NAMES, {hex: hex_name(hex) for hex in SITES})
CITY_WORDS = Vocabulary(
    "city",
    {hex: names for hex, names in HEX_NAMES.items() if SITES[hex].printed.cities},
    {hex: hex_name(hex) for hex in SITES if SITES[hex].printed.cities},
)
MADRID_WORDS = Vocabulary(
    "part of Madrid",
    {
        MADRID_CITIES[0]: ("west", "w", "south-west", "sw"),
        MADRID_CITIES[2]: ("north", "n", "north-west", "nw"),
        MADRID_CITIES[4]: ("east", "e", "south-east", "se", "north-east", "ne", "south", "s"),
    },
)
DIRECTION_WORDS = Vocabulary("direction", {short: (name,) for short, name in zip(COMPASS, DIRECTIONS, strict=True)})

COMPANY_WORDS = Vocabulary(
    "public company",
    {symbol: (symbol, name, f"{name} Railway", name.replace(" and ", " ")) for symbol, name in COMPANIES.items()}
    | {"A": ("A", "Andalucian", "Andalusian", "Andalucian Railway")},
)
PRIVATE_WORDS = Vocabulary(
    "private",
    {
        symbol: (
            symbol,
            symbol.replace("&", ""),
            symbol.replace("&", " and "),
            private.name,
            f"{private.name} Railway",
            private.name.replace(" and ", " "),
        )
        for symbol, private in PRIVATES.items()
    },
)
SOURCE_WORDS = Vocabulary(
    "source of shares", {TREASURY: ("Treasury", "ipo"), POOL: ("Bank pool", "market", "open market", "bank")}
)
BANK_WORDS = Vocabulary("seller", {BANK: ("the bank", "new", "depot"), POOL: ("the pool", "bank pool", "market")})
ACTOR_WORDS = Vocabulary("company", {symbol: (symbol,) for symbol in (*COMPANIES, *PRIVATES)})
STEP_WORDS = Vocabulary(
    "step",
    {
        Asked.TRACK: ("track", "tile", "tiles", "lay"),
        Asked.STATION: ("station", "stations", "token", "tokens"),
        Asked.TRAINS: ("trains", "train", "buy"),
        Asked.SHARES: ("shares", "issue", "redeem"),
    },
)

GAUGE_WORDS = {"broad": BROAD, "metre": METRE, "meter": METRE, "narrow": METRE, "dual": DUAL}
SHAPE_WORDS = {"sharp": 1, "tight": 1, "gentle": 2, "straight": 3}
"""How many edges apart the track's two ends are."""
COLOUR_WORDS = {colour: colour for colour in COLOURS[1:]} | {"gray": "grey"}

_SMALL_WORDS = """
a after all also an and any are as at back be before best but by can do each else even every for from go half has have i
if in into is it last late least less let man max may maybe me min more most my near never next no none nor not nothing
now of off on one only or other our out over par pass pay per so some than that the then this to too two un unless until
up us via we when with without
"""
SMALL_WORDS = frozenset(_SMALL_WORDS.split())
"""Everyday words, which are never taken for the beginning of a name."""
