"""Puts a Pandemic game's picture together, with or without the odds."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import Generic

from anyascii import anyascii

from games.interface import Names, Subject, placeholder_names
from games.pandemic.board import City
from games.pandemic.odds.outlook import Outlook
from games.pandemic.position import View
from games.pandemic.state import S
from games.vocabulary import Vocabulary
from renderer.compose import Scene
from renderer.pandemic import close_up, odds, panels, text
from renderer.pandemic.base_map import BaseMap
from renderer.pandemic.close_up import CLOSE_UP
from renderer.pandemic.map import MapPieces, Pawn
from renderer.pandemic.pieces import ABROAD
from renderer.shapes import Colour, Placed
from renderer.typography import readable


def initials(names: Names) -> list[str]:
    """Return one Latin letter for each pawn, or two where names begin alike: "An", "Al", and "A2" for Ana 2."""
    spelt = ["".join(filter(str.isalnum, anyascii(name))).capitalize() or "P" for name in names]
    chosen: dict[int, str] = {}
    for seat in sorted(range(len(names)), key=lambda seat: (not spelt[seat][-1].isdigit(), len(spelt[seat]))):
        first, rest = spelt[seat][0], spelt[seat][1:]
        seconds = [rest[-1]] if rest[-1:].isdigit() else []
        alone = sum(name[0] == first for name in spelt) == 1
        candidates = [first + second for second in ([""] if alone else [*seconds, *rest, "", *"123456789"])]
        chosen[seat] = next(letters for letters in candidates if letters not in chosen.values())
    return [chosen[seat] for seat in range(len(names))]


class PandemicRenderer(ABC, Generic[S]):
    """Draws and describes a Pandemic game. The odds are not in `subjects`, since a table can turn them off."""

    main_subjects: tuple[str, ...] = ("map", CLOSE_UP)

    place: str
    """The words that follow "Map of" in the alt text."""
    cities: Mapping[str, City]
    map_pieces: type[MapPieces[S]]
    pawn_colours: Mapping[str, Colour]
    heading_side: str
    """The top corner that the map leaves free: "l" or "r"."""
    tracks_below = 0
    """The height of the tracks, if they are under the map and not on it."""

    def __init__(self) -> None:
        cities = {city.id: (city.name, *city.aliases) for city in self.cities.values()}
        pictures = {"map": ("Map", "board"), CLOSE_UP: ("Close-up", "closeup", "zoom", "here")}
        self.subjects = Vocabulary("picture", pictures | cities)

    @abstractmethod
    def base_map(self) -> BaseMap: ...

    @abstractmethod
    def tracks(self, view: View[S]) -> list[Placed]: ...

    @abstractmethod
    def fill(self, sheet: panels.RowLayout, state: S, names: Names, pawns: Sequence[Pawn]) -> None:
        """Lay out the hands and piles."""

    @abstractmethod
    def progress(self, state: S) -> str:
        """Describe the progress towards winning, in a sentence or two."""

    @abstractmethod
    def details(self, state: S, names: Names) -> list[str]:
        """Return the text form of the board, after its opening lines."""

    def pawn_colour(self, state: S, role: str) -> Colour:
        return self.pawn_colours.get(role, ABROAD)

    def title(self, state: S, names: Names) -> tuple[str, str]:
        return panels.title(state, names)

    def scene(self, view: View[S], names: Names, subject: Subject = "") -> Scene:
        state, base_map = view.state, self.base_map()
        wide, high = base_map.backdrop.size
        names = list(map(readable, names, placeholder_names(len(names))))
        colours = (self.pawn_colour(state, player.role) for player in state.players)
        pawns = list(map(Pawn, colours, initials(names)))
        if centre := close_up.centre(state, subject):
            on_map = self.map_pieces(base_map, state, pawns, None).placed_within(
                close_up.bounds(base_map, state, centre)
            )
            tracks = [] if self.tracks_below else self.tracks(view)
            return close_up.scene(base_map, state, centre, [*on_map, *tracks], self.title(state, names))
        sheet = panels.RowLayout(state.box, wide, high + self.tracks_below)
        if isinstance(subject, Outlook):
            layer = odds.Layer(state, subject)
            layer.explain(sheet)
            title, badges = layer.title(), layer.badges()
        else:
            self.fill(sheet, state, names, pawns)
            title, badges = self.title(state, names), None
        on_map = self.map_pieces(base_map, state, pawns, badges).placed()
        heading = panels.heading(*title, wide, self.heading_side)
        return Scene(base_map.backdrop, sheet.height, [*on_map, *heading, *self.tracks(view), *sheet.placed])

    def alt_text(self, view: View[S], names: Names, subject: Subject = "") -> str:
        if isinstance(subject, Outlook):
            return f"Map of {self.place} with the odds. {' '.join(odds.Layer(view.state, subject).lines(most=6))}"
        if centre := close_up.centre(view.state, subject):
            return " ".join(close_up.lines(view.state, names, centre))
        return " ".join([f"Map of {self.place}.", *self._opening(view, names), text.at_a_glance(view.state, names)])

    def text(self, view: View[S], names: Names, subject: Subject = "") -> list[str]:
        if isinstance(subject, Outlook):
            return odds.Layer(view.state, subject).lines()
        if centre := close_up.centre(view.state, subject):
            return close_up.lines(view.state, names, centre)
        return [*self._opening(view, names), *self.details(view.state, names)]

    def _opening(self, view: View[S], names: Names) -> list[str]:
        return [text.turn_line(view.state, names), f"{text.counters(view)} {self.progress(view.state)}"]
