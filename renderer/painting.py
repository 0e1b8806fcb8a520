"""Turning a scene into a PNG.

Pillow does not smooth edges, so everything is drawn at three times its size and scaled down. That is slow, so
the backdrop and each piece are drawn once and kept, and a picture is pasted together from them.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache, lru_cache
from io import BytesIO
from itertools import chain
from math import ceil, floor
from threading import Lock, get_ident
from typing import NamedTuple

from PIL import Image, ImageDraw

from renderer.keeping import Kept
from renderer.shapes import Colour, Pen, Piece, Text

OVERSIZE = 3
BAND = 200  # rows painted at a time: whole pictures in full colour leave holes in memory that are never given back
SPRITE_BYTES = 40_000_000
Placed = tuple[Piece, float, float]

_painting = Lock()  # FreeType faces are not to be shared between threads


@dataclass(frozen=True, eq=False)
class Backdrop:
    """What is the same in every picture of a game. It is painted once and kept for good, so make it only once."""

    size: tuple[int, int]
    shapes: Piece
    paper: Colour
    palette: tuple[Colour, ...]
    pieces: tuple[Placed, ...] = ()
    """Over the shapes."""


class Window(NamedTuple):
    """A part of a picture that cuts off what overflows it. Its pieces are placed from its own corner."""

    corner: tuple[int, int]
    size: tuple[int, int]
    paper: Colour
    pieces: list[Placed]


@dataclass(frozen=True)
class Scene:
    backdrop: Backdrop
    height: int
    """At least the backdrop's. The rest is blank paper."""
    pieces: list[Placed]
    windows: tuple[Window, ...] = ()
    """Under the pieces."""


class _Layer(NamedTuple):
    image: Image.Image
    left: int
    top: int
    bottom: int


def paint(scene: Scene) -> bytes:
    backdrop, width = scene.backdrop, scene.backdrop.size[0]
    with _painting:
        painted = _painted_backdrop(backdrop)
        layers = [*map(_pane, scene.windows), *_sprites(scene.pieces)]
    blank = _in_palette(Image.new("RGB", (1, 1), backdrop.paper), backdrop)
    image = Image.new("P", (width, scene.height), blank.getpixel((0, 0)))
    image.putpalette(bytes(chain(*backdrop.palette)))
    image.paste(painted)
    for top in range(0, scene.height, BAND):
        band = image.crop((0, top, width, min(top + BAND, scene.height))).convert("RGB")
        _paste(band, layers, top)
        image.paste(_in_palette(band, backdrop), (0, top))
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


def _layer(image: Image.Image, left: int, top: int) -> _Layer:
    return _Layer(image, left, top, top + image.height)


def _pane(window: Window) -> _Layer:
    pane = Image.new("RGB", window.size, window.paper)
    _paste(pane, _sprites(window.pieces))
    return _layer(pane, *window.corner)


def _sprites(pieces: Iterable[Placed]) -> Iterator[_Layer]:
    for piece, x, y in pieces:
        sprite, left, top = _sprite(piece)
        yield _layer(sprite, round(x) + left, round(y) + top)


def _paste(band: Image.Image, layers: Iterable[_Layer], start: int = 0) -> None:
    """The band begins at this row of the picture."""
    end = start + band.height
    for image, left, top, bottom in layers:
        if top < end and bottom > start:
            band.paste(image, (left, top - start), None if image.mode == "RGB" else image)


@cache
def _painted_backdrop(backdrop: Backdrop) -> Image.Image:
    width, height = backdrop.size
    image = Image.new("RGB", backdrop.size, backdrop.paper)
    spans = [(shape, *shape.bounds[1::2]) for shape in backdrop.shapes]
    for top in range(0, height if backdrop.shapes else 0, BAND):
        band = blank_oversize((width, BAND), backdrop.paper)
        in_band = tuple(shape for shape, start, end in spans if start < top + BAND and end > top)
        draw_oversize(band, [(in_band, 0, -top)])
        image.paste(band.reduce(OVERSIZE), (0, top))
    _paste(image, _sprites(backdrop.pieces))
    return _in_palette(image, backdrop)  # a quarter of the memory


def _paint_sprite(piece: Piece) -> tuple[Image.Image, int, int]:
    lefts, tops, rights, bottoms = zip(*(shape.bounds for shape in piece), strict=True)
    left, top = floor(min(lefts)) - 1, floor(min(tops)) - 1
    size = ceil(max(rights)) + 1 - left, ceil(max(bottoms)) + 1 - top
    match piece:
        case [Text(halo=None) as words]:
            image = _paint_words(words, size, left, top)
        case _:
            image = blank_oversize(size, None)
            draw_oversize(image, [(piece, -left, -top)])
            image = image.convert("RGBa").reduce(OVERSIZE)  # premultiplied, which pastes three times as fast
    inked = image.getbbox() or (0, 0, 1, 1)
    return image.crop(inked), left + inked[0], top + inked[1]


def _paint_words(words: Text, size: tuple[int, int], left: int, top: int) -> Image.Image:
    """Names and sums are new in every picture, and one colour is much quicker to scale down as a stencil."""
    stencil, image = Image.new("L", (size[0] * OVERSIZE, size[1] * OVERSIZE)), Image.new("RGB", size, words.colour)
    words.write(Pen(ImageDraw.Draw(stencil), OVERSIZE, left, top), 255)
    image.putalpha(stencil.reduce(OVERSIZE))
    return image.convert("RGBa")


def _weight(image: Image.Image) -> int:
    """Pillow keeps four bytes a pixel. The rest allows for the shapes that an image is kept under."""
    return 4 * image.width * image.height + 4000


_sprite = Kept(_paint_sprite, lambda sprite: _weight(sprite[0]), SPRITE_BYTES)


def _in_palette(image: Image.Image, backdrop: Backdrop) -> Image.Image:
    return image.quantize(palette=_palette(backdrop.palette, get_ident()), dither=Image.Dither.NONE)


@lru_cache(maxsize=16)
def _palette(colours: tuple[Colour, ...], _thread: int) -> Image.Image:
    """Pillow notes each match that it finds in the palette, so threads do not share one."""
    holder = Image.new("P", (1, 1))
    holder.putpalette(bytes(chain(*colours)))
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
