"""1858's private and public companies. Going: shared code reads them from `state.title`."""

from games.rail.board import SITES, data
from games.rail.specs import Private as Private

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
