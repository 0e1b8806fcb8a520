"""Small pieces of English."""

from collections.abc import Iterable


def listed(items: Iterable[str], last: str = "and", most: int | None = None) -> str:
    """ "A, B and C", or "A, B and 7 more" past `most`."""
    names = list(items)
    if most is not None and len(names) > most + 1:
        names = [*names[:most], f"{len(names) - most} more"]
    if len(names) < 2:
        return "".join(names)
    return f"{', '.join(names[:-1])} {last} {names[-1]}"


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"


def one_line(text: str) -> str:
    """Without control characters or extra spaces."""
    return " ".join("".join(letter for letter in text if letter.isprintable() or letter.isspace()).split())


def quoted(text: str, longest: int = 40) -> str:
    """Somebody's own words, short and on one line, for use in a refusal."""
    text = one_line(text[: longest * 4])
    return f'"{text[:longest]}…"' if len(text) > longest else f'"{text}"'
