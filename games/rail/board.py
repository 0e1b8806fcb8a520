"""A title's map and its box of tiles, and which tile can replace which."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any

from games.rail.hexes import EDGES, Grid, Hex, opposite
from games.rail.tiles import BROAD, Tile, added_track, next_colour, read_tile, rotations


@dataclass(frozen=True, eq=False)
class MapHex:
    """A hex of the map."""

    hex: Hex
    name: str
    printed: Tile
    open_edges: frozenset[int]
    """Those that a tile may run track to."""
    impassable: tuple[int, ...]
    province: str
    borders: tuple[int, ...]
    """The edges with a provincial border."""
    brown_label: str
    """The label that brown and grey tiles need here, if it is not the printed one."""
    city_parts: Mapping[int, str]
    """What each of its cities is called, if the directions of their track would not do."""
    port: bool
    """A coastal town that can become a port."""
    file_id: str
    """What an 18xx.games file calls the printed tile."""

    def label_in(self, colour: str) -> str:
        return self.brown_label if self.brown_label and colour in ("brown", "grey") else self.printed.label


@dataclass(frozen=True, eq=False)
class Board:
    """A title's map, before anything is built on it, and the tiles that can be laid there."""

    grid: Grid
    hexes: Mapping[Hex, MapHex]
    tile_set: "TileSet"

    @cached_property
    def printed(self) -> dict[Hex, Tile]:
        return {hex: site.printed for hex, site in self.hexes.items()}

    @cached_property
    def names(self) -> dict[Hex, str]:
        """Each hex's place name, or its coordinate if it has none."""
        return {hex: site.name or hex for hex, site in self.hexes.items()}

    @cached_property
    def beyond(self) -> dict[Hex, tuple[Hex | None, ...]]:
        """The hex across each edge of each hex, or None where the map ends."""
        around = self.grid.neighbours
        return {hex: tuple(other if other in self.hexes else None for other in around(hex)) for hex in self.hexes}

    @cached_property
    def track_bits(self) -> dict[Hex, tuple[int, ...]]:
        """For each hex, a bit for each of its six sides and then one for its middle. Neighbours share a side's bit."""
        bits: dict[Hex, tuple[int, ...]] = {}
        used = 0
        for hex, around in self.beyond.items():
            own = []
            for edge, other in enumerate((*around, None)):
                if edge in EDGES and other in bits:
                    own.append(bits[other][opposite(edge)])
                else:
                    own.append(1 << used)
                    used += 1
            bits[hex] = tuple(own)
        return bits

    @cached_property
    def has_gauges(self) -> bool:
        """Whether track comes in more than one gauge."""
        return any(path.gauge != BROAD for tile in self.printed.values() for path in tile.paths)

    @cached_property
    def _bordering(self) -> dict[str, set[str]]:
        bordering: dict[str, set[str]] = {}
        for hex, site in self.hexes.items():
            beside = {self.hexes[other].province for other in self.beyond[hex] if other}
            bordering.setdefault(site.province, set()).update(beside - {""})
        return bordering

    def borders_between(self, one: str, other: str) -> int:
        """Return the fewest borders to cross from one province to another."""
        within, crossed = {one}, 0
        while other not in within:
            within, crossed = within.union(*(self._bordering[province] for province in within)), crossed + 1
        return crossed

    def hex_name(self, hex: Hex) -> str:
        """Name a hex, as in "Valladolid (G8)", or just "G4"."""
        name = self.hexes[hex].name
        return f"{name} ({hex})" if name else hex


def contents(tile: Tile, label: str) -> str:
    """Say what a tile with this label has on it. One tile can replace another only if this is the same for both."""
    if tile.cities:
        return f"a city marked {label}" if label else "an unmarked city"
    return ("plain track", "one town", "two towns")[tile.towns]


@dataclass(frozen=True, eq=False)
class TileSet:
    """A title's box of tiles."""

    tiles: Mapping[str, Tile]
    """Each tile by its name, unturned."""
    counts: Mapping[str, int]
    """How many there are of each. A tile that is not listed is unlimited."""
    options: Mapping[str, str]
    """The tiles that are in the box only with an optional rule, each with that rule's name."""
    private_only: frozenset[str]
    """The tiles that only a private's power can lay."""
    _upgrades: dict[tuple[Tile, str], list[Tile]] = field(default_factory=dict)
    _fitting: dict[tuple[MapHex, Tile], tuple[Tile, ...]] = field(default_factory=dict)

    def fitting(self, site: MapHex, old: Tile) -> tuple[Tile, ...]:
        """Return every tile that could replace `old` in this hex, in every rotation that would, whoever may lay it."""
        if (site, old) not in self._fitting:
            colour = next_colour(old)
            upgrades = self._upgrades_of(old, colour, site.label_in(colour)) if colour else ()
            self._fitting[site, old] = tuple(tile for tile in upgrades if tile.exits <= site.open_edges)
        return self._fitting[site, old]

    def _upgrades_of(self, old: Tile, colour: str, label: str) -> list[Tile]:
        if (old, label) not in self._upgrades:
            self._upgrades[old, label] = [
                turned
                for tile in self.tiles.values()
                if tile.colour == colour and contents(tile, tile.label) == contents(old, label)
                for turned in rotations(tile)
                if old.exits <= turned.exits and added_track(old, turned) is not None
            ]
        return self._upgrades[old, label]


def _read(file: Path) -> dict[str, Any]:
    stored: dict[str, Any] = json.loads(file.read_text(encoding="utf-8"))
    return stored


def _map_hex(hex: Hex, stored: Mapping[str, Any]) -> MapHex:
    return MapHex(
        hex=hex,
        name=stored.get("name", ""),
        printed=read_tile(hex, stored),
        open_edges=frozenset(stored.get("open", ())),
        impassable=tuple(stored.get("impassable", ())),
        province=stored.get("province", ""),
        borders=tuple(stored.get("borders", ())),
        brown_label=stored.get("brown_label", ""),
        city_parts={int(stop): word for stop, word in stored.get("city_parts", {}).items()},
        port=stored.get("port", False),
        file_id=stored.get("file_id", f"{hex}-0"),
    )


def load_board(folder: Path, grid: Grid) -> Board:
    """Read the `board.json` and `tiles.json` in a title's folder."""
    hexes = {hex: _map_hex(hex, stored) for hex, stored in _read(folder / "board.json").items()}
    return Board(grid, hexes, _tile_set(_read(folder / "tiles.json")))


def _tile_set(box: Mapping[str, Any]) -> TileSet:
    return TileSet(
        tiles={name: read_tile(name, stored) for name, stored in box.items()},
        counts={name: stored["count"] for name, stored in box.items() if "count" in stored},
        options={name: stored["option"] for name, stored in box.items() if "option" in stored},
        private_only=frozenset(name for name, stored in box.items() if stored.get("private_only")),
    )
