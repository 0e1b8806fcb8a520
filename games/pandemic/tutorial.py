"""What the guided games of Pandemic and Iberia share: the lessons that are alike, and how a result is judged."""

from dataclasses import replace
from typing import Any

from games.pandemic.position import Position
from games.tutorial import PARTNER, Stack, Step

MOVING, TREATING, ENDING, SHARING = "Moving", "Treating", "Ending a turn", "Sharing a card"
EPIDEMICS, OUTBREAKS = "An epidemic", "An outbreak"
END_YOUR_TURN = "End your turn."
WATCH = "Watch your partner's turn."
HOW_TO_LOSE = (
    "You lose at the 8th outbreak, if a colour runs out of cubes, or if the Player deck runs out. You can hold only 7 "
    "cards. A real game also has Event cards, which cost no action and can be played on anybody's turn. "
    "Ask for a hint whenever you are unsure."
)


def comparable(position: Position[Any]) -> object:
    """Return the public state without what depends on how many moves it took to reach it."""
    return replace(position.state, serial=0, asks=[], marks=[], earlier_marks=[])


def treating(city: str) -> tuple[Step, Step]:
    """Return the steps that treat a city with three cubes twice."""
    return (
        Step(
            TREATING,
            f"The number in {city} shows that it has 3 cubes, the most that a city can hold of one colour. Treating "
            "removes one, for one action.",
            f"Treat the disease in {city}.",
            "treat",
        ),
        Step(
            TREATING,
            "Treating removed one cube, for one action. You may take the same action as often as you like.",
            f"Treat {city} again.",
            "treat",
        ),
    )


def first_draw(partners_turn: str) -> tuple[Step, Step]:
    """Return the steps that end the learner's first turn and play the partner's."""
    return (
        Step(
            ENDING,
            "That was your fourth action. Ending your turn draws 2 Player cards for you. Then 2 Infection cards are "
            "turned, and each puts a cube in its city. Until then, a real game lets you undo.",
            END_YOUR_TURN,
            "end",
        ),
        Step(
            ENDING,
            "You drew a blue card, and two cities gained a cube. The diseases spread like this after every turn.",
            WATCH,
            partners_turn,
            PARTNER,
        ),
    )


def epidemic_and_outbreak(city: str, infections: Stack, partners_turn: str) -> tuple[Step, Step]:
    """Return the steps that draw an Epidemic in a city, and then see it break out in the partner's turn."""
    return (
        Step(
            EPIDEMICS,
            "A few Epidemic cards are spread through the Player deck, and you are about to draw one.",
            END_YOUR_TURN,
            "end",
            stacks=(infections,),
        ),
        Step(
            EPIDEMICS,
            f"The epidemic put 3 cubes in a new city, {city}. Then the used Infection cards were shuffled and put back "
            f"on top of their deck, so the same cities will be hit again soon. {city} is one of them, and nobody is "
            "near it. The infection rate is how many Infection cards are turned each turn, and later epidemics "
            "raise it.",
            WATCH,
            partners_turn,
            PARTNER,
        ),
    )


def outbreak_text(city: str) -> str:
    return (
        f"{city} had no room for a fourth cube, so it broke out: each city linked to it gained a cube instead. If one "
        "of those had been full, it would have broken out too. So treat cities with 3 cubes first."
    )
