"""A whole position, a player's view of it, and its stored form."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass
from typing import Any, Generic

from games.pandemic.decks import Decks
from games.pandemic.state import Ask, Asked, Pause, Player, Request, S, Spread
from games.serialization import plain, require_known_format

FORMAT = 2
"""Format 1 lacks only fields that have defaults."""


@dataclass(frozen=True)
class Position(Generic[S]):
    state: S
    decks: Decks


@dataclass(frozen=True)
class View(Generic[S]):
    """The decks are not in it, so nothing made from a view can give them away."""

    state: S
    seat: int | None
    player_cards: int
    seen: tuple[str, ...]
    """The top cards of a deck, for the one player who has looked at them."""


def view_of(position: Position[S], seat: int | None) -> View[S]:
    state, decks = position.state, position.decks
    return View(state, seat, len(decks.player), () if seat is None else tuple(state.seen_by(seat, decks)))


def to_json(position: Position[S]) -> dict[str, Any]:
    return {"format": FORMAT, "state": plain(asdict(position.state)), "decks": asdict(position.decks)}


def from_json(kind: type[S], stored: Mapping[str, Any]) -> Position[S]:
    require_known_format(stored, FORMAT)
    state = dict(stored["state"])
    state["players"] = [Player(**player) for player in state["players"]]
    state["asks"] = [Ask(Asked(ask["kind"]), ask["seat"], ask["serial"]) for ask in state["asks"]]
    for name, shape in (("request", Request), ("spread", Spread), ("pause", Pause)):
        state[name] = state[name] and shape(**state[name])
    return Position(kind(**state), Decks(**stored["decks"]))
