"""Each piece as a small image in a picture's palette, ready to paste.

Pillow does not smooth edges, so everything is drawn at three times its size and scaled down. That is slow, so each
distinct piece is drawn once and kept.
"""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from math import ceil, floor, prod
from operator import attrgetter
from typing import TYPE_CHECKING

from cachetools import LRUCache
from PIL import Image, ImageDraw

from renderer.palette import FAINTEST, Palette, background_at, pasting_mask
from renderer.png import compress, decompress
from renderer.shapes import Clip, Colour, Pen, Piece, Placed, Text

if TYPE_CHECKING:
    from PIL._imaging import ImagingCore

OVERSIZE = 3
LARGE = 160 * 160
"""A piece with this many pixels has no fine detail, so it is drawn at only twice its size."""
ARTWORK_BYTES = 32_000_000
KEY_BYTES, IMAGE_BYTES = 1500, 600
"""Allowances for the shapes that are a sprite's key in its cache, and for an image apart from its pixels."""
PROBES = 3
_SOFT = re.compile(b"[%c-%c]" % (FAINTEST, 255 - FAINTEST))


@dataclass(slots=True)
class Sprite:
    """A drawn piece, with a copy for each background that it has been pasted on."""

    piece: Piece
    bounds: tuple[int, int, int, int]
    """Around the piece's origin."""
    mask: "ImagingCore"
    probes: list[tuple[int, int]]
    """A few pixels of its soft edge, at which to look for the background."""
    drawing: bytes
    """Compressed, since it is needed only for a new background."""
    background: Colour | None
    """What the piece says that it lies on, if it does."""
    copies: dict[tuple[Palette, int], "ImagingCore"] = field(default_factory=dict)

    @property
    def bytes_used(self) -> int:
        images = (1 + len(self.copies)) * (prod(self.mask.size) + IMAGE_BYTES)
        return images + len(self.drawing) + KEY_BYTES

    def blended(self, palette: Palette, background: int) -> Image.Image:
        """Return the piece on a plain background."""
        size, pixels = self.mask.size, decompress(self.drawing)
        image, drawn = Image.new("RGB", size, palette.colours[background]), Image.frombytes("RGBa", size, pixels)
        image.paste(drawn, mask=drawn)
        return palette.indexed(image)


# The key is the piece's hash, which is slow to work out and which the cache would ask for three times.
_artwork: LRUCache[int, Sprite] = LRUCache(ARTWORK_BYTES, attrgetter("bytes_used"))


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


def _sprite(piece: Piece, image: Image.Image, left: int, top: int) -> Sprite:
    """Make a sprite from the inked part of a drawing."""
    inked = image.getbbox() or (0, 0, 1, 1)
    image, left, top = image.crop(inked), left + inked[0], top + inked[1]
    opacities, (wide, high), last = image.getchannel(3).tobytes(), image.size, piece[-1]
    starts = (wide * high * (2 * probe + 1) // (2 * PROBES) for probe in range(PROBES))
    found = [soft.start() for start in starts if (soft := _SOFT.search(opacities, start))] or [0]
    probes = [(left + at % wide, top + at // wide) for at in found]
    background = last.background if isinstance(last, Clip) else last.halo if isinstance(last, Text) else None
    mask, drawing = pasting_mask(opacities, image.size).im, compress(image.tobytes(), 1)
    return Sprite(piece, (left, top, left + wide, top + high), mask, probes, drawing, background)


def _draw_artwork(piece: Piece) -> Sprite:
    (wide, high), left, top = _room_for(piece)
    scale = OVERSIZE if wide * high < LARGE else OVERSIZE - 1
    # Pillow scales down premultiplied colours, but cannot blend a letter's edge into them.
    lettered = any(isinstance(shape, Text) for shape in piece)
    image = Image.new("RGBA" if lettered else "RGBa", (wide * scale, high * scale))
    pen = Pen(ImageDraw.Draw(image), scale, left, top, image.height)
    for shape in piece:
        shape.paint(pen)
    image = (image.convert("RGBa") if lettered else image).reduce(scale)
    last = piece[-1]
    if isinstance(last, Clip):
        beyond = Image.new("1", image.size, 1)
        ImageDraw.Draw(beyond).polygon([(round(x - left - 0.5), round(y - top - 0.5)) for x, y in last.points], 0)
        image.paste(0, mask=beyond)
    return _sprite(piece, image, left, top)


def paste_piece(image: "ImagingCore", piece: Piece, x: int, y: int, palette: Palette) -> None:
    """Paste a piece, drawing it unless it is cached. Call it only under `compose.paint`'s lock."""
    sprite, changed = _artwork.get(key := hash(piece)), False
    if not sprite or sprite.piece != piece:
        sprite, changed = _draw_artwork(piece), True
    (wide, high), (left, top, right, bottom) = image.size, sprite.bounds
    if -right < x < wide - left and -bottom < y < high - top:
        under = palette.index(sprite.background) if sprite.background else background_at(image, sprite.probes, x, y)
        if (copy := sprite.copies.get((palette, under))) is None:
            copy = sprite.copies[palette, under] = sprite.blended(palette, under).im
            changed = True
        image.paste(copy, (x + left, y + top, x + right, y + bottom), sprite.mask)
    if changed:
        _artwork.pop(key, None)
        if sprite.bytes_used <= ARTWORK_BYTES:
            _artwork[key] = sprite
