"""Changes that keep an input's shape, so that a fuzzer gets past the first check and reaches the rules."""

import json
import re
from copy import deepcopy

ODD_NUMBERS = [0, 1, -1, 2, 3, 5, 25, 2**31, 2**64, -(2**64), 10**400, 0.5, 1e308, float("inf"), float("nan")]
ODD_TEXTS = ["", " ", "0", "-1", "²", "٣", "9" * 5000, "\x00", "\ud800", "{0}", "{x", "%s", "A1", "a-b-c", "x" * 3000]
ODD_SHAPES = [None, True, False, [], {}, [[]], [{}], [None], [""], [0], [-1], {"": 0}, [0] * 60]
ODD_VALUES = ODD_NUMBERS + ODD_TEXTS + ODD_SHAPES
ODD_WORDS = ["-1", "99", "1e9", "9" * 300, "p1", "p9", "{0}", "then", "and", "to"]
ODD_WORDS += '0123²٣½ßİﬁ\x00\u202e😀;:,-+=%#$&/‹›("x'


def with_words_changed(text, words, source):
    parts = re.findall(r"\w+|\W", text) if source.random() < 0.3 else re.findall(r"\S+|\s", text)
    for _ in range(source.randint(1, 3)):
        at, word = source.randint(0, len(parts)), source.choice(ODD_WORDS if source.random() < 0.3 else words)
        change = source.choice(([], [word], [word], [" ", word, " "], parts[at - 2 : at] * 2))
        parts[at : at + source.randint(0, 1)] = change
    return "".join(parts)


def places_in(document):
    """Each list or table in it, with each of its keys."""
    if isinstance(document, dict | list):
        for key in list(document) if isinstance(document, dict) else range(len(document)):
            yield document, key
            yield from places_in(document[key])


class Reshaper:
    """Changes JSON or TOML values, often to what the examples have under the same key."""

    def __init__(self, examples):
        self._by_key = {}
        for holder, key in (place for example in examples for place in places_in(example)):
            if len(text := json.dumps(holder[key])) < 600:
                self._by_key.setdefault(key if isinstance(key, str) else 0, {})[text] = holder[key]
        self._by_key = {key: list(values.values()) for key, values in self._by_key.items()}
        self._keys = list(self._by_key)
        texts = (value for values in self._by_key.values() for value in values if isinstance(value, str))
        self._words = sorted({word for text in texts for word in text.split()})

    def change(self, document, source):
        for _ in range(source.choice((1, 1, 1, 2, 4))):
            # By key first, or nearly every change would fall on one of the many numbers in a shuffle.
            by_key = {}
            for holder, key in places_in(document):
                by_key.setdefault(key if isinstance(key, str) else type(holder[key]), []).append((holder, key))
            if by_key:
                self._change(*source.choice(source.choice(list(by_key.values()))), source)

    def _change(self, holder, key, source):
        value, roll = holder[key], source.random()
        if roll < 0.1:
            del holder[key]
        elif roll < 0.2 and isinstance(holder, list):
            holder.insert(source.randint(0, len(holder)), deepcopy(value))
        elif roll < 0.2:
            other = source.choice(self._keys)
            holder[str(other)] = deepcopy(source.choice(self._by_key[other]))
        elif roll < 0.5 and isinstance(value, str):
            holder[key] = with_words_changed(value, self._words, source)
        elif roll < 0.5 and type(value) is int:
            holder[key] = value + source.choice((-10, -2, -1, 1, 2, 10))
        else:
            holder[key] = deepcopy(source.choice(ODD_VALUES if roll < 0.75 else self._by_key.get(key, self._by_key[0])))
