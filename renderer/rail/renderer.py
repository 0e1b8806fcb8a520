"""Chooses the picture for a subject."""

from dataclasses import dataclass
from typing import Protocol

from games.interface import Names, Subject
from games.rail.board import SITES
from games.rail.companies import COMPANIES, PRIVATES
from games.rail.pictures import (
    HOLDINGS,
    MAP,
    MARKET,
    TILES,
    TRAINS,
    WEALTH,
    CityPicker,
    HexPicker,
    RunPreview,
    TileSheet,
)
from games.rail.state import State
from renderer.compose import Scene
from renderer.rail.drawing import Drawing
from renderer.rail.map import Map
from renderer.rail.pickers import NumberedCities, NumberedHexes, ProposedRun
from renderer.rail.subjects import MAIN_SUBJECTS, SUBJECTS
from renderer.rail.tables import holdings, market, trains, wealth
from renderer.rail.tile_box import TileBox
from renderer.rail.tile_sheet import NumberedTiles
from renderer.rail.zooms import CompanyZoom, HexZoom, PrivateZoom


class TableModule(Protocol):
    """What each module in `tables` that draws a whole picture defines."""

    def scene(self, state: State, names: Names) -> Scene: ...

    def alt_text(self, state: State, names: Names) -> str: ...

    def text(self, state: State, names: Names) -> list[str]: ...


TABLES: dict[str, TableModule] = {MARKET: market, HOLDINGS: holdings, TRAINS: trains, WEALTH: wealth}


@dataclass(frozen=True)
class Table(Drawing):
    """A picture that a module in `tables` draws."""

    module: TableModule

    def scene(self) -> Scene:
        return self.module.scene(self.state, self.names)

    def alt_text(self) -> str:
        return self.module.alt_text(self.state, self.names)

    def text(self) -> list[str]:
        return self.module.text(self.state, self.names)


def _drawing(state: State, names: Names, subject: Subject) -> Drawing:
    match subject:
        case HexPicker(hexes):
            return NumberedHexes(state, names, hexes)
        case CityPicker(cities):
            return NumberedCities(state, names, cities)
        case TileSheet(hex, tiles):
            return NumberedTiles(state, names, hex, tiles)
        case RunPreview(routes):
            return ProposedRun(state, names, routes)
        case str() if subject in ("", MAP):
            return Map(state, names)
        case str() if subject == TILES:
            return TileBox(state, names)
        case str() if subject in TABLES:
            return Table(state, names, TABLES[subject])
        case str() if subject in SITES:
            return HexZoom(state, names, subject)
        case str() if subject in COMPANIES:
            return CompanyZoom(state, names, subject)
        case str() if subject in PRIVATES:
            return PrivateZoom(state, names, subject)
    raise ValueError(f"1858 has no picture of {subject!r}")


class Renderer1858:
    """The `Renderer` of 1858."""

    subjects = SUBJECTS
    main_subjects = tuple(MAIN_SUBJECTS)

    def scene(self, view: State, names: Names, subject: Subject = "") -> Scene:
        return _drawing(view, names, subject).scene()

    def alt_text(self, view: State, names: Names, subject: Subject = "") -> str:
        return _drawing(view, names, subject).alt_text()

    def text(self, view: State, names: Names, subject: Subject = "") -> list[str]:
        return _drawing(view, names, subject).text()
