"""The private and public companies."""

import json
from pathlib import Path

from games.rail.specs import Private

_STORED = json.loads(Path(__file__).with_name("privates.json").read_text(encoding="utf-8"))
PRIVATES = {symbol: Private(symbol, **stored) for symbol, stored in _STORED.items()}
"""In operating order."""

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
