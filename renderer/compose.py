"""Turning a scene into a PNG, by pasting its pieces on a backdrop that is painted once."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import chain
from threading import Lock
from typing import NamedTuple

from PIL import Image

from renderer.png import png
from renderer.shapes import Colour, Piece, Placed
from renderer.sprites import OVERSIZE, blank_oversize, draw_oversize, get_sprite

BAND = 200  # rows painted at a time: whole pictures in full colour leave holes in memory that are never given back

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
    """The left, top, right and bottom of the only part to keep."""


_Layer = tuple[Image.Image | Colour, Image.Image | None, int, int, int, int]
"""Something to paste: an image or a colour, its mask and its bounds."""


def paint(scene: Scene) -> bytes:
    """Return the scene as a PNG. Safe to call from any thread."""
    backdrop, width = scene.backdrop, scene.backdrop.size[0]
    with _paint_lock:
        layers = [*map(_window_layer, scene.windows), *_layers(scene.pieces)]
        blank = _in_palette(Image.new("RGB", (1, 1), backdrop.paper), backdrop)
        image = Image.new("P", (width, scene.height), blank.getpixel((0, 0)))
        image.putpalette(bytes(chain(*backdrop.palette)))
        image.paste(_painted_backdrop(backdrop))
        _, start, _, end = scene.crop or (0, 0, width, scene.height)
        for top in range(start, end, BAND):
            band = image.crop((0, top, width, min(top + BAND, end))).convert("RGB")
            _paste(band, layers, top)
            image.paste(_in_palette(band, backdrop), (0, top))
    return png(image.crop(scene.crop) if scene.crop else image)


def _window_layer(window: Window) -> _Layer:
    pane, (left, top) = Image.new("RGB", window.size, window.paper), window.corner
    _paste(pane, _layers(window.pieces))
    return pane, None, left, top, left + pane.width, top + pane.height


def _layers(pieces: Iterable[Placed]) -> Iterator[_Layer]:
    for piece, x, y in pieces:
        ink, mask, left, top, right, bottom = get_sprite(piece)
        x, y = round(x), round(y)
        yield ink, mask, x + left, y + top, x + right, y + bottom


def _paste(band: Image.Image, layers: Iterable[_Layer], start: int = 0) -> None:
    """Paste the layers on a band of the picture that begins at row `start`."""
    end = start + band.height
    for ink, mask, left, top, right, bottom in layers:
        if top < end and bottom > start:
            band.paste(ink, (left, top - start, right, bottom - start), mask)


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
    _paste(image, _layers(backdrop.pieces))
    return _in_palette(image, backdrop)  # a quarter of the memory


def _in_palette(image: Image.Image, backdrop: Backdrop) -> Image.Image:
    return image.quantize(palette=_palette(backdrop.palette), dither=Image.Dither.NONE)


@lru_cache(maxsize=16)
def _palette(colours: tuple[Colour, ...]) -> Image.Image:
    """Return an image that holds the palette. It is cached because Pillow remembers its colour matches in it."""
    holder = Image.new("P", (1, 1))
    holder.putpalette(bytes(chain(*colours)))
    return holder


def palette(colours: Iterable[Colour], grounds: Iterable[Colour]) -> tuple[Colour, ...]:
    """Return up to 256 colours: these, and the blends that their edges make on each background."""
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
