"""The colours of 1858's pictures."""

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
