"""Everything in 1858 that a player can ask to see by name."""

from games.rail.board import SITES, hex_name
from games.rail.companies import COMPANIES, PRIVATES
from games.rail.notation.words import HEX_NAMES
from games.rail.pictures import HOLDINGS, MAP, MARKET, TILES, TRAINS, WEALTH
from games.vocabulary import Vocabulary

MAIN_SUBJECTS = {
    MAP: ("Map", "board", "track"),
    MARKET: ("Market", "stock market", "stocks", "stock", "prices"),
    HOLDINGS: ("Companies", "players", "shares", "holdings", "privates", "cash"),
    TRAINS: ("Trains", "depot", "phases"),
    TILES: ("Tiles", "tiles left", "box"),
    WEALTH: ("Wealth", "chart", "graph", "scores"),
}
_FIRMS = COMPANIES | {symbol: private.name for symbol, private in PRIVATES.items()}

SUBJECTS = Vocabulary(
    "picture",
    {
        **MAIN_SUBJECTS,
        **HEX_NAMES,
        **{symbol: (name,) for symbol, name in _FIRMS.items()},
    },
    labels={
        **{subject: names[0] for subject, names in MAIN_SUBJECTS.items()},
        **{symbol: f"{name} ({symbol})" for symbol, name in _FIRMS.items()},
        **{hex: hex_name(hex) for hex in SITES},
    },
)
