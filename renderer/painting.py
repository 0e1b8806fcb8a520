"""Turning a scene into a PNG.

Pillow does not smooth edges, so everything is drawn at three times its size and scaled down. That is slow, so
the backdrop and each piece are drawn once and kept, and a picture is pasted together from them.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from io import BytesIO
from math import ceil, floor
from threading import Lock

from PIL import Image, ImageDraw

from renderer.shapes import Colour, Pen, Piece

OVERSIZE = 3
Placed = tuple[Piece, float, float]

_painting = Lock()  # FreeType faces are not to be shared between threads


@dataclass(frozen=True, eq=False)
class Backdrop:
    """What is the same in every picture of a game."""

    size: tuple[int, int]
    shapes: Piece
    paper: Colour
    palette: tuple[Colour, ...]


@dataclass(frozen=True)
class Scene:
    backdrop: Backdrop
    height: int
    """At least the backdrop's. The rest is blank paper."""
    pieces: list[Placed]


def paint(scene: Scene) -> bytes:
    with _painting:
        backdrop = scene.backdrop
        image = Image.new("RGB", (backdrop.size[0], scene.height), backdrop.paper)
        image.paste(_painted_backdrop(backdrop))
        for piece, x, y in scene.pieces:
            sprite, left, top = _sprite(piece)
            image.paste(sprite, (round(x) + left, round(y) + top), sprite)
        image = image.quantize(palette=_palette(backdrop), dither=Image.Dither.NONE)
    png = BytesIO()
    image.save(png, "PNG", compress_level=1)
    return png.getvalue()


def draw_oversize(image: Image.Image, pieces: Iterable[Placed]) -> None:
    draw = ImageDraw.Draw(image)
    for piece, x, y in pieces:
        pen = Pen(draw, OVERSIZE, -x, -y)
        for shape in piece:
            shape.paint(pen)


def blank_oversize(size: tuple[int, int], paper: Colour | None) -> Image.Image:
    return Image.new("RGB" if paper else "RGBA", (size[0] * OVERSIZE, size[1] * OVERSIZE), paper or 0)


@lru_cache(maxsize=4)
def _painted_backdrop(backdrop: Backdrop) -> Image.Image:
    image = blank_oversize(backdrop.size, backdrop.paper)
    draw_oversize(image, [(backdrop.shapes, 0, 0)])
    return image.reduce(OVERSIZE)


@lru_cache(maxsize=1024)
def _sprite(piece: Piece) -> tuple[Image.Image, int, int]:
    lefts, tops, rights, bottoms = zip(*(shape.bounds for shape in piece), strict=True)
    left, top = floor(min(lefts)) - 1, floor(min(tops)) - 1
    image = blank_oversize((ceil(max(rights)) + 1 - left, ceil(max(bottoms)) + 1 - top), None)
    draw_oversize(image, [(piece, -left, -top)])
    return image.reduce(OVERSIZE), left, top


@lru_cache(maxsize=4)
def _palette(backdrop: Backdrop) -> Image.Image:
    holder = Image.new("P", (1, 1))
    holder.putpalette([channel for colour in backdrop.palette for channel in colour])
    return holder


def palette(colours: Iterable[Colour], grounds: Iterable[Colour]) -> tuple[Colour, ...]:
    """The colours, and the blends that their edges make on each ground."""
    solid = list(colours)
    found = dict.fromkeys(solid)
    for ground in grounds:
        for colour in solid:
            for share in (0.25, 0.5, 0.75):
                red, green, blue = (round(a + (b - a) * share) for a, b in zip(ground, colour, strict=True))
                # Pillow matches colours only roughly, so a near twin could take a flat colour's place.
                if all(max(abs(red - r), abs(green - g), abs(blue - b)) > 8 for r, g, b in found):
                    found[red, green, blue] = None
    return tuple(found)[:256]
