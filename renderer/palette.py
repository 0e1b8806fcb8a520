"""Painting at one byte a pixel, which is an index into a fixed palette.

Indices cannot be blended. So the soft edge of whatever is pasted has been blended beforehand with one background.
"""

from collections.abc import Iterable
from functools import cache
from itertools import chain
from typing import TYPE_CHECKING

from PIL import Image

from renderer.shapes import Colour

if TYPE_CHECKING:
    from PIL._imaging import ImagingCore

FAINTEST = 24
"""The least opacity, of 255, that is pasted at all."""
IS_PASTED = bytes(opacity >= FAINTEST for opacity in range(256))
OPACITIES = Image.frombytes("L", (256, 1), bytes(range(256)))


class Palette:
    """Up to 256 colours, and the nearest of them to any other. Get one from `palette_of`, so that it is shared."""

    def __init__(self, colours: tuple[Colour, ...]) -> None:
        self.colours = colours
        self.as_bytes = bytes(chain(*colours))
        self._holder = Image.new("P", (1, 1))  # Pillow remembers its colour matches in this
        self._holder.putpalette(self.as_bytes)
        self._indices: dict[Colour, int] = {}
        self._ramps: dict[tuple[Colour, int], bytes] = {}

    def indexed(self, image: Image.Image) -> Image.Image:
        """Return the indices for an RGB image, as an image of mode L."""
        matched = image.quantize(palette=self._holder, dither=Image.Dither.NONE)
        return Image.frombytes("L", image.size, matched.tobytes())

    def index(self, colour: Colour) -> int:
        if colour not in self._indices:
            self._indices[colour] = self.indexed(Image.new("RGB", (1, 1), colour)).tobytes()[0]
        return self._indices[colour]

    def ramp(self, ink: Colour, background: int) -> bytes:
        """Return the index for each opacity of an ink on a background."""
        if (ink, background) not in self._ramps:
            image = Image.new("RGB", OPACITIES.size, self.colours[background])
            image.paste(ink, mask=OPACITIES)
            self._ramps[ink, background] = self.indexed(image).tobytes()
        return self._ramps[ink, background]


palette_of = cache(Palette)


def pasting_mask(opacities: bytes, size: tuple[int, int]) -> Image.Image:
    return Image.frombytes("1", size, opacities.translate(IS_PASTED), "raw", "1;8")


def background_at(image: "ImagingCore", probes: Iterable[tuple[int, int]], x: int, y: int) -> int:
    """Return the index that is under most of three pixels, which are given from `x` and `y`."""
    at, (wide, high) = image.getpixel, image.size
    under: list[int] = [at((x + u, y + v)) for u, v in probes if 0 <= x + u < wide and 0 <= y + v < high]
    if not under:
        return int(at((min(max(x, 0), wide - 1), min(max(y, 0), high - 1))))
    return under[0] if under[0] == under[-1] else under[len(under) // 2]


def palette(colours: Iterable[Colour], grounds: Iterable[Colour]) -> tuple[Colour, ...]:
    """Return up to 256 colours: these, and the blends that their edges make on each background."""
    solid = list(colours)
    found = dict.fromkeys(solid)
    for ground in grounds:
        for colour in solid:
            for share in (0.25, 0.5, 0.75):
                red, green, blue = (round(a + (b - a) * share) for a, b in zip(ground, colour, strict=True))
                # Pillow matches colours only roughly, so a near twin could take a flat colour's place.
                if all(abs(green - g) > 8 or abs(blue - b) > 8 for r, g, b in found if -8 <= red - r <= 8):
                    found[red, green, blue] = None
    return tuple(found)[:256]
