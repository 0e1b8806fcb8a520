"""Knowing a signature by its looks, when no sign-off comes above it."""

import re
from collections.abc import Sequence

from games.vocabulary import plain_words

LONGEST_SIGNATURE = 12  # lines, all of which are quoted back to their writer
MOST_HEADINGS = 4

_NUMBER = r"(?:[ ()./-]{0,3}\d){7}"
_CONTACT = re.compile(
    rf"(?i)(?:\+|\b(?:tel\w*|phone|mob\w*|m[oó]vil|cell|fax|office|direct)\b[.: ]*|\b[tmp] ?[.:] *\+?){_NUMBER}"
    r"|(?<!\S)(?:https?://|www\.)\w"
)
_AFTER_A_NAME = re.compile(r" ?[,|·•(] ?| [-–—/] ")
_SMALL_WORDS = {"of", "and", "for", "the", "at", "de", "del", "la", "y", "e", "da", "do", "et", "von", "van", "und"}


def signature_opening(lines: Sequence[str], names: Sequence[str]) -> Sequence[str]:
    """The first of a mail's last lines, if they show these to be a signature.

    That is the sender's name with more beside it, or a telephone number or web address under any capitalised headings.
    """
    if len(lines) > LONGEST_SIGNATURE:
        return ()
    name, *beside = _AFTER_A_NAME.split(lines[0][:200], maxsplit=1)
    if beside and plain_words(name) in filter(None, map(plain_words, names)) and _is_heading(beside[0], fewest=1):
        return lines[:1]
    for at, line in enumerate(lines[: MOST_HEADINGS + 1]):
        if (contact := _CONTACT.search(line[:200])) and _is_heading(line[: contact.start()], fewest=0):
            return lines[: at + 1]
        if not _is_heading(line, fewest=1 if at else 2):  # one word under a move may be a city that it needs
            break
    return ()


def is_contact(line: str) -> bool:
    return bool(_CONTACT.match(line[:200]))


def _is_heading(line: str, fewest: int) -> bool:
    words = [word for word in re.findall(r"[^\W\d_][\w'.]*", line[:200]) if word not in _SMALL_WORDS]
    return len(words) >= fewest and all(word[0].isupper() for word in words) and not re.search("[;?!]", line)
