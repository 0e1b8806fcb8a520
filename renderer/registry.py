"""The renderer of each game."""

from typing import Any

from games.interface import Names, Subject
from games.rail.titles.g18chesapeake.title import TITLE as TITLE_18CHESAPEAKE
from games.rail.titles.g1830.title import TITLE as TITLE_1830
from games.rail.titles.g1858.title import TITLE as TITLE_1858
from games.rail.titles.g1889.title import TITLE as TITLE_1889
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
    "1858": RailRenderer(TITLE_1858, Style1858()),
    **{title.name: RailRenderer(title) for title in (TITLE_1830, TITLE_1889, TITLE_18CHESAPEAKE)},
    "legacy": LegacyRenderer(),
}


def draw(game: str, view: Any, names: Names, subject: Subject = "") -> Picture:
    renderer = RENDERERS[game]
    return Picture(paint(renderer.scene(view, names, subject)), renderer.alt_text(view, names, subject))
