"""The bundled font, and making any name fit it."""

import unicodedata
from functools import lru_cache
from itertools import repeat
from pathlib import Path

from anyascii import anyascii
from cachetools import LRUCache, cached
from PIL import Image, ImageDraw, ImageFont

FONTS = Path(__file__).parent / "fonts"
NO_SUCH_LETTER = "\U0010ffff"
LETTER_BYTES = 3_000_000


@lru_cache(maxsize=8)  # each takes 0.7 MB
def font(size: int, bold: bool) -> ImageFont.FreeTypeFont:
    face = FONTS / f"RobotoCondensed-{'Bold' if bold else 'Regular'}.ttf"
    # The basic layout engine is in every build of Pillow, so pictures match on every machine.
    return ImageFont.truetype(face, size, layout_engine=ImageFont.Layout.BASIC)


@lru_cache(maxsize=8192)
def advance(letter: str, size: int, bold: bool) -> int:
    return round(font(size, bold).getlength(letter))


@lru_cache(maxsize=8192)
def width(text: str, size: int, bold: bool = False) -> int:
    return round(sum(map(advance, text, repeat(size * 3), repeat(bold))) / 3)


def draw_letter(letter: str, size: int, bold: bool, spread: int) -> tuple[Image.Image, int, int]:
    """Return a letter's mask, thickened by `spread`, and its corner's offset from the left middle of the letter."""
    face = font(size, bold)
    left, top, right, bottom = map(int, face.getbbox(letter, anchor="lm", stroke_width=spread))
    image = Image.new("L", (right - left, bottom - top))
    ImageDraw.Draw(image).text((-left, -top), letter, 255, face, "lm", stroke_width=spread)
    return image, left, top


# For the letters in artwork, as FreeType is slow to draw them.
letter_mask = cached(LRUCache(LETTER_BYTES, lambda entry: entry[0].width * entry[0].height + 1000))(draw_letter)


@lru_cache(maxsize=4096)
def _in_font(letter: str) -> bool:
    face = font(24, False)
    return letter == " " or bytes(face.getmask(letter)) != bytes(face.getmask(NO_SUCH_LETTER))


def _transliterated(letter: str) -> str:
    latin = anyascii(letter)
    return latin.replace(":", " ").replace("_", " ")  # an emoji comes as ":game_die:"


def readable(name: str, otherwise: str) -> str:
    """Return the name with letters that the font lacks spelt in Latin ones, or `otherwise` if nothing is left."""
    letters = unicodedata.normalize("NFC", name)
    spelt = "".join(letter if _in_font(letter) else _transliterated(letter) for letter in letters)
    return " ".join(spelt.split()) if any(letter.isalnum() for letter in spelt) else otherwise


def wrapped(text: str, room: float, size: int) -> list[str]:
    """Break the text at spaces into lines that fit in `room` pixels."""
    lines: list[str] = []
    for word in text.split(" "):
        if lines and width(f"{lines[-1]} {word}", size) <= room:
            lines[-1] += f" {word}"
        else:
            lines.append(word)
    return lines


def shortened(text: str, room: int, size: int, bold: bool = False) -> str:
    """Cut the text with an ellipsis, if need be, to fit in `room` pixels."""
    if width(text, size, bold) <= room:
        return text
    # Keep the end too, since that is where "Alexandra" and "Alexandra 2" differ.
    head, tail = text[:-2], text[-2:]
    while head and width(f"{head}…{tail}", size, bold) > room:
        head = head[:-1]
    return f"{head}…{tail}"
