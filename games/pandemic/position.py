"""A whole position, a player's view of it, and its stored form."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Generic

from games.pandemic.decks import Decks
from games.pandemic.state import S
from games.serialization import converter, require_known_format

FORMAT = 2
"""Format 1 lacks only fields that have defaults."""


@dataclass(frozen=True)
class Position(Generic[S]):
    """A whole game at one moment: the public state and the hidden decks."""

    state: S
    decks: Decks


@dataclass(frozen=True)
class View(Generic[S]):
    """What one seat may see. The decks are not in it, so nothing made from a view can give them away."""

    state: S
    seat: int | None
    player_cards: int
    seen: tuple[str, ...]
    """The top cards of a deck, for the one player who has looked at them."""


def view_of(position: Position[S], seat: int | None) -> View[S]:
    state, decks = position.state, position.decks
    return View(state, seat, len(decks.player), () if seat is None else tuple(state.seen_by(seat, decks)))


def to_json(position: Position[S]) -> dict[str, Any]:
    state, decks = map(converter.unstructure, (position.state, position.decks))
    return {"format": FORMAT, "state": state, "decks": decks}


def from_json(kind: type[S], stored: Mapping[str, Any]) -> Position[S]:
    require_known_format(stored, FORMAT)
    return Position(converter.structure(stored["state"], kind), converter.structure(stored["decks"], Decks))
