"""What each off-board area pays, phase by phase."""

from functools import cache
from typing import NamedTuple

from games.rail.tiles import Stop
from games.rail.title import Title
from games.text import listed
from renderer.rail.artwork import fitted
from renderer.rail.colours import BLACK, GROUNDS, PAPER
from renderer.shapes import Box, Piece, Shape, Text

WIDE, HIGH = 300, 124
"""The room that one area's values and name take."""


class OffBoard(NamedTuple):
    """A named area, of one hex or more, whose value changes with the phase."""

    name: str
    stop: Stop


@cache
def off_boards(title: Title) -> list[OffBoard]:
    sites = title.board.hexes.values()
    named = {site.name: stop for site in sites for stop in site.printed.stops.values() if stop.by_phase and site.name}
    return [OffBoard(*area) for area in named.items()]


@cache
def values(title: Title, area: OffBoard, phase: int) -> Piece:
    """Draw an area's values in their phases' colours, with the present one large. The origin is the top right."""
    stop = area.stop
    present = max(first for first, _ in stop.by_phase if first <= phase)
    colours = [title.phases[first].newest_colour for first, _ in stop.by_phase]
    boxes = [
        (str(value), GROUNDS[colour], first == present)
        for (first, value), colour in zip(stop.by_phase, colours, strict=True)
    ]
    if stop.diesel_value:
        boxes.append((f"D {stop.diesel_value}", PAPER, False))
    shapes: list[Shape] = []
    right = 0
    for text, fill, now in reversed(boxes):
        wide, half, size = (84, 34, fitted(text, 72, 54)) if now else (max(54, 17 * len(text)), 22, 30)
        shapes += [
            Box((right - wide, 34 - half, right, 34 + half), fill, 6, BLACK if now else None, 5),
            Text(right - wide / 2, 34, text, size, BLACK, now),
        ]
        right -= wide + 4
    return *shapes, Text(0, 92, area.name, fitted(area.name, WIDE - 24, 40), BLACK, True, "r")


def value_line(area: OffBoard, phase: int) -> str:
    """Say what an area pays now and later, as in "France pays 40, later 50 and 70."."""
    later = listed(str(value) for first, value in area.stop.by_phase if first > phase)
    rises = f", later {later}" if later else ""
    diesel = f", or {area.stop.diesel_value} to a diesel" if area.stop.diesel_value else ""
    return f"{area.name} pays {area.stop.value_in(phase)}{rises}{diesel}."
