"""What every campaign starts with, and how a passage changes what is in play."""

import tomllib
from collections.abc import Mapping
from importlib.resources import files

from games.pandemic.legacy.story.format import Contents, Passage, Rule, Thing
from games.pandemic.legacy.story.schema import load_trusted

_TEXT = files(__package__).joinpath("opening.toml").read_text(encoding="utf-8")
OPENING = load_trusted(Contents, tomllib.loads(_TEXT), "The opening box").things()


def _replaces(new: Rule, old: Thing) -> bool:
    """Whether two rules want the same slot. Those for different numbers of players can share one."""
    return isinstance(old, Rule) and old.slot == new.slot and bool(set(old.players) & set(new.players))


def in_play_after(passage: Passage, in_play: Mapping[str, Thing], things: Mapping[str, Thing]) -> dict[str, Thing]:
    """Return what is in play after a passage, except what rules bring. A rule replaces the one in its slot."""
    now = {word: thing for word, thing in in_play.items() if word not in passage.destroy}
    for word in passage.add:
        if isinstance(new := things[word], Rule):
            now = {key: old for key, old in now.items() if not _replaces(new, old)}
        now[word] = new
    return now


def with_brought(in_play: Mapping[str, Thing], things: Mapping[str, Thing]) -> dict[str, Thing]:
    """Add the structures, actions and cargo that the rules in play bring."""
    rules = (rule for rule in in_play.values() if isinstance(rule, Rule))
    return {**in_play, **{word: things[word] for rule in rules for word in rule.brings}}
