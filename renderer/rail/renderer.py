"""Chooses the picture for a subject."""

from collections.abc import Callable

from games.interface import Names, Subject
from games.rail.earnings_history import EarningsByRound
from games.rail.pictures import (
    EARNINGS,
    HOLDINGS,
    MAP,
    MARKET,
    PRIVATES,
    REACH,
    TILES,
    TRAINS,
    WEALTH,
    CityPicker,
    HexPicker,
    RunPreview,
    TileSheet,
)
from games.rail.state import State
from games.rail.title import Title
from renderer.compose import Scene
from renderer.rail.drawing import Drawing
from renderer.rail.map import Map
from renderer.rail.pickers import NumberedCities, NumberedHexes, ProposedRun
from renderer.rail.reach_map import ReachMap
from renderer.rail.style import Style
from renderer.rail.subjects import main_subjects, private_subjects, subjects
from renderer.rail.tables.earnings import EarningsSheet
from renderer.rail.tables.holdings import HoldingsSheet
from renderer.rail.tables.market import MarketSheet
from renderer.rail.tables.privates import PrivatesSheet
from renderer.rail.tables.trains import TrainsSheet
from renderer.rail.tables.wealth import WealthSheet
from renderer.rail.tile_box import TileBox
from renderer.rail.tile_sheet import NumberedTiles
from renderer.rail.zooms import CompanyZoom, HexZoom, PrivateZoom

DRAWINGS: dict[str, Callable[[State, Names, Style], Drawing]] = {
    "": Map,
    MAP: Map,
    REACH: ReachMap,
    EARNINGS: EarningsSheet,
    MARKET: MarketSheet,
    HOLDINGS: HoldingsSheet,
    PRIVATES: PrivatesSheet,
    TRAINS: TrainsSheet,
    TILES: TileBox,
    WEALTH: WealthSheet,
}


class RailRenderer:
    """The `Renderer` of one 18xx title, in all its variants."""

    def __init__(self, title: Title, style: Style | None = None) -> None:
        """`title` is the variant that has every private, since any of them can be asked for."""
        self._title, self._style = title, style or Style()
        self._privates = private_subjects(title)
        self.subjects = subjects(title, self._style)
        self.main_subjects = tuple(main_subjects(self._style))

    def _drawing(self, state: State, names: Names, subject: Subject) -> Drawing:
        style, title = self._style, state.title
        match subject:
            case HexPicker(hexes):
                return NumberedHexes(state, names, style, hexes)
            case CityPicker(cities):
                return NumberedCities(state, names, style, cities)
            case TileSheet(hex, tiles):
                return NumberedTiles(state, names, style, hex, tiles)
            case EarningsByRound():
                return EarningsSheet(state, names, style, subject)
            case RunPreview(routes):
                return ProposedRun(state, names, style, routes)
            case str() if subject == PRIVATES and not style.has_privates_sheet:
                return HoldingsSheet(state, names, style)
            case str() if subject in DRAWINGS:
                return DRAWINGS[subject](state, names, style)
            case str() if subject in title.board.hexes:
                return HexZoom(state, names, style, subject)
            case str() if subject in title.companies:
                return CompanyZoom(state, names, style, subject)
            case str() if subject in self._privates:
                symbol = self._privates[subject]
                return PrivateZoom(state, names, style, title.privates.get(symbol) or self._title.privates[symbol])
        raise ValueError(f"{title.name} has no picture of {subject!r}")

    def scene(self, view: State, names: Names, subject: Subject = "") -> Scene:
        return self._drawing(view, names, subject).scene()

    def alt_text(self, view: State, names: Names, subject: Subject = "") -> str:
        return self._drawing(view, names, subject).alt_text()

    def text(self, view: State, names: Names, subject: Subject = "") -> list[str]:
        return self._drawing(view, names, subject).text()
