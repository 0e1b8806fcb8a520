"""A whole position, a player's view of it, and its stored form."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass
from typing import Any

from games.pandemic.decks import Decks
from games.pandemic.iberia.state import Ask, Asked, Pause, Player, Request, Spread, State
from games.refusals import Refusal

FORMAT = 1


@dataclass(frozen=True)
class Position:
    state: State
    decks: Decks


@dataclass(frozen=True)
class View:
    """The decks are not in it, so nothing made from a view can give them away."""

    state: State
    seat: int | None
    player_cards: int
    seen: tuple[str, ...]
    """The top Player cards, for a Scientist who has looked."""


def view_of(position: Position, seat: int | None) -> View:
    state, decks = position.state, position.decks
    scientist = seat is not None and state.players[seat].role == "scientist"
    seen = tuple(decks.player[: state.peeked]) if scientist else ()
    return View(state, seat, len(decks.player), seen)


def to_json(position: Position) -> dict[str, Any]:
    state = asdict(position.state)
    state["railroads"] = [list(ends) for ends in position.state.railroads]
    return {"format": FORMAT, "state": state, "decks": asdict(position.decks)}


def from_json(stored: Mapping[str, Any]) -> Position:
    if stored["format"] != FORMAT:
        raise Refusal("This game was saved by a newer Turnpost. Whoever runs the bot needs to upgrade it.")
    state = dict(stored["state"])
    state["players"] = [Player(**player) for player in state["players"]]
    state["asks"] = [Ask(Asked(ask["kind"]), ask["seat"], ask["serial"]) for ask in state["asks"]]
    state["railroads"] = [tuple(ends) for ends in state["railroads"]]
    for name, shape in (("request", Request), ("spread", Spread), ("pause", Pause)):
        state[name] = state[name] and shape(**state[name])
    return Position(State(**state), Decks(**stored["decks"]))
