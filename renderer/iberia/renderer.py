"""Puts the picture together."""

from anyascii import anyascii

from games.interface import Names, Subject, stand_in_names
from games.pandemic.iberia.state import State
from games.pandemic.position import View
from games.vocabulary import Vocabulary
from renderer.iberia import panels, text
from renderer.iberia.backdrop import backdrop
from renderer.iberia.map import MapPieces
from renderer.lettering import readable
from renderer.painting import Scene


def initials(names: Names) -> list[str]:
    """One Latin letter for each pawn, or two where names begin alike: "An", "Al", and "A2" for Ana 2."""
    spelt = ["".join(filter(str.isalnum, anyascii(name))).capitalize() or "P" for name in names]
    chosen: dict[int, str] = {}
    for seat in sorted(range(len(names)), key=lambda seat: (not spelt[seat][-1].isdigit(), len(spelt[seat]))):
        first, rest = spelt[seat][0], spelt[seat][1:]
        seconds = [rest[-1]] if rest[-1:].isdigit() else []
        alone = sum(name[0] == first for name in spelt) == 1
        candidates = [first] * alone + [first + second for second in (*seconds, *rest, "", *"123456789")]
        chosen[seat] = next(letters for letters in candidates if letters not in chosen.values())
    return [chosen[seat] for seat in range(len(names))]


class IberiaRenderer:
    """One picture shows everything, whatever the subject."""

    subjects = Vocabulary("picture", {"map": ("Map", "board")})
    main_subjects: tuple[str, ...] = ()

    def scene(self, view: View[State], names: Names, subject: Subject = "") -> Scene:
        names = list(map(readable, names, stand_in_names(len(names))))
        letters = initials(names)
        below, height = panels.hands_and_discards(view, names, letters)
        on_map = MapPieces(view.state, letters).placed()
        return Scene(backdrop(), height, [*on_map, *panels.heading(view.state, names), *panels.tracks(view), *below])

    def alt_text(self, view: View[State], names: Names, subject: Subject = "") -> str:
        return text.alt_text(view, names)

    def text(self, view: View[State], names: Names, subject: Subject = "") -> list[str]:
        return text.board_text(view, names)
