"""A position's stored form, which holds its whole campaign."""

from collections.abc import Mapping
from dataclasses import asdict, fields, is_dataclass
from typing import Any

from games.pandemic import position as positions
from games.pandemic.decks import Decks
from games.pandemic.legacy import campaign
from games.pandemic.legacy.permanent_changes import PermanentChanges
from games.pandemic.legacy.state import LegacyDecks, Proposal, State
from games.pandemic.legacy.story.schema import load_trusted
from games.pandemic.legacy.unlocked import StoryProgress, Unlocked, unlocked_by
from games.pandemic.position import Position
from games.serialization import converter, plain

converter.register_structure_hook(Unlocked, lambda unlocked, _: unlocked)
for _shape in (StoryProgress, PermanentChanges, Proposal):
    converter.register_structure_hook(_shape, lambda stored, shape: load_trusted(shape, stored, "The game"))


def origin_of(position: Position[State]) -> campaign.Campaign:
    assert isinstance(position.decks, LegacyDecks)
    return position.decks.origin


def _stored(value: Any) -> Any:
    if isinstance(value, list):
        return [_stored(item) for item in value]
    return plain(asdict(value) if is_dataclass(value) and not isinstance(value, type) else value)


def to_json(position: Position[State]) -> dict[str, Any]:
    state, decks = position.state, position.decks
    return {
        "format": positions.FORMAT,
        "state": {one.name: _stored(getattr(state, one.name)) for one in fields(state) if one.name != "unlocked"},
        "decks": asdict(Decks(decks.player, decks.infection)),
        "campaign": campaign.to_json(origin_of(position)),
    }


def from_json(stored: Mapping[str, Any]) -> Position[State]:
    origin, state = campaign.from_json(stored["campaign"]), dict(stored["state"])
    state["unlocked"] = unlocked_by(origin.story, converter.structure(state["bookmark"], StoryProgress))
    position = positions.from_json(State, {**stored, "state": state})
    return Position(position.state, LegacyDecks(position.decks.player, position.decks.infection, origin))
