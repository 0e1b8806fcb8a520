"""Laying out a new game, as far as every Pandemic game does it alike."""

from collections.abc import Mapping, Sequence
from typing import Any

from games.chance import Chance
from games.options import Option
from games.pandemic.decks import Decks, with_epidemics
from games.pandemic.play import Play
from games.pandemic.position import Position
from games.pandemic.state import Asked, Player, S

EPIDEMIC_CARDS = {"introductory": 4, "standard": 5, "heroic": 6}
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
    Option(
        "odds",
        "Odds",
        {"on": "anyone may ask for the odds", "off": "the odds are not shown"},
        {"on": ("yes",), "off": ("no",)},
    ),
)


def dealt(
    kind: type[S], players: int, options: Mapping[str, str], infection: list[str], events: Sequence[str], chance: Chance
) -> Position[S]:
    """Return a new position with the hands dealt and the Player deck built."""
    epidemics, size = EPIDEMIC_CARDS[options["difficulty"]], STARTING_HAND[players]
    cards = chance.shuffled([*kind.box.cities, *events])
    state = kind([Player(cards[seat * size : (seat + 1) * size]) for seat in range(players)], epidemics)
    return Position(state, Decks(with_epidemics(cards[players * size :], epidemics, chance), infection))


def infect_first_cities(play: Play[Any]) -> None:
    play.revealed = True
    for cubes in FIRST_CUBES:
        city = play.decks.infection.pop(0)
        play.state.cubes[play.state.box.cities[city].colour][city] = cubes
        play.state.infection_discards.append(city)
    play.log("first-cubes", cubes=[list(pair) for pair in zip(play.state.infection_discards, FIRST_CUBES, strict=True)])


def give_out_roles(play: Play[Any], options: Mapping[str, str]) -> None:
    state = play.state
    if options["roles"] == "chosen":
        play.ask(Asked.ROLE, state.seats)
        return
    for seat, role in zip(state.seats, play.chance.shuffled(list(state.box.roles)), strict=False):
        state.players[seat].role = role
        play.log("role", seat=seat, role=role)
