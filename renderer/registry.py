"""The renderer of each game."""

from typing import Any

from games.interface import Names
from renderer.iberia.renderer import IberiaRenderer
from renderer.interface import Picture, Renderer
from renderer.painting import paint

RENDERERS: dict[str, Renderer] = {"iberia": IberiaRenderer()}


def draw(game: str, view: Any, names: Names) -> Picture:
    renderer = RENDERERS[game]
    return Picture(paint(renderer.scene(view, names)), renderer.alt_text(view, names))
