"""Shuffles, handed to the rules from outside and recorded so that a game can be checked later."""

from collections.abc import Sequence
from random import Random
from typing import Protocol, TypeVar

from games.refusals import Refusal

T = TypeVar("T")
Shuffle = list[int]
"""Where each item of the shuffled pile came from."""


class Chance(Protocol):
    """The rules' only source of randomness."""

    def shuffled(self, items: Sequence[T]) -> list[T]: ...


class Shuffler:
    """A `Chance` that shuffles with the given source, and records each outcome."""

    def __init__(self, source: Random) -> None:
        self._source = source
        self.shuffles: list[Shuffle] = []

    def shuffled(self, items: Sequence[T]) -> list[T]:
        # Python keeps only random() the same from version to version, and seeds should too.
        order = sorted(range(len(items)), key=lambda _: self._source.random())
        self.shuffles.append(order)
        return [items[place] for place in order]


class RecordedShuffles:
    """A `Chance` that repeats the shuffles of a recorded move."""

    def __init__(self, shuffles: Sequence[Shuffle]) -> None:
        self.unused = list(shuffles)

    def shuffled(self, items: Sequence[T]) -> list[T]:
        if not self.unused or sorted(self.unused[0]) != list(range(len(items))):
            raise Refusal(f"It needs a shuffle of {len(items)} cards, which the file does not have.")
        return [items[place] for place in self.unused.pop(0)]
