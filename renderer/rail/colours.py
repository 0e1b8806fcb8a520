"""The colours of the map and its close-ups."""

from functools import cache

from PIL.ImageColor import getrgb

from games.rail.tiles import EMPTY
from games.rail.title import Title
from renderer.palette import palette
from renderer.shapes import Colour

BLACK, WHITE = (0, 0, 0), (255, 255, 255)

PAPER, SEA, NIGHT = (250, 248, 242), (206, 228, 240), (28, 42, 66)
FAINT, GRID = (92, 88, 80), (140, 134, 118)
GROUNDS: dict[str, Colour] = {
    EMPTY: (238, 232, 212),
    "yellow": (255, 226, 84),
    "green": (122, 198, 104),
    "brown": (208, 150, 98),
    "grey": (190, 194, 198),
    "red": (238, 118, 104),
    "blue": (130, 186, 232),
}
KEPT, PRIVATE = (226, 210, 240), (104, 44, 160)
"""An empty hex that is kept for a private, and the private's marks."""
BORDER = (176, 44, 28)
TERRAIN: dict[str, Colour] = {"mountain": (128, 82, 40), "water": (24, 104, 196)}
CHANGE, CHOICE = (255, 0, 170), (200, 0, 120)
"""Unlike any station or route."""
GAIN, LOSS = (0, 116, 48), BORDER
ROUTES: tuple[Colour, ...] = ((30, 110, 255), (250, 40, 40), (190, 80, 255), (0, 224, 232), (255, 140, 20), GAIN)


def company_colour(title: Title, symbol: str) -> Colour:
    red, green, blue, *_ = getrgb(title.companies[symbol].colour)
    return red, green, blue


def lettering_on(fill: Colour) -> Colour:
    """Return black for a light colour, and white for a dark one."""
    red, green, blue = fill
    return BLACK if 0.299 * red + 0.587 * green + 0.114 * blue > 160 else WHITE


@cache
def map_palette(title: Title) -> tuple[Colour, ...]:
    return palette(
        (
            *(BLACK, WHITE, PAPER, SEA, NIGHT, FAINT, GRID, KEPT, PRIVATE, BORDER, CHANGE, CHOICE),
            *GROUNDS.values(),
            *TERRAIN.values(),
            *ROUTES,
            *(company_colour(title, symbol) for symbol in title.companies),
        ),
        (BLACK, WHITE, GROUNDS[EMPTY], GROUNDS["yellow"], GROUNDS["green"]),
    )
