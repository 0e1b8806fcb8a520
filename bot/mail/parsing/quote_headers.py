"""What mail programs write above a quote: "On Friday, Ben wrote:", a rule with a title, or a block of headers.

They are known in any language by their shape, and by holding a date, a time, an address or our own name.
"""

import re
from collections.abc import Sequence

from bot.mail.parsing.lines import Line, is_speech

LONGEST = 400  # nothing longer is one of these, which also bounds the cost of the patterns

_ADDRESS = re.compile(r"[\w.+=-]{1,64}@[\w.-]+")
_DATE = re.compile(r"(?<!\d)(?:(?:19|20|25)\d\d|\d\d?[./-]\d\d?[./-]\d\d)(?!\d)")
_TIME = re.compile(r"\d[:.h]\d\d")
_FIELD = re.compile(r"\*?([^\W\d](?:[^\W\d]|[ -]){0,20}?) ?[:：]")
TITLE = re.compile(r"(?<![-‐])[-‐]{3,40} ?[^\W\d](?:[^-‐]|(?<=\w)-(?=\w)){3,200}[-‐]{3,40}")


def _text(lines: Sequence[Line], at: int) -> str:
    fits = at < len(lines) and not lines[at].quoted and len(lines[at].text) <= LONGEST
    return lines[at].text.strip() if fits and not is_speech(lines[at].text) else ""


def _clues(text: str) -> set[str]:
    """Return which of a sender, a date and a time the text has."""
    bare = _ADDRESS.sub("", text)
    found = {"sender": bare != text or "Turnpost" in text, "date": _DATE.search(bare), "time": _TIME.search(bare)}
    return {clue for clue, is_there in found.items() if is_there}


def is_title(lines: Sequence[Line], at: int) -> bool:
    """Whether this is a line such as "--- Original message ---", with something about that message in or under it."""
    if not TITLE.fullmatch(_text(lines, at)):
        return False
    return any("sender" in _clues(line.text[:LONGEST]) for line in lines[at : at + 4])


def header_block(lines: Sequence[Line], at: int) -> int:
    """Count the lines of a block of headers here, if there is one. "Ana: treat" has a header's shape too."""
    if not (_FIELD.match(first := _text(lines, at)) and (_clues(first) or "[tp" in first)):
        return 0
    fields: dict[str, int] = {}
    for index in range(at, at + 8):
        if (field := _FIELD.match(text := _text(lines, index))) and field[1] != "Turnpost":
            fields.setdefault(field[1], index)
        elif text and not _text(lines, index - 1):  # a long header may run on, but not across a blank line
            break
    senders = sum("sender" in _clues(lines[index].text) for index in fields.values())
    dates = sum("date" in _clues(lines[index].text) for index in fields.values())
    is_block = len(fields) > 1 and senders and (senders + dates > 1 or "Turnpost" in first or first.endswith(">"))
    return max(fields.values()) + 1 - at if is_block else 0


def attribution(lines: Sequence[Line], at: int) -> tuple[int, bool]:
    """Return how many lines an attribution takes here, and whether it is one even with no quote after it."""
    text = _text(lines, at)
    for length in range(1, 5) if _clues(text) else ():
        clues = _clues(text)
        if text.rstrip("-* ").endswith((":", "：")) and ("sender" in clues or len(clues) > 1):
            return length, {"sender", "date"} <= clues
        following = _text(lines, at + length)
        # A short line with a date was not wrapped. It may be "away 5 Jan 2027".
        was_wrapped = text.endswith((",", "<")) or len(text) + len(following.partition(" ")[0]) >= 60
        if not following or not was_wrapped or {"sender", "date"} <= _clues(following):
            return length if {"sender", "date"} <= clues else 0, False
        text = f"{text} {following}"
    return 0, False
