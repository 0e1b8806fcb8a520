"""What the map's pictures share: a heading above, and lines of large print below.

A phone shows a picture at a quarter of its size, so anything that must be read there is at least 44 high.
"""

from collections.abc import Iterable, Sequence
from functools import cache, lru_cache

from games.interface import Names, placeholder_names
from games.rail.state import RanRoute
from games.rail.title import Title
from renderer.compose import Backdrop, Scene, Window
from renderer.rail import artwork
from renderer.rail.caching import once_per_title
from renderer.rail.colours import BLACK, CHOICE, FAINT, GAIN, LOSS, NIGHT, PAPER, WHITE, map_palette
from renderer.rail.routes import coloured, ends
from renderer.shapes import Box, Colour, Piece, Placed, Text
from renderer.typography import readable, shortened, width, wrapped

WIDTH, HEADING, MARGIN = 1632, 104, 32
PRINT, LINE = 48, 66
ROOM = WIDTH - 2 * MARGIN

HEADING_BAR = Box((0, 0, WIDTH, HEADING), NIGHT)


_palette = once_per_title(map_palette)


@cache
def _backdrop(palette: tuple[Colour, ...], zoom: float) -> Backdrop:
    size = round(WIDTH / zoom), round(HEADING / zoom)
    return Backdrop(size, (), PAPER, palette, (((Box((0, 0, *size), NIGHT),), 0, 0),))


def drawable(names: Names) -> list[str]:
    """Return names in letters that the font has, and short enough to leave room for a sentence."""
    return [shortened(name, 380, PRINT) for name in map(readable, names, placeholder_names(len(names)))]


def words(text: str, size: int = PRINT, colour: Colour = BLACK, bold: bool = False, align: str = "l") -> Piece:
    return (Text(0, 0, text, size, colour, bold, align),)


def heading(headline: str, detail: str) -> list[Placed]:
    size = artwork.fitted(headline, ROOM, 58)
    room = ROOM - width(headline, size, True) - 48
    small = max(38, artwork.fitted(detail, room, PRINT, False))
    return [
        (words(headline, size, WHITE, True), MARGIN, HEADING / 2),
        (words(shortened(detail, room, small), small, WHITE, align="r"), WIDTH - MARGIN, HEADING / 2),
    ]


@lru_cache(maxsize=512)
def badge(number: int, radius: int) -> Piece:
    """Draw a choice's number. It is square, since stations and values are round."""
    size = artwork.fitted(str(number), 1.7 * radius, round(1.7 * radius))
    square = Box((-radius, -radius, radius, radius), CHOICE, radius / 3, WHITE, 3)
    return square, Text(0, 0, str(number), size, WHITE, True)


def price(title: Title, cost: int) -> str:
    return title.money(cost) if cost else "free"


def effect(gain: int) -> tuple[str, Colour]:
    """Return the words and colour for a change in the company's best run."""
    return (f"run {gain:+}", GAIN if gain > 0 else LOSS) if gain else ("run +0", FAINT)


class Caption:
    """The large print under a picture, written from the top down."""

    def __init__(self, top: int = 0) -> None:
        self.pieces: list[Placed] = []
        self._top = self._bottom = top

    def row(self, pieces: Iterable[tuple[Piece, float]], high: int = LINE) -> None:
        self.pieces += ((piece, x, self._bottom + 16 + high / 2) for piece, x in pieces)
        self._bottom += high

    def write(self, sentences: Iterable[str], bold: bool = False) -> None:
        for sentence in sentences:
            for row in wrapped(sentence, ROOM, PRINT):
                self.row([(words(row, bold=bold), MARGIN)])

    def routes(self, title: Title, headline: str, routes: Sequence[RanRoute]) -> None:
        self.write([headline], bold=True)
        for route, colour in coloured(routes):
            self.row(
                [
                    ((Box((0, -22, 120, 22), colour, 22),), MARGIN),
                    (words(route.train, bold=True), MARGIN + 144),
                    (words(title.money(route.revenue), bold=True, align="r"), MARGIN + 380),
                    (words(ends(title, route)), MARGIN + 420),
                ]
            )

    @property
    def bottom(self) -> int:
        return self._bottom + 32 * (self._bottom > self._top)


def shrunk(pieces: Iterable[Placed], zoom: float, down: float = 0) -> list[Placed]:
    """Fit pieces that were laid out on a full page to one that is `zoom` times narrower, and move them `down` it."""
    return [(artwork.enlarged(piece, 1 / zoom), x / zoom, y / zoom + down) for piece, x, y in pieces]


def page(
    title: Title,
    headline: str,
    detail: str,
    height: int,
    pieces: Iterable[Placed],
    windows: Iterable[Window] = (),
    zoom: float = 1,
) -> Scene:
    """Return a page with a heading. All else must already fit a page that is `zoom` times narrower than a full one."""
    top = shrunk(heading(headline, detail), zoom)
    return Scene(_backdrop(_palette(title), zoom), height, [*top, *pieces], tuple(windows))


def map_page(title: Title, headline: str, detail: str, window: Window | None, caption: Caption | None = None) -> Scene:
    """Return a page as wide as its window on the map, with a caption that was laid out from a top of 0."""
    zoom, bottom = (WIDTH / window.size[0], window.corner[1] + window.size[1]) if window else (1, HEADING)
    caption = caption or Caption()
    height, pieces = bottom + round(caption.bottom / zoom), shrunk(caption.pieces, zoom, bottom)
    return page(title, headline, detail, height, pieces, [window] if window else [], zoom)
