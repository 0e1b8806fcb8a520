"""The blanks in a story's text, such as {red}, which are filled with the group's own names."""

import re
from collections.abc import Sequence

from games.pandemic.board import COLOURS
from games.pandemic.legacy.story.format import Passage, Script
from games.pandemic.legacy.story.schema import as_id

BLANK = re.compile(r"\{([^{}]*)\}")
NAMES = (*COLOURS, "first", "second", "veteran", "survivors", "lost", "fallen", "worst-city")
"""What a blank can hold, besides a character's id."""


def blanks_in(script: Script, passage: Passage) -> list[str]:
    """Return a passage's blanks in order. In a version 1 file, braces are only text."""
    return [as_id(blank) for blank in BLANK.findall(passage.text)] if script.version > 1 else []


def filled(text: str, words: Sequence[str]) -> str:
    """Put the words in the text's blanks, in order, with a capital at the start of a sentence."""
    unused = iter(words)

    def word_for(blank: re.Match[str]) -> str:
        word = next(unused, blank[0])
        starts_a_sentence = re.search(r'(^|[.!?]["”]? )["“]?$', text[: blank.start()])
        return word[:1].upper() + word[1:] if starts_a_sentence else word

    return BLANK.sub(word_for, text)
