"""What the odds need to know of each game's own rules."""

from collections.abc import Hashable
from enum import Enum, auto
from functools import singledispatch
from typing import Any, Generic

from games.pandemic.board import FULL_CITY
from games.pandemic.play import Play
from games.pandemic.state import S, State
from games.pandemic.turn import Steps


class Handling(Enum):
    """One thing that is done to the Infection deck."""

    TOP = auto()
    BOTTOM = auto()
    EPIDEMIC = auto()
    INTENSIFY = auto()


class OddsRules(Generic[S]):
    """One game's part in working out the odds. Each calculation has its own, made from the state that it starts at."""

    def __init__(self, state: S) -> None:
        self.state: S = state
        self.chose = False
        """It has made a choice that is the active player's to make."""
        self.guessed = False
        """It has made such a choice in haste, to keep the work within bounds."""

    def infection(self, rate: int) -> list[Handling]:
        """The cards that this turn's infection step turns, if it has yet to begin."""
        return [Handling.TOP] * rate

    def being_reordered(self) -> int:
        """How many Player cards somebody is putting in order just now."""
        return 0

    def steps(self, usual: Steps) -> Steps:
        """The steps of a turn, changed so that none waits for a player. "spread" lands all of a card's cubes."""
        return usual

    def before_a_card(self, play: Play[Any]) -> bool:
        """Do what the rules do between cards. Returns whether something sealed would be read now."""
        return False

    def is_harmless(self, state: S, city: str) -> bool:
        """Whether infecting this city surely causes no outbreak and no defeat."""
        colour = state.box.cities[city].colour
        return state.cubes[colour].get(city, 0) < FULL_CITY and state.cubes_left(colour) > 0

    def other_pieces(self, state: S) -> Hashable:
        """All but cubes and cards that can change during a turn's end and affect the rest of it."""
        return ()

    def notes(self) -> list[str]:
        """What a reader of the odds should bear in mind."""
        return []


@singledispatch
def odds_rules(state: State) -> OddsRules[Any]:
    """The rules for this state's game. Each game registers its own, so that a view is all that the odds need."""
    raise NotImplementedError(type(state))
