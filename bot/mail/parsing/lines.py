"""A line of a body, whether it came as plain text or as HTML."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

_PLAINER = {
    **dict.fromkeys(map(ord, "‘’‚‛"), "'"),
    **dict.fromkeys(map(ord, "“”„‟"), '"'),
    **dict.fromkeys(map(ord, "\xa0\u2007\u202f\u3000"), " "),
    **dict.fromkeys(map(ord, "\ufeff\u200b\u200e\u200f\u2060\xad\ufffc\u034f")),
    **dict.fromkeys([*range(0x202A, 0x202F), *range(0x2066, 0x206A)]),
}
_SPEECH = re.compile(r"(?i)\W{0,3}(say|note)\b")


@dataclass(frozen=True)
class Line:
    """One line of a mail's text, and whether it is marked as quoted."""

    text: str
    quoted: bool = False
    opens_original: bool = False  # the markup says that an unmarked original begins here


@dataclass(frozen=True)
class Block:
    """Lines that the sender wrote together, and where they stand among the quotes."""

    lines: tuple[str, ...]
    follows_quote: bool = False  # directly
    is_below_quotes: bool = False  # all of them
    may_be_quoted: bool = False  # it could be the rest of a quoted line that was wrapped


class Rejoined(str):
    """A line that we guess was wrapped. It keeps its pieces, since only the rules can tell if one is a move."""

    pieces: Sequence[str]

    @classmethod
    def of(cls, text: str, pieces: Sequence[str]) -> Self:
        line = cls(text)
        line.pieces = pieces
        return line


def plainer(text: str) -> str:
    """Replace curly quotes and odd spaces, and drop invisible marks."""
    return text.translate(_PLAINER)


def printable(text: str) -> str:
    """Drop control characters and extra spaces, but keep the joiners that emoji and some scripts need."""
    text = " ".join(re.sub(r"[\x00-\x08\x0e-\x1b\x7f-\x9f]", "", text).split())
    return unicodedata.normalize("NFC", text) if len(text) < 2000 else text  # quadratic in a run of accents


def is_speech(text: str) -> bool:
    """Whether the rest of the line is the person's own words, whatever they look like."""
    return bool(_SPEECH.match(text))
