"""Plain text into lines, undoing the wrapping that was added on the way."""

from collections.abc import Iterator

from bot.mail.parsing import errors
from bot.mail.parsing.errors import Unreadable
from bot.mail.parsing.limits import MOST_LINES
from bot.mail.parsing.lines import Line, plainer

# Mail programs wrap somewhere between these columns.
NARROWEST = 70
WIDEST = 80


def plain_lines(text: str, flowed: bool = False, delsp: bool = False) -> list[Line]:
    rows = text.splitlines()
    if len(rows) > MOST_LINES:
        raise Unreadable(errors.TOO_MANY_LINES)
    return [as_line(row) for row in (_unflowed(rows, delsp) if flowed else rows)]


def as_line(row: str, quoted: bool = False) -> Line:
    row = plainer(row)
    return Line(row, quoted or row.lstrip().startswith(">"))


def _unflowed(rows: list[str], delsp: bool) -> Iterator[str]:
    """RFC 3676: a row that ends in a space runs on into the next at the same depth of quoting."""
    pieces: list[str] = []
    open_depth = 0
    for row in rows:
        depth = len(row) - len(row.lstrip(">"))
        words = row[depth:].removeprefix(" ")
        if pieces and (depth != open_depth or words == "-- "):
            yield "".join(pieces)
            pieces = []
        if not pieces:
            pieces, open_depth = [">" * depth + " " if depth else ""], depth
        runs_on = words.endswith(" ") and words != "-- "
        pieces.append(words[:-1] if runs_on and delsp else words)
        if not runs_on:
            yield "".join(pieces)
            pieces = []
    if pieces:
        yield "".join(pieces)


def was_full(row: str, following: str) -> bool:
    """Whether the first word of the following row would not have fitted on this one."""
    width, word = len(row.rstrip()), following.partition(" ")[0]
    return bool(word) and 40 <= width <= WIDEST and width + 1 + len(word) > NARROWEST
