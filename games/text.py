"""Small pieces of English."""

import re
from collections.abc import Iterable

# Python takes these for unprintable: emoji newer than itself, a regional flag's letters, and the joiners within
# an emoji or a word of a script such as Persian.
PART_OF_THE_TEXT = re.compile(
    r"[\U0001f300-\U0001faff](?:[\U000e0061-\U000e007a]{4,6}\U000e007f)?"
    r"|(?<=[^\x00-\u05ff\u2000-\u206f])[\u200c\u200d](?=[^\x00-\u05ff\u2000-\u206f])"
)


def listed(items: Iterable[str], last: str = "and", most: int | None = None) -> str:
    """Join items as "A, B and C" or, past `most`, as "A, B and 7 more"."""
    names = list(items)
    if most is not None and len(names) > most + 1:
        names = [*names[:most], f"{len(names) - most} more"]
    if len(names) < 2:
        return "".join(names)
    return f"{', '.join(names[:-1])} {last} {names[-1]}"


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"


def one_line(text: str) -> str:
    """Remove control characters and extra spaces."""
    if text.isprintable():
        return " ".join(text.split())
    kept = {at for part in PART_OF_THE_TEXT.finditer(text) for at in range(*part.span())}
    letters = (letter for at, letter in enumerate(text) if letter.isprintable() or letter.isspace() or at in kept)
    return " ".join("".join(letters).split())


def quoted(text: str, longest: int = 40) -> str:
    """Quote somebody's own words for a refusal, shortened and on one line."""
    text = one_line(text[: longest * 4])
    return f'"{text[:longest]}…"' if len(text) > longest else f'"{text}"'
