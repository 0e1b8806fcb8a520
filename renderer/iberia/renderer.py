"""Puts the picture together."""

from anyascii import anyascii

from games.interface import Names, stand_in_names
from games.pandemic.iberia.position import View
from renderer.iberia import panels, text
from renderer.iberia.backdrop import backdrop
from renderer.iberia.map import MapPieces
from renderer.lettering import readable
from renderer.painting import Scene


def initials(names: Names) -> list[str]:
    """A pawn's Latin letter, with the seat's number where two players share it."""
    letters = [next((letter for letter in anyascii(name) if letter.isalnum()), "P").upper() for name in names]
    return [letter if letters.count(letter) == 1 else f"{letter}{seat}" for seat, letter in enumerate(letters, 1)]


class IberiaRenderer:
    def scene(self, view: View, names: Names) -> Scene:
        names = list(map(readable, names, stand_in_names(len(names))))
        letters = initials(names)
        below, height = panels.hands_and_discards(view, names, letters)
        on_map = MapPieces(view.state, letters).placed()
        return Scene(backdrop(), height, [*on_map, *panels.heading(view.state, names), *panels.tracks(view), *below])

    def alt_text(self, view: View, names: Names) -> str:
        return text.alt_text(view, names)

    def text(self, view: View, names: Names) -> list[str]:
        return text.board_text(view, names)
