"""What is likely to come off the two decks, from public knowledge alone."""

from dataclasses import dataclass
from typing import Any

from games.pandemic.decks import CARDS_DRAWN
from games.pandemic.position import View
from games.pandemic.teammate.atlas import Atlas

SOON = 4
"""Turns."""
UNSEEN = 0.1
"""The heat of a city whose card has never been turned."""
BURIED = 0.5
"""The heat of a card that was shuffled back and lies under later ones."""
DISCARDED = 0.4
"""The heat of a card that waits for an epidemic, when none is likely this turn."""


@dataclass(frozen=True)
class Expectation:
    now: list[float]
    """Each city's chance of being infected in the next step."""
    heat: list[float]
    """Roughly, its chance of being infected soon."""
    turns_left: int


def expectation(view: View[Any], atlas: Atlas) -> Expectation:
    state = view.state
    # A city with cubes of its own colour has most likely had its card turned.
    turned = {city for colour, cities in state.cubes.items() for city in cities if state.box.colour_of(city) == colour}
    on_top = turned - set(state.infection_discards) if state.epidemics else set()
    chances = dict.fromkeys(on_top, state.infection_rate / (len(on_top) + state.infection_rate))
    now = [chances.get(atlas.ids[city], 0.0) for city in atlas.cities]
    floor = [UNSEEN] * len(now)
    if state.epidemics < state.epidemic_cards:
        returning = BURIED
        for card in state.infection_discards:
            floor[atlas.number[card]] = returning
    heat = [max(least, min(1.0, SOON * chance)) for least, chance in zip(floor, now, strict=True)]
    return Expectation(now, heat, view.player_cards // CARDS_DRAWN)
