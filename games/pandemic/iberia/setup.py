"""Laying out a new game."""

from collections.abc import Mapping

from games.chance import Chance
from games.options import Option
from games.pandemic.decks import Decks, with_epidemics
from games.pandemic.iberia.board import CITIES
from games.pandemic.iberia.cards import EVENTS, ROLES
from games.pandemic.iberia.play import Play
from games.pandemic.iberia.position import Position
from games.pandemic.iberia.state import Asked, Player, State

EPIDEMIC_CARDS = {"introductory": 4, "standard": 5, "heroic": 6}
EVENTS_IN_GAME = {2: 4, 3: 5, 4: 6, 5: 8}
STARTING_HAND = {2: 4, 3: 3, 4: 2, 5: 2}
FIRST_CUBES = (3, 3, 3, 2, 2, 2, 1, 1, 1)

OPTIONS = (
    Option(
        "difficulty",
        "Difficulty",
        {level: f"{cards} Epidemic cards" for level, cards in EPIDEMIC_CARDS.items()},
        {"introductory": ("4", "easy"), "standard": ("5", "normal"), "heroic": ("6", "hard")},
    ),
    Option(
        "roles",
        "Roles",
        {"dealt": "each player gets one at random", "chosen": "each player picks one"},
        {"dealt": ("random", "deal"), "chosen": ("choose", "pick")},
    ),
)


def set_up(players: int, options: Mapping[str, str], chance: Chance) -> Play:
    epidemics = EPIDEMIC_CARDS[options["difficulty"]]
    infection = chance.shuffled(list(CITIES))
    events = chance.shuffled(list(EVENTS))[: EVENTS_IN_GAME[players]]
    cards = chance.shuffled([*CITIES, *events])
    size = STARTING_HAND[players]
    state = State([Player(cards[seat * size : (seat + 1) * size]) for seat in range(players)], epidemics)
    decks = Decks(with_epidemics(cards[players * size :], epidemics, chance), infection)

    play = Play(Position(state, decks), chance)
    play.revealed = True
    _infect_first_cities(play)
    if options["roles"] == "chosen":
        play.ask(Asked.ROLE, state.seats)
    else:
        for seat, role in zip(state.seats, chance.shuffled(list(ROLES)), strict=False):
            play.state.players[seat].role = role
            play.tell("role", seat=seat, role=role)
        play.ask(Asked.START, state.seats)
    play.state.active = first_player(play.state)
    return play


def _infect_first_cities(play: Play) -> None:
    for cubes in FIRST_CUBES:
        city = play.decks.infection.pop(0)
        play.state.cubes[CITIES[city].colour][city] = cubes
        play.state.infection_discards.append(city)
    play.tell(
        "first-cubes", cubes=[list(pair) for pair in zip(play.state.infection_discards, FIRST_CUBES, strict=True)]
    )


def oldest_city(state: State) -> str | None:
    held = [card for player in state.players for card in player.hand if card in CITIES]
    return min(held, key=lambda city: CITIES[city].founded, default=None)


def first_player(state: State) -> int:
    """Whoever holds the city founded first. If nobody was dealt a city, the first seat."""
    city = oldest_city(state)
    return (state.holder(city) or 0) if city else 0
