"""The renderer of each game."""

from typing import Any

from games.interface import Names, Subject
from games.rail.titles.registry import TITLES
from renderer.compose import paint
from renderer.interface import Picture, Renderer
from renderer.pandemic.classic.renderer import WorldRenderer
from renderer.pandemic.iberia.renderer import IberiaRenderer
from renderer.pandemic.legacy.renderer import LegacyRenderer
from renderer.rail.renderer import RailRenderer
from renderer.rail.titles.g1858 import Style1858

RENDERERS: dict[str, Renderer] = {
    "iberia": IberiaRenderer(),
    "pandemic": WorldRenderer(),
    **{name: RailRenderer(title) for name, title in TITLES.items()},
    "1858": RailRenderer(TITLES["1858"], Style1858()),
    "legacy": LegacyRenderer(),
}


def draw(game: str, view: Any, names: Names, subject: Subject = "") -> Picture:
    renderer = RENDERERS[game]
    return Picture(paint(renderer.scene(view, names, subject)), renderer.alt_text(view, names, subject))
