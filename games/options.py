"""Settings with a few named values: a game's options, and a player's preferences."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from games.refusals import NotUnderstood
from games.text import listed
from games.vocabulary import Vocabulary, plain_words, squashed


@dataclass(frozen=True)
class Option:
    """A setting with a few named values."""

    key: str
    label: str
    values: Mapping[str, str]
    """Each value with what it means. The first is the default."""
    aliases: Mapping[str, Sequence[str]] = field(default_factory=dict)

    @property
    def default(self) -> str:
        return next(iter(self.values))

    def read(self, text: str) -> str:
        """Return the value that a player's text names, or raise a Refusal."""
        if not plain_words(text):
            raise NotUnderstood(f"Give {self.key} a value: {listed(self.values, 'or')}.")
        names = {value: (value, *self.aliases.get(value, ())) for value in self.values}
        return Vocabulary(f"{self.key} setting", names).find(text)


def read_options(options: Sequence[Option], settings: Iterable[str]) -> dict[str, str]:
    """Read settings such as "difficulty=heroic" or "Roles: chosen". Commas may separate several."""
    by_key = {option.key: option for option in options}
    keys = Vocabulary("option", {option.key: (option.key, option.label) for option in options})
    chosen: dict[str, str] = {}
    for key in by_key:  # a key of several words must not be split where settings are
        settings = [re.sub(key.replace("-", "[- ]"), key.replace("-", "_"), s[:500], flags=re.I) for s in settings]
    for setting in (part for text in settings for part in re.split(r"[,;\n]|\s(?=\w+\s*=)", text[:500])):
        if not (typed := plain_words(setting)):
            continue
        found, length = keys.match(typed)
        if not found:  # a value will do by itself, if only one option has it
            found = [option.key for option in options if "".join(typed) in map(squashed, option.values)]
        if len(found) != 1:
            raise keys.ambiguous(typed[: length or None], found) if found else keys.unknown(typed, list(keys))
        chosen[found[0]] = by_key[found[0]].read(" ".join(typed[length:]))
    return chosen


def with_defaults(options: Sequence[Option], chosen: Mapping[str, str]) -> dict[str, str]:
    return {option.key: chosen.get(option.key, option.default) for option in options}
