"""Writing plain text on a picture, letter by letter. Names and sums are new in every picture, but letters are not."""

from functools import lru_cache
from typing import TYPE_CHECKING

from PIL import Image

from renderer.palette import Palette, background_at, pasting_mask
from renderer.shapes import Text
from renderer.sprites import OVERSIZE
from renderer.typography import advance, draw_letter, width

if TYPE_CHECKING:
    from PIL._imaging import ImagingCore


@lru_cache(maxsize=3000)
def _smoothed(letter: str, size: int, bold: bool) -> tuple[bytes, "ImagingCore", tuple[int, int, int, int]]:
    """Return a letter's opacities, its mask, and its bounds around its left middle."""
    large, left, top = draw_letter(letter, size * OVERSIZE, bold, 0)
    (left, across), (top, down) = divmod(left, OVERSIZE), divmod(top, OVERSIZE)
    wide, high = (across + large.width) // OVERSIZE + 1, (down + large.height) // OVERSIZE + 1
    padded = large.crop((-across, -down, OVERSIZE * wide - across, OVERSIZE * high - down))
    opacities = padded.reduce(OVERSIZE).tobytes()
    return opacities, pasting_mask(opacities, (wide, high)).im, (left, top, left + wide, top + high)


@lru_cache(maxsize=10_000)
def _inked(
    letter: str, size: int, bold: bool, ramp: bytes
) -> tuple["ImagingCore", "ImagingCore", int, int, int, int, float]:
    """Return a letter in the colours of a `Palette.ramp`, with its mask, its bounds and the step to the next one."""
    opacities, mask, bounds = _smoothed(letter, size, bold)
    image = Image.frombytes("L", mask.size, opacities.translate(ramp))
    return image.im, mask, *bounds, advance(letter, size * OVERSIZE, bold) / OVERSIZE


def write(image: "ImagingCore", words: Text, x: int, y: int, palette: Palette) -> None:
    """Write a line that has no halo. Call it only under `compose.paint`'s lock."""
    size, bold = words.size, words.bold
    wide, y = width(words.text, size, bold), y + round(words.y)
    if not -size < y < image.size[1] + size:
        return
    start = x + words.x - wide * "lmr".index(words.align) / 2
    probes = (wide // 6, 0), (wide // 2, 0), (wide * 5 // 6, 0)
    ramp = palette.ramp(words.colour, background_at(image, probes, round(start), y))
    paste = image.paste
    for letter in words.text:
        inked, mask, left, top, right, bottom, step = _inked(letter, size, bold, ramp)
        x = round(start)
        paste(inked, (x + left, y + top, x + right, y + bottom), mask)
        start += step
