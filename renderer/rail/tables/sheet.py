"""A tall page, filled from the top. A phone shows it at half size, so no type is smaller than `SMALL`."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from games.interface import Names, placeholder_names
from games.rail.market import Zone
from games.rail.title import Title
from renderer.compose import Backdrop, Scene
from renderer.palette import palette
from renderer.rail.caching import once_per_title
from renderer.rail.colours import company_colour, lettering_on
from renderer.shapes import Box, Colour, Piece, Placed, Text
from renderer.typography import readable, shortened, width, wrapped

WIDTH = 800
LEFT, RIGHT = 16, WIDTH - 16
SMALL, BODY, TITLE = 25, 29, 40
LINE, TAG_ROW, ROW = 32, 40, 46

INK = (32, 32, 32)
FAINT = (92, 88, 80)
RULE = (208, 200, 188)
BAND = (232, 224, 208)
PAPER = (252, 248, 240)
WHITE = (255, 255, 255)
LIT = (255, 232, 148)
ALARM = (184, 28, 28)
ROSE = (252, 216, 208)
GREEN = (24, 112, 60)
MINT = (208, 236, 204)
SEAT_COLOURS = ((0, 100, 176), (208, 88, 0), GREEN, (148, 60, 160), INK, ALARM)
ZONES = {Zone.YELLOW: (252, 244, 96), Zone.ORANGE: (252, 184, 96), Zone.BROWN: (200, 152, 112)}

_COLOURS = (INK, FAINT, RULE, BAND, PAPER, WHITE, LIT, ALARM, ROSE, GREEN, MINT, *SEAT_COLOURS, *ZONES.values())


@once_per_title
def _backdrop(title: Title) -> Backdrop:
    fills = [company_colour(title, symbol) for symbol in title.companies]
    return Backdrop((WIDTH, 1), (), PAPER, palette((*_COLOURS, *fills, *map(lettering_on, fills)), (PAPER, INK, LIT)))


class Tag(NamedTuple):
    """A piece that starts at its origin, so that it can be set in a line with others."""

    piece: Piece
    wide: float


def label(text: str, colour: Colour = FAINT) -> Tag:
    return Tag((Text(0, 0, text, SMALL, colour, align="l"),), width(text, SMALL))


def tag(text: str, fill: Colour = WHITE, ink: Colour = INK, edge: Colour | None = FAINT, detail: str = "") -> Tag:
    wide = 9 + width(text, SMALL, True)
    lettering = [Text(9, 0, text, SMALL, ink, bold=True, align="l")]
    if detail:
        lettering.append(Text(wide + 6, 0, detail, SMALL, ink, align="l"))
        wide += 6 + width(detail, SMALL)
    return Tag((Box((0, -17, wide + 9, 17), fill, 7, edge, 1.5), *lettering), wide + 9)


def marker(title: Title, company: str, wide: int = 68) -> Tag:
    fill = company_colour(title, company)
    ink, size = lettering_on(fill), 27 if width(company, 27, True) < wide - 8 else SMALL
    return Tag((Box((0, -18, wide, 18), fill, 9, INK, 1.5), Text(wide / 2, 0, company, size, ink, bold=True)), wide)


def lettered(names: Names) -> list[str]:
    """Names that the font can draw, each short enough to share a line."""
    return [shortened(name, 330, BODY, True) for name in map(readable, names, placeholder_names(len(names)))]


class Sheet:
    """A page that is being filled, row by row. Whatever is added goes on the current row, whose middle is at `y`."""

    def __init__(self, title: Title, headline: str, aside: str) -> None:
        self._backdrop = _backdrop(title)
        self.pieces: list[Placed] = []
        self.y = self.bottom = 6.0
        self.row(56)
        self.words(headline, LEFT, TITLE, bold=True)
        self.words(aside, RIGHT, BODY, align="r")

    def row(self, high: float = ROW, fill: Colour | None = None) -> None:
        self.y, self.bottom = self.bottom + high / 2, self.bottom + high
        if fill:
            self.put((Box((0, -high / 2, WIDTH, high / 2), fill),), 0)

    def gap(self, high: float = 10) -> None:
        self.bottom += high

    def rule(self) -> None:
        self.pieces.append(((Box((0, -1, RIGHT - LEFT, 0.5), RULE),), LEFT, self.bottom))

    def put(self, piece: Piece, x: float, down: float = 0) -> None:
        self.pieces.append((piece, x, self.y + down))

    def words(
        self, text: str, x: float, size: int = BODY, colour: Colour = INK, bold: bool = False, align: str = "l"
    ) -> None:
        self.put((Text(0, 0, text, size, colour, bold, align),), x)

    def name(self, name: str, x: float, room: int, bold: bool = False) -> None:
        self.words(shortened(name, room, BODY, bold), x, bold=bold)

    def heading(self, title: str, columns: Iterable[tuple[str, float, str]] = ()) -> None:
        """Add a section's heading. Each column is a caption, where it goes, and how it is aligned."""
        self.gap(14)
        self.row(ROW, BAND)
        self.words(title, LEFT, bold=True)
        for caption, x, align in columns:
            self.words(caption, x, SMALL, align=align)

    def tags(self, tags: Sequence[Tag], left: float = LEFT, fill: Colour | None = None) -> None:
        """Add tags along the current row, and on to new rows as they fill."""
        x = left
        for piece, wide in tags:
            if x + wide > RIGHT:
                self.row(TAG_ROW, fill)
                x = left
            self.put(piece, x)
            x += wide + 7

    def note(self, text: str, colour: Colour = FAINT, left: float = LEFT, fill: Colour | None = None) -> None:
        for line in wrapped(text, RIGHT - left, SMALL):
            self.row(LINE, fill)
            self.words(line, left, SMALL, colour)

    def banner(self, lines: Iterable[str]) -> None:
        for text in lines:
            for line in wrapped(text, RIGHT - LEFT, BODY):
                self.row(TAG_ROW, LIT)
                self.words(line, LEFT)

    def scene(self) -> Scene:
        return Scene(self._backdrop, round(self.bottom) + 14, self.pieces)
