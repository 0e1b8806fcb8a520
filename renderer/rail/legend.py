"""The legend of the map, which explains only the signs that the title's map can show."""

from games.rail.tiles import GAUGES
from games.rail.title import Title
from renderer.rail import artwork
from renderer.rail.claims import possible_claims
from renderer.rail.colours import BORDER, CHANGE, GRID, KEPT, PAPER, PRIVATE
from renderer.rail.page import words
from renderer.shapes import Box, Piece, Placed, Stroke

LEGEND_WIDTH, ROW = 340, 44
SWATCH = (-42, -16, 42, 16)
TERRAIN_MEANINGS = {("mountain",): "mountain cost", ("water",): "river cost", (): "building cost"}


def _entries(title: Title) -> list[tuple[Piece, str]]:
    sites, entries = title.board.hexes.values(), []
    if title.board.has_gauges:
        entries += [(artwork.sample(gauge), f"{name} gauge") for gauge, name in GAUGES.items()]
    if any(site.borders for site in sites):
        entries.append((tuple(Stroke(((x, 0), (x + 15, 0)), BORDER, 5) for x in (-42, -19, 4, 27)), "province"))
    if any(site.impassable for site in sites):
        entries.append(((Stroke(((-36, 0), (36, 0)), BORDER, 11),), "impassable"))
    for kinds, meaning in TERRAIN_MEANINGS.items():
        if costs := [cost for site in sites if site.printed.terrain == kinds and (cost := site.printed.terrain_cost)]:
            entries.append((artwork.terrain(kinds, min(costs)), meaning))
    if any(site.port for site in sites):
        entries.append((artwork.anchor(), "port site"))
    if claim := next((claim for claims in possible_claims(title).values() for claim in claims), None):
        meaning = "private's home" if claim.is_home else "private's hex"
        entries.append(((Box(SWATCH, KEPT), *artwork.private_tag(claim.private)), meaning))
    if any(claim.exits for claims in possible_claims(title).values() for claim in claims):
        entries.append(((Box(SWATCH, KEPT), Stroke(((-42, 0), (-16, 0)), PRIVATE, 9)), "required exit"))
    return [*entries, ((Box(SWATCH, None, 0, CHANGE, 7),), "newly built")]


def legend(title: Title) -> tuple[list[Placed], int]:
    """Return the legend, placed from its own top left corner, and its height."""
    entries = _entries(title)
    height = ROW * len(entries) + 20
    placed: list[Placed] = [((Box((0, 0, LEGEND_WIDTH, height), PAPER, 14, GRID),), 0, 0)]
    for row, (piece, meaning) in enumerate(entries):
        y = 10 + ROW * (row + 0.5)
        placed += [(piece, 60, y), (words(meaning, 32), 118, y)]
    return placed, height
