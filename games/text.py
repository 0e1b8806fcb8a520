"""Small pieces of English."""

from collections.abc import Iterable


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
    return " ".join("".join(letter for letter in text if letter.isprintable() or letter.isspace()).split())


def quoted(text: str, longest: int = 40) -> str:
    """Quote somebody's own words for a refusal, shortened and on one line."""
    text = one_line(text[: longest * 4])
    return f'"{text[:longest]}…"' if len(text) > longest else f'"{text}"'
