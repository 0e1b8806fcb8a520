"""Reading the words that follow a command."""

import re

from games.refusals import Refusal
from games.vocabulary import Vocabulary, plain_words

NAMING = re.compile(r"(?is)(.*?)\s*\bas\s+(\S.*)")
CALLING = re.compile(r'(?is)(.*?)\b(?:called|named)\s+(?:["“]([^"”]*)["”](.*)|(\S.*))')


def with_game_name(words: str) -> tuple[str, str]:
    """Split off a game's name, as in "iberia called Friday club". Without quotes, it is the rest of the line."""
    found = CALLING.fullmatch(words[:2000])
    return (found[1] + (found[3] or ""), found[2] or found[4] or "") if found else (words, "")


def with_name(words: str) -> tuple[str, str]:
    """Split a name off the end, as in "iberia as Ana"."""
    rest, name = found.groups() if (found := NAMING.fullmatch(words)) else (words, "")
    if "@" in name:
        raise Refusal("A name must not be an address, since the table sees it.")
    return rest, name


def first_word(known: Vocabulary, words: str) -> tuple[str, str]:
    """Return which known word the first word means, and the rest."""
    first, _, rest = words.strip().partition(" ")
    return known.find(first), rest.strip()


def number_in(words: str) -> int | None:
    """Return the first whole number among the words."""
    return next((int(word) for word in plain_words(words) if word.isdecimal() and len(word) < 9), None)
