"""What is likely to come off the two decks, from public knowledge alone."""

from dataclasses import dataclass
from typing import Any

from games.pandemic.decks import CARDS_DRAWN
from games.pandemic.odds.epidemics import epidemic_chance, rough_chance_within
from games.pandemic.odds.infection_cards import infection_chances
from games.pandemic.piles import piles_of
from games.pandemic.position import View
from games.pandemic.teammate.distances import CityGraph
from games.pandemic.teammate.weights import Weights

SOON = 4
"""Turns."""


@dataclass(frozen=True)
class Expectation:
    """Each city's risk of infection, by its number, and the turns that are left."""

    now: list[float]
    """Each city's chance of being infected before the next player's actions."""
    heat: list[float]
    """Roughly, its chance of being infected soon."""
    turns_left: int
    epidemics_left: int


def expectation(view: View[Any], graph: CityGraph, weights: Weights) -> Expectation:
    state, chances = view.state, infection_chances(view)
    heat = dict.fromkeys(chances, weights.unseen_heat)
    soon, to_turn = rough_chance_within(view, SOON * CARDS_DRAWN), weights.horizon * state.infection_rate
    for pile in piles_of(state)[:-1]:
        turned = max(weights.buried_heat, min(1.0, to_turn / pile.size))
        heat.update(dict.fromkeys(pile.cards, turned * (1 - weights.covered * soon)))
        to_turn -= pile.size
    if "intensify" in state.steps:
        heat.update(dict.fromkeys(state.infection_discards, 1.0))
    elif state.epidemics < state.epidemic_cards:
        returning = weights.discarded_heat + weights.epidemic_now * epidemic_chance(view) + weights.epidemic_soon * soon
        heat.update(dict.fromkeys(state.infection_discards, returning))
    cities = graph.ids[: len(graph.cities)]
    return Expectation(
        now=[chances[city] for city in cities],
        heat=[max(heat[city], chances[city]) for city in cities],
        turns_left=view.player_cards // CARDS_DRAWN,
        epidemics_left=state.epidemic_cards - state.epidemics,
    )
