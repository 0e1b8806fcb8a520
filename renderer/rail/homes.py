"""What the privates that are still open claim on the map."""

from games.rail.companies import HOME_OF, PRIVATES
from games.rail.hexes import Hex
from games.rail.state import State
from games.rail.tiles import EMPTY


def at_home_in(state: State, hex: Hex) -> list[str]:
    """List the open privates that have a home in this hex."""
    return [private.symbol for private in HOME_OF[hex] if private.symbol not in state.closed]


def required_exits(state: State, hex: Hex, private: str) -> set[int]:
    """Return the exits that a private requires of a hex's first tile. They lapse once a company owns the private."""
    binds = state.tile_at(hex).colour == EMPTY and not isinstance(state.owners.get(private), str)
    return set(PRIVATES[private].homes[hex]) if binds else set()
