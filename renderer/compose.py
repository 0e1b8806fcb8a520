"""Turning a scene into a PNG, by pasting its pieces on a backdrop that is painted once."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from math import floor
from threading import Lock
from typing import NamedTuple

from PIL import Image

from renderer.lettering import write
from renderer.palette import Palette, palette_of
from renderer.png import Canvas
from renderer.shapes import Box, Colour, Piece, Placed, Text
from renderer.sprites import OVERSIZE, blank_oversize, draw_oversize, paste_piece

BAND = 100  # rows of a backdrop painted at a time, since the whole at three times its size would take 70 MB

_paint_lock = Lock()  # fonts, palettes and caches are not to be shared between threads


@dataclass(frozen=True, eq=False)
class Backdrop:
    """The part of a picture that never changes. It is painted once and cached by identity, so create it only once."""

    size: tuple[int, int]
    shapes: Piece
    paper: Colour
    palette: tuple[Colour, ...]
    pieces: tuple[Placed, ...] = ()
    """Drawn over the shapes."""


class Window(NamedTuple):
    """A part of a picture that cuts off what overflows it. Its pieces are placed from its own corner."""

    corner: tuple[int, int]
    size: tuple[int, int]
    paper: Colour
    pieces: list[Placed]


@dataclass(frozen=True)
class Scene:
    """Everything in one picture, ready to paint."""

    backdrop: Backdrop
    height: int
    """At least the backdrop's. The rest is blank paper."""
    pieces: list[Placed]
    windows: tuple[Window, ...] = ()
    """Drawn under the pieces."""
    crop: tuple[int, int, int, int] | None = None
    """The left, top, right and bottom of the only part to keep, in a scene with no windows."""


def paint(scene: Scene) -> bytes:
    """Return the scene as a PNG. Safe to call from any thread."""
    backdrop = scene.backdrop
    left, top, right, bottom = scene.crop or (0, 0, backdrop.size[0], scene.height)
    with _paint_lock:
        palette = palette_of(backdrop.palette)
        canvas = Canvas((right - left, bottom - top), palette.index(backdrop.paper))
        image = canvas.part((0, 0), canvas.size)
        image.paste(_painted_backdrop(backdrop), (-left, -top))
        for window in scene.windows:
            pane = canvas.part(window.corner, window.size)
            pane.paste(palette.index(window.paper), (0, 0, *pane.size))
            _paste(pane, window.pieces, palette)
        _paste(image, scene.pieces, palette, left, top)
    return canvas.png(palette.as_bytes)


def _paste(image: Image.Image, pieces: Iterable[Placed], palette: Palette, left: int = 0, top: int = 0) -> None:
    """Paste the pieces on the part of a picture whose corner is at `left` and `top`."""
    pixels = image.im  # the checks in Image's own methods take several times as long as pasting a letter
    for piece, x, y in pieces:
        x, y, first = round(x) - left, round(y) - top, piece[0]
        if len(piece) == 1 and isinstance(first, Text) and not first.halo:
            write(pixels, first, x, y, palette)
        elif len(piece) == 1 and isinstance(first, Box) and first.fill and not (first.radius or first.edge):
            west, north, east, south = (floor(side + 0.5) for side in first.bounds)  # it has no edge to smooth
            pixels.paste(palette.index(first.fill), (x + west, y + north, x + east, y + south))
        else:
            paste_piece(pixels, piece, x, y, palette)


@cache
def _painted_backdrop(backdrop: Backdrop) -> Image.Image:
    (width, height), palette = backdrop.size, palette_of(backdrop.palette)
    image = Image.new("L", backdrop.size, palette.index(backdrop.paper))
    spans = [(shape, *shape.bounds[1::2]) for shape in backdrop.shapes]
    for top in range(0, height if backdrop.shapes else 0, BAND):
        band = blank_oversize((width, BAND), backdrop.paper)
        in_band = tuple(shape for shape, start, end in spans if start < top + BAND and end > top)
        draw_oversize(band, [(in_band, 0, -top)])
        image.paste(palette.indexed(band.reduce(OVERSIZE)), (0, top))
    _paste(image, backdrop.pieces, palette)
    return image
