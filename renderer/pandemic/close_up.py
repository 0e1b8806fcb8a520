"""A part of the map round one city, small enough to read on a phone."""

from math import dist

from games.interface import Names, Subject
from games.pandemic.state import State
from games.text import listed
from renderer.compose import Scene
from renderer.pandemic.base_map import BaseMap
from renderer.pandemic.panels import words
from renderer.pandemic.pieces import ABROAD, FAINT, PAPER
from renderer.shapes import Box, Placed

CLOSE_UP = "close-up"
"""The subject that follows the active pawn. A city's id is a subject too."""
WIDE, HIGH = 680, 600
MARGIN = 60
"""The room left round a linked city, for its name and pieces."""
CAPTION = 96


def centre(state: State, subject: Subject) -> str:
    """Return the city that a subject is a close-up of, or "" if it is not one or the pawn is not on the board yet."""
    if subject == CLOSE_UP:
        return state.players[state.active].city
    return subject if isinstance(subject, str) and subject in state.box.cities else ""


def _span(places: list[float], least: int, limit: int) -> tuple[int, int]:
    """Return a stretch of one axis, at least `least` long and within the map, that holds these places."""
    low, high = min(places) - MARGIN, max(places) + MARGIN
    length = round(min(limit, max(least, high - low)))
    start = round(max(0, min((low + high - length) / 2, limit - length)))
    return start, start + length


def bounds(base_map: BaseMap, state: State, city: str) -> tuple[int, int, int, int]:
    """Return the part of the map that holds a city and those linked to it. Links that wrap round end at signposts."""
    (wide, high), at = base_map.backdrop.size, base_map.city_at
    near = [other for other in (city, *state.box.linked[city]) if dist(at[other], at[city]) < wide / 2]
    spots = [spot for other in near for spot in (at[other], base_map.label_at[other])]
    left, right = _span([x for x, _ in spots], WIDE, wide)
    top, bottom = _span([y for _, y in spots], HIGH, high)
    return left, top, right, bottom


def scene(base_map: BaseMap, state: State, city: str, on_map: list[Placed], title: tuple[str, str]) -> Scene:
    """Cut the map down to a city's `bounds`, with a caption."""
    left, top, right, bottom = bounds(base_map, state, city)
    caption = [
        ((Box((0, 0, right - left, CAPTION), PAPER),), left, bottom),
        ((Box((0, 0, right - left, 2), ABROAD),), left, bottom),
        words(title[0], left + 16, bottom + 28, 30),
        words(title[1], right - 16, bottom + 28, 28, align="r"),
        words(f"{state.box.card_name(city)}: {_counts(state, city)}", left + 16, bottom + 68, 26, FAINT),
    ]
    height = base_map.backdrop.size[1] + CAPTION
    return Scene(base_map.backdrop, height, [*on_map, *caption], crop=(left, top, right, bottom + CAPTION))


def _counts(state: State, city: str) -> str:
    return ", ".join(f"{cubes} {colour}" for colour, cubes in state.cubes_in(city).items()) or "no cubes"


def lines(state: State, names: Names, city: str) -> list[str]:
    """Describe a city and each one linked to it."""

    def about(place: str) -> str:
        pawns = [names[seat] for seat, player in enumerate(state.players) if player.city == place]
        there = [state.cube_summary(place) or "no cubes", *state.landmarks(place), *filter(None, [listed(pawns)])]
        return f"{state.box.card_name(place)}: {'; '.join(there)}."

    return [f"Close-up of {about(city)}", *(f"Linked to {about(other)}" for other in state.box.linked[city])]
