"""The renderer of each game."""

from typing import Any

from games.interface import Names, Subject
from renderer.classic.renderer import WorldRenderer
from renderer.g1858.renderer import Renderer1858
from renderer.iberia.renderer import IberiaRenderer
from renderer.interface import Picture, Renderer
from renderer.legacy.renderer import LegacyRenderer
from renderer.painting import paint

RENDERERS: dict[str, Renderer] = {
    "iberia": IberiaRenderer(),
    "pandemic": WorldRenderer(),
    "1858": Renderer1858(),
    "legacy": LegacyRenderer(),
}


def draw(game: str, view: Any, names: Names, subject: Subject = "") -> Picture:
    renderer = RENDERERS[game]
    return Picture(paint(renderer.scene(view, names, subject)), renderer.alt_text(view, names, subject))
