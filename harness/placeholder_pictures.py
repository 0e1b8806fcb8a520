"""A substitute for drawing, which would otherwise be most of the cost of a test of the bot."""

from io import BytesIO
from itertools import count
from typing import Any

from PIL import Image

from games.interface import Names, Subject
from renderer.interface import Picture
from renderer.registry import RENDERERS

_colours = count()


def placeholder(game: str, view: Any, names: Names, subject: Subject = "") -> Picture:
    """Return one pixel, with a palette as a real picture has, and the real alt text.

    No two are alike, so a test that expects equal pictures fails until it is marked `pictures`.
    """
    Image.new("RGB", (1, 1), next(_colours)).quantize().save(png := BytesIO(), "PNG")
    return Picture(png.getvalue(), RENDERERS[game].alt_text(view, names, subject))
