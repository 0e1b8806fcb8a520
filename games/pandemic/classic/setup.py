"""Laying out a game of Pandemic."""

from collections.abc import Mapping

from games.chance import Chance
from games.pandemic import setup
from games.pandemic.classic.board import CITIES, HOME
from games.pandemic.classic.cards import EVENTS
from games.pandemic.classic.play import Play
from games.pandemic.classic.state import State


def set_up(players: int, options: Mapping[str, str], chance: Chance) -> Play:
    play = Play(setup.dealt(State, players, options, chance.shuffled(list(CITIES)), list(EVENTS), chance), chance)
    state = play.state
    for player in state.players:
        player.city = HOME
    setup.infect_first_cities(play)
    setup.give_out_roles(play, options)
    state.active = state.holder(largest_city(state) or "") or 0
    return play


def largest_city(state: State) -> str | None:
    """Return the most populous city in anyone's hand. Of two alike, the one in the earlier seat."""
    held = [card for player in state.players for card in player.hand if card in CITIES]
    return max(held, key=lambda city: CITIES[city].population, default=None)
