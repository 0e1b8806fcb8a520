"""Reading a command's named options from typed words, as in "market at OR 2.1 game 12"."""

import re
from collections.abc import Mapping, Sequence

from games.refusals import Ambiguous, NotUnderstood, Refusal
from games.vocabulary import Vocabulary, squashed

LONGEST = 300
PADDING = " \t\r\n:=,;.!?\"'“”"

Options = Mapping[str, str]
"""Each option's value by its name. The words that came with no name are under ""."""


def split_options(words: str, keys: Mapping[str, str], flags: Sequence[str] = ()) -> Options:
    """Split words at each key or flag. `keys` gives the option that each word begins, and a flag has no value."""
    if len(words) > LONGEST:
        raise Refusal(f"That is too long. This command takes up to {LONGEST} characters.")
    unnamed, *parts = re.split(rf"(?i)(?<![^\W_])({'|'.join([*keys, *flags])})(?![^\W\d_])", words)
    found: dict[str, str] = {}
    for key, rest in zip(map(str.casefold, parts[::2]), parts[1::2], strict=True):
        if key in flags:
            found[key], unnamed = "yes", f"{unnamed} {rest}"
        elif not (value := rest.strip(PADDING)):
            raise NotUnderstood(f'Something must follow "{key}".')
        elif found.setdefault(keys.get(key, key), value) != value:
            raise Ambiguous(f"That gives the {keys.get(key, key)} twice. Give just one.")
    return {"": unnamed.strip(PADDING), **found}


def word_named(vocabulary: Vocabulary, text: str) -> str:
    """Return the word that one of the vocabulary's labels or names stands for."""
    typed = squashed(text)
    labelled = [word for word, label in vocabulary.labels.items() if squashed(label) == typed]
    return labelled[0] if len(labelled) == 1 else vocabulary.find(text)
