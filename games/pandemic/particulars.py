"""What the odds must ask of each game."""

from abc import ABC, abstractmethod
from functools import singledispatch
from typing import Any, Generic

from games.pandemic.card_odds import Handling
from games.pandemic.state import S, State


class Particulars(ABC, Generic[S]):
    def __init__(self, state: S) -> None:
        self.state: S = state

    def infection(self, rate: int) -> list[Handling]:
        """The next infection step to begin."""
        return [Handling.TOP] * rate

    def being_reordered(self) -> int:
        """How many Player cards somebody is putting in order just now."""
        return 0

    @abstractmethod
    def spread(self) -> str:
        """Land the cubes that are on their way, with the fewest outbreaks, in the state. Returns any cause of loss."""

    @abstractmethod
    def notes(self) -> list[str]:
        """What a reader of the odds should bear in mind."""


@singledispatch
def particulars(state: State) -> Particulars[Any]:
    """Each game registers its own, so that a view is all that the odds need."""
    raise NotImplementedError(type(state))
