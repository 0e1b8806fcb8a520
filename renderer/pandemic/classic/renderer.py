"""How the picture of the world differs from other Pandemic games'."""

from collections.abc import Sequence

from games.interface import Names
from games.pandemic.classic.board import CITIES
from games.pandemic.classic.cards import ROLES, card_name
from games.pandemic.classic.state import State
from games.text import listed
from renderer.pandemic.classic import backdrop, panels, text
from renderer.pandemic.classic.map import WorldPieces
from renderer.pandemic.classic.pieces import PAWN
from renderer.pandemic.map import Pawn
from renderer.pandemic.panels import RowLayout, card
from renderer.pandemic.renderer import PandemicRenderer


class WorldRenderer(PandemicRenderer[State]):
    """The renderer for Pandemic."""

    place = "the world"
    cities = CITIES
    map_pieces = WorldPieces
    pawn_colours = PAWN
    heading_side = "l"
    tracks_below = panels.BAND
    base_map = staticmethod(backdrop.base_map)
    tracks = staticmethod(panels.tracks)
    details = staticmethod(text.details)

    def fill(self, sheet: RowLayout, state: State, names: Names, pawns: Sequence[Pawn]) -> None:
        sheet.indent = panels.CURES  # wide enough for the Quarantine Specialist in Ho Chi Minh City
        for seat, player in enumerate(state.players):
            stores = state.stored and player.role == "planner"
            stored = [card(f"Stored: {card_name(state.stored)}", None)] if stores else []
            sheet.hand(state, seat, names[seat], player.role and ROLES[player.role].name, pawns[seat], stored)
        panels.piles(sheet, state)

    def progress(self, state: State) -> str:
        eradicated = f" Eradicated: {listed(state.eradicated)}." if state.eradicated else ""
        return f"Cured: {listed(state.cured) or 'none'}.{eradicated}"
