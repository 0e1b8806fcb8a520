"""The private and public companies."""

import json
from pathlib import Path

from games.rail.specs import Private
from games.rail.titles.g1858.board import BOARD

_STORED = json.loads(Path(__file__).with_name("privates.json").read_text(encoding="utf-8"))
PRIVATES = {symbol: Private(symbol, **stored) for symbol, stored in _STORED.items()}
"""In operating order."""
HOME_OF = {hex: [private for private in PRIVATES.values() if hex in private.homes] for hex in BOARD.hexes}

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
