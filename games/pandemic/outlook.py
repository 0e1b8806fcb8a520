"""The odds, as the rules hand them to the renderer."""

from typing import NamedTuple


class CityOdds(NamedTuple):
    city: str
    infected: float
    """The chance that its card is turned before the next player's actions, by an epidemic or in the infection."""
    outbreak: float
    """The chance that its own card makes it break out by then."""
    chain: int
    """How many outbreaks that would be in all, on the board as it stands."""
    out_of_cubes: bool = False
    """Its card could lose the game by needing more cubes than are left, which cuts any chain short."""


class Outlook(NamedTuple):
    epidemic: float
    """The chance of at least one in the next draw."""
    turns_left: int
    """Counting this one, and the last, which has actions and no draw."""
    cities: tuple[CityOdds, ...]
    """Those with any chance, the likeliest first."""
