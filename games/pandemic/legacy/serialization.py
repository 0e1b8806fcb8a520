"""A position's stored form, which holds its whole campaign."""

from collections.abc import Mapping
from typing import Any

from cattrs.gen import make_dict_unstructure_fn, override

from games.pandemic import position as positions
from games.pandemic.decks import Decks
from games.pandemic.legacy import campaign
from games.pandemic.legacy.state import LegacyDecks, State
from games.pandemic.legacy.unlocked import StoryProgress, Unlocked, unlocked_by
from games.pandemic.position import Position
from games.serialization import converter

BOOKMARKS = ("bookmark", "read_in_play")
"""These fields are stored without their first `heard_earlier` passages, which the campaign has already."""

# `State.unlocked` is not stored: `from_json` works it out, and the converter passes it through.
converter.register_unstructure_hook(State, make_dict_unstructure_fn(State, converter, unlocked=override(omit=True)))
converter.register_structure_hook(Unlocked, lambda unlocked, _: unlocked)


def origin_of(position: Position[State]) -> campaign.Campaign:
    """Return the campaign as it stood before this game."""
    assert isinstance(position.decks, LegacyDecks)
    return position.decks.origin


def to_json(position: Position[State]) -> dict[str, Any]:
    stored = positions.to_json(Position(position.state, Decks(position.decks.player, position.decks.infection)))
    origin = origin_of(position)
    earlier = len(origin.standing.bookmark.heard)
    for key in BOOKMARKS:
        if bookmark := stored["state"][key]:
            bookmark["heard"] = bookmark["heard"][earlier:]
    return stored | {"campaign": campaign.to_json(origin), "heard_earlier": earlier}


def from_json(stored: Mapping[str, Any]) -> Position[State]:
    origin, state = campaign.from_json(stored["campaign"]), dict(stored["state"])
    earlier = stored["campaign"]["standing"]["bookmark"]["heard"][: stored.get("heard_earlier", 0)]
    for key in BOOKMARKS:
        if bookmark := state.get(key):
            state[key] = {**bookmark, "heard": [*earlier, *bookmark["heard"]]}
    state["unlocked"] = unlocked_by(origin.story, converter.structure(state["bookmark"], StoryProgress))
    position = positions.from_json(State, {**stored, "state": state})
    return Position(position.state, LegacyDecks(position.decks.player, position.decks.infection, origin))
