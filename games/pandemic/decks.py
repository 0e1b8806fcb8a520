"""The two face-down decks: all that is hidden in a Pandemic game."""

from dataclasses import dataclass

from games.chance import Chance

EPIDEMIC = "epidemic"
HAND_LIMIT = 7
CARDS_DRAWN = 2


@dataclass
class Decks:
    """The Player deck and the Infection deck, top cards first."""

    player: list[str]
    infection: list[str]


def pile_sizes(cards: int, piles: int) -> list[int]:
    """Split a number of cards into piles as even as can be, with the larger ones on top."""
    size, larger = divmod(cards, piles)
    return [size + (pile < larger) for pile in range(piles)]


def with_epidemics(cards: list[str], epidemics: int, chance: Chance) -> list[str]:
    """Build the Player deck by shuffling one Epidemic into each pile."""
    deck: list[str] = []
    for size in pile_sizes(len(cards), epidemics):
        deck += chance.shuffled([*cards[:size], EPIDEMIC])
        cards = cards[size:]
    return deck
