"""How Legacy's picture differs from other Pandemic games'."""

from collections.abc import Sequence

from games.interface import Names
from games.pandemic.classic.board import CITIES
from games.pandemic.legacy import objectives
from games.pandemic.legacy.board import MONTHS
from games.pandemic.legacy.campaign import game_name
from games.pandemic.legacy.state import State
from games.pandemic.legacy.unlocked import CIVILIANS
from games.text import listed
from renderer.pandemic.classic.panels import BAND, CURES, piles
from renderer.pandemic.legacy import map as world
from renderer.pandemic.legacy import panels, text
from renderer.pandemic.legacy.pieces import PAWN, STORY_PAWNS
from renderer.pandemic.map import Pawn
from renderer.pandemic.panels import RowLayout
from renderer.pandemic.renderer import PandemicRenderer
from renderer.shapes import Colour


class LegacyRenderer(PandemicRenderer[State]):
    """The renderer for Pandemic Legacy."""

    place = "the world"
    cities = CITIES
    map_pieces = world.LegacyPieces
    pawn_colours = PAWN
    heading_side = "l"
    tracks_below = BAND
    base_map = staticmethod(world.base_map)
    tracks = staticmethod(panels.tracks)
    details = staticmethod(text.details)

    def pawn_colour(self, state: State, role: str) -> Colour:
        newcomers = [other for other in state.box.roles if other not in (*PAWN, *CIVILIANS)]
        if role in newcomers:
            return STORY_PAWNS[newcomers.index(role) % len(STORY_PAWNS)]
        return super().pawn_colour(state, role)

    def title(self, state: State, names: Names) -> tuple[str, str]:
        large, small = super().title(state, names)
        if not state.turn:
            return MONTHS[state.month], "Set-up, second try" if state.retry else "Set-up"
        return large, f"{MONTHS[state.month][:3]}: {small}"

    def fill(self, sheet: RowLayout, state: State, names: Names, pawns: Sequence[Pawn]) -> None:
        sheet.indent = CURES
        panels.goals(sheet, state)
        if state.turn:
            panels.hands(sheet, state, names, pawns)
        piles(sheet, state)
        panels.key(sheet, state)

    def progress(self, state: State) -> str:
        met = sum(word in state.met for word in state.unlocked.objectives)
        month, cured = game_name(state.month, state.retry), listed(map(state.box.disease, state.cured))
        return f"{month}: {met} of {objectives.needed(state)} objectives met. Cured: {cured or 'none'}."
