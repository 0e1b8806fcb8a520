"""A game's random seed, and what is drawn from it at set-up."""

from collections.abc import Iterator, Sequence
from math import factorial
from typing import TypeVar

from games.chance import Chance, Shuffle

T = TypeVar("T")

# 18xx.games deals from a seed, so a game that is to be exported must too. Ours is read off one shuffle.
SEEDS = 2**31
SEED_CARDS = 13  # the fewest with more orders than there are seeds


def seed_from(chance: Chance) -> int:
    """Turn one shuffle into a seed."""
    order = chance.shuffled(range(SEED_CARDS))
    smaller_later = (sum(other < card for other in order[at + 1 :]) for at, card in enumerate(order))
    return sum(count * factorial(SEED_CARDS - 1 - at) for at, count in enumerate(smaller_later)) % SEEDS


def shuffle_for(seed: int) -> Shuffle:
    """Return a shuffle that `seed_from` reads as this seed."""
    cards, seed = list(range(SEED_CARDS)), seed % SEEDS
    return [cards.pop(seed // factorial(left - 1) % left) for left in range(SEED_CARDS, 0, -1)]


def draws(seed: int) -> Iterator[int]:
    """Yield the random numbers that 18xx.games draws from a seed."""
    while True:
        seed = (1103515245 * seed + 12345) % SEEDS
        yield seed


def dealt(items: Sequence[T], source: Iterator[int]) -> list[T]:
    """Shuffle as 18xx.games does, with one draw for each item."""
    return sorted(items, key=lambda _: next(source))
