"""Chooses the picture for a subject."""

from games.interface import Names, Subject
from games.rail.g1858.state import State
from renderer.g1858.colours import BLACK, WHITE
from renderer.g1858.subjects import MAIN_SUBJECTS, SUBJECTS
from renderer.painting import Backdrop, Scene
from renderer.shapes import Text

_BLANK = Backdrop((400, 100), (), WHITE, (BLACK, WHITE))


class Renderer1858:
    subjects = SUBJECTS
    main_subjects = tuple(MAIN_SUBJECTS)

    def scene(self, view: State, names: Names, subject: Subject = "") -> Scene:
        return Scene(_BLANK, 100, [((Text(0, 0, view.round_name, 40, BLACK),), 200, 50)])

    def alt_text(self, view: State, names: Names, subject: Subject = "") -> str:
        return view.round_name

    def text(self, view: State, names: Names, subject: Subject = "") -> list[str]:
        return [view.round_name]
