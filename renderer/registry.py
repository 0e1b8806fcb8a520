"""The renderer of each game."""

from typing import Any

from games.interface import Names, Subject
from games.rail.titles.registry import TITLES
from renderer.compose import paint
from renderer.interface import Picture, Renderer
from renderer.pandemic.classic.renderer import WorldRenderer
from renderer.pandemic.iberia.renderer import IberiaRenderer
from renderer.pandemic.legacy.campaign import CampaignRenderer
from renderer.rail.renderer import RailRenderer
from renderer.rail.titles.g1858 import Style1858

RAIL_STYLES = {"1858": Style1858()}
"""For the 18xx titles whose rules the usual `Style` does not describe."""

RENDERERS: dict[str, Renderer] = {
    "iberia": IberiaRenderer(),
    "pandemic": WorldRenderer(),
    **{name: RailRenderer(title, RAIL_STYLES.get(name)) for name, title in TITLES.items()},
    "legacy": CampaignRenderer(),
}


def draw(game: str, view: Any, names: Names, subject: Subject = "") -> Picture:
    renderer = RENDERERS[game]
    return Picture(paint(renderer.scene(view, names, subject)), renderer.alt_text(view, names, subject))
