"""The bundled font, and making any name fit it."""

import unicodedata
from functools import lru_cache
from pathlib import Path

from anyascii import anyascii
from PIL import ImageFont

FONTS = Path(__file__).parent / "fonts"
NO_SUCH_LETTER = "\U0010ffff"


@lru_cache(maxsize=64)
def font(size: int, bold: bool) -> ImageFont.FreeTypeFont:
    face = FONTS / f"RobotoCondensed-{'Bold' if bold else 'Regular'}.ttf"
    # The basic layout engine is in every build of Pillow, so pictures match on every machine.
    return ImageFont.truetype(face, size, layout_engine=ImageFont.Layout.BASIC)


@lru_cache(maxsize=4096)
def width(text: str, size: int, bold: bool = False) -> int:
    return round(font(size * 3, bold).getlength(text) / 3)


@lru_cache(maxsize=4096)
def _in_font(letter: str) -> bool:
    face = font(24, False)
    return letter == " " or bytes(face.getmask(letter)) != bytes(face.getmask(NO_SUCH_LETTER))


def _spelt(letter: str) -> str:
    latin = anyascii(letter)
    return latin.replace(":", " ").replace("_", " ")  # an emoji comes as ":game_die:"


def readable(name: str, otherwise: str) -> str:
    """The name, with letters that the font lacks spelt in Latin ones."""
    letters = unicodedata.normalize("NFC", name)
    spelt = "".join(letter if _in_font(letter) else _spelt(letter) for letter in letters)
    return " ".join(spelt.split()) if any(letter.isalnum() for letter in spelt) else otherwise


def shortened(text: str, room: int, size: int, bold: bool = False) -> str:
    if width(text, size, bold) <= room:
        return text
    # Keep the end too, since that is where "Alexandra" and "Alexandra 2" differ.
    head, tail = text[:-2], text[-2:]
    while head and width(f"{head}…{tail}", size, bold) > room:
        head = head[:-1]
    return f"{head}…{tail}"
