"""Each piece as a small image, ready to paste.

Pillow does not smooth edges, so everything is drawn at three times its size and scaled down. That is slow, so each
distinct piece is drawn once and kept.
"""

from collections.abc import Iterable
from math import ceil, floor
from operator import attrgetter
from typing import NamedTuple

from cachetools import LRUCache, cached
from PIL import Image, ImageDraw

from renderer.shapes import Colour, Pen, Piece, Placed, Text

OVERSIZE = 3
LARGE = 160 * 160
"""A piece with this many pixels has no fine detail, so it is drawn at only twice its size."""
# Two caches, since names and sums are new in every picture and would push the artwork out.
ARTWORK_BYTES, WORD_BYTES = 30_000_000, 4_000_000
KEY_BYTES = 2000
"""An allowance for the shapes that are a sprite's key in its cache."""


class Sprite(NamedTuple):
    """A drawn piece: an image or one colour, its mask, and its bounds around the piece's origin."""

    ink: Image.Image | Colour
    mask: Image.Image
    left: int
    top: int
    right: int
    bottom: int

    @property
    def bytes_used(self) -> int:
        return len(self.mask.getbands()) * self.mask.width * self.mask.height + KEY_BYTES


def blank_oversize(size: tuple[int, int], paper: Colour) -> Image.Image:
    return Image.new("RGB", (size[0] * OVERSIZE, size[1] * OVERSIZE), paper)


def draw_oversize(image: Image.Image, pieces: Iterable[Placed]) -> None:
    draw = ImageDraw.Draw(image)
    for piece, x, y in pieces:
        pen = Pen(draw, OVERSIZE, -x, -y, image.height)
        for shape in piece:
            shape.paint(pen)


def _room_for(piece: Piece) -> tuple[tuple[int, int], int, int]:
    """Return the size of image that a piece needs, and where that image's corner is."""
    lefts, tops, rights, bottoms = zip(*(shape.bounds for shape in piece), strict=True)
    left, top = floor(min(lefts)) - 1, floor(min(tops)) - 1
    return (ceil(max(rights)) + 1 - left, ceil(max(bottoms)) + 1 - top), left, top


def _trimmed(image: Image.Image, left: int, top: int, colour: Colour | None = None) -> Sprite:
    inked = image.getbbox() or (0, 0, 1, 1)
    image = image.crop(inked)
    return Sprite(colour or image, image, left + inked[0], top + inked[1], left + inked[2], top + inked[3])


@cached(LRUCache(ARTWORK_BYTES, attrgetter("bytes_used")))
def _draw_artwork(piece: Piece) -> Sprite:
    (wide, high), left, top = _room_for(piece)
    scale = OVERSIZE if wide * high < LARGE else OVERSIZE - 1
    # Premultiplied pastes three times as fast, but Pillow cannot blend a letter's edge into it.
    lettered = any(isinstance(shape, Text) for shape in piece)
    image = Image.new("RGBA" if lettered else "RGBa", (wide * scale, high * scale))
    pen = Pen(ImageDraw.Draw(image), scale, left, top, image.height)
    for shape in piece:
        shape.paint(pen)
    return _trimmed((image.convert("RGBa") if lettered else image).reduce(scale), left, top)


@cached(LRUCache(WORD_BYTES, attrgetter("bytes_used")))
def _draw_words(words: Text) -> Sprite:
    """Draw plain text as a mask alone, which is quicker to scale down and a quarter of the size."""
    (wide, high), left, top = _room_for((words,))
    stencil = Image.new("L", (wide * OVERSIZE, high * OVERSIZE))
    words.write(Pen(ImageDraw.Draw(stencil), OVERSIZE, left, top, stencil.height), 255)
    return _trimmed(stencil.reduce(OVERSIZE), left, top, words.colour)


def get_sprite(piece: Piece) -> Sprite:
    """Return a piece's sprite, drawing it unless it is cached. Call it only under `compose.paint`'s lock."""
    first = piece[0]
    if len(piece) == 1 and isinstance(first, Text) and not first.halo:
        return _draw_words(first)
    return _draw_artwork(piece)
