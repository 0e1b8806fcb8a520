"""How Iberia's picture differs from other Pandemic games'."""

from collections.abc import Sequence

from games.interface import Names
from games.pandemic.iberia.board import CITIES
from games.pandemic.iberia.cards import ROLES
from games.pandemic.iberia.state import State
from games.text import listed
from renderer.pandemic.iberia import backdrop, panels, text
from renderer.pandemic.iberia.map import IberiaPieces
from renderer.pandemic.iberia.pieces import PAWN
from renderer.pandemic.map import Pawn
from renderer.pandemic.panels import RowLayout
from renderer.pandemic.renderer import PandemicRenderer


class IberiaRenderer(PandemicRenderer[State]):
    """The renderer for Pandemic Iberia."""

    place = "Iberia"
    cities = CITIES
    map_pieces = IberiaPieces
    pawn_colours = PAWN
    heading_side = "r"
    base_map = staticmethod(backdrop.base_map)
    tracks = staticmethod(panels.tracks)
    details = staticmethod(text.details)

    def fill(self, sheet: RowLayout, state: State, names: Names, pawns: Sequence[Pawn]) -> None:
        for seat, player in enumerate(state.players):
            # The Royal Academy Scientist's full name leaves no room for a city.
            role = player.role and (player.role.title() if player.city else ROLES[player.role].name)
            sheet.hand(state, seat, names[seat], role, pawns[seat])
        sheet.discards(state)
        if challenges := text.challenges(state):
            sheet.note("Challenges", listed(challenges))

    def progress(self, state: State) -> str:
        return f"Researched: {listed(state.researched) or 'none'}."
