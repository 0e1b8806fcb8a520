"""The colours of 1858's pictures."""

from games.rail.tiles import EMPTY
from renderer.compose import palette
from renderer.shapes import Colour

BLACK, WHITE = (0, 0, 0), (255, 255, 255)

COMPANY_COLOURS: dict[str, tuple[Colour, Colour]] = {
    "A": ((55, 81, 220), WHITE),
    "AVT": ((24, 166, 216), WHITE),
    "MZA": ((255, 241, 20), BLACK),
    "N": (BLACK, WHITE),
    "RP": ((229, 31, 46), WHITE),
    "TBF": ((89, 34, 127), WHITE),
    "W": ((16, 149, 56), WHITE),
    "ZPB": ((255, 119, 0), WHITE),
}
"""The fill, and the lettering on it."""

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

PALETTE = palette(
    (
        *(BLACK, WHITE, PAPER, SEA, NIGHT, FAINT, GRID, KEPT, PRIVATE, BORDER, CHANGE, CHOICE),
        *GROUNDS.values(),
        *TERRAIN.values(),
        *ROUTES,
        *(fill for fill, _ in COMPANY_COLOURS.values()),
    ),
    (BLACK, WHITE, GROUNDS[EMPTY], GROUNDS["yellow"], GROUNDS["green"]),
)
