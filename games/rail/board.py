"""The map and the box of tiles."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from games.rail.hexes import Hex, neighbours
from games.rail.tiles import Tile, read_tile


@dataclass(frozen=True)
class Site:
    """A hex of the map."""

    hex: Hex
    name: str
    province: str
    printed: Tile
    terrain: str
    terrain_cost: int
    open_edges: frozenset[int]
    """Those that a tile may run track to."""
    impassable: tuple[int, ...]
    borders: tuple[int, ...]
    """The edges with a provincial border."""
    brown_label: str

    def label_in(self, colour: str) -> str:
        return self.brown_label if self.brown_label and colour in ("brown", "grey") else self.printed.label


def data(file: str) -> dict[str, Any]:
    """Load one of this package's JSON files."""
    stored: dict[str, Any] = json.loads((Path(__file__).parent / "titles/g1858" / file).read_text(encoding="utf-8"))
    return stored


def _site(hex: Hex, stored: Mapping[str, Any]) -> Site:
    printed = read_tile(hex, stored)
    terrain, cost = stored.get("terrain", ("", 0))
    return Site(
        hex=hex,
        name=stored.get("name") or {"red": "France", "blue": "the port"}.get(printed.colour, ""),
        province=stored.get("province", ""),
        printed=printed,
        terrain=terrain,
        terrain_cost=cost,
        open_edges=frozenset(stored.get("open", ())),
        impassable=tuple(stored.get("impassable", ())),
        borders=tuple(stored.get("borders", ())),
        brown_label=stored.get("brown_label", ""),
    )


SITES = {hex: _site(hex, stored) for hex, stored in data("board.json").items()}
PRINTED = {hex: site.printed for hex, site in SITES.items()}
PLACE_NAMES = {hex: site.name or hex for hex, site in SITES.items()}

_BOX = data("tiles.json")
TILES = {name: read_tile(name, stored) for name, stored in _BOX.items()}
TILE_COUNTS: dict[str, int] = {name: stored["count"] for name, stored in _BOX.items() if "count" in stored}
"""Any other tile is unlimited."""


def hex_name(hex: Hex) -> str:
    """Name a hex, as in "Valladolid (G8)", or just "G4"."""
    return f"{SITES[hex].name} ({hex})" if SITES[hex].name else hex


@cache
def borders_between(one: str, other: str) -> int:
    """The fewest provincial borders to cross from one province to another."""
    within, crossed = {one}, 0
    while other not in within:
        beside = (SITES.get(hex) for site in SITES.values() if site.province in within for hex in neighbours(site.hex))
        within, crossed = within | {site.province for site in beside if site and site.province}, crossed + 1
    return crossed
