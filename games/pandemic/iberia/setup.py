"""Laying out a game of Iberia."""

from collections.abc import Mapping

from games.chance import Chance
from games.pandemic import setup
from games.pandemic.iberia import historical, patients
from games.pandemic.iberia.board import CITIES
from games.pandemic.iberia.cards import EVENTS
from games.pandemic.iberia.play import Play
from games.pandemic.iberia.state import State
from games.pandemic.state import Asked

EVENTS_IN_GAME = {2: 4, 3: 5, 4: 6, 5: 8}
OPTIONS = (*setup.OPTIONS, patients.OPTION, *historical.OPTIONS)


def set_up(players: int, options: Mapping[str, str], chance: Chance) -> Play:
    infection = chance.shuffled(list(CITIES))
    events = chance.shuffled(list(EVENTS))[: EVENTS_IN_GAME[players]]
    play = Play(setup.dealt(State, players, options, infection, events, chance), chance)
    play.state.patients = options.get(patients.OPTION.key) == "on"
    play.state.historical = historical.switched_on(options)
    setup.infect_first_cities(play)
    setup.give_out_roles(play, options)
    if not play.state.asks:
        play.ask(Asked.START, play.state.seats)
    play.state.active = first_player(play.state)
    return play


def oldest_city(state: State) -> str | None:
    held = [card for player in state.players for card in player.hand if card in CITIES]
    return min(held, key=lambda city: CITIES[city].founded, default=None)


def first_player(state: State) -> int:
    """Whoever holds the city founded first. If nobody was dealt a city, the first seat."""
    return state.holder(oldest_city(state) or "") or 0
