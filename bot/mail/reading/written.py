"""What a person newly wrote, as clean lines."""

import re
from collections.abc import Iterator
from itertools import takewhile

from bot.mail.reading import problems
from bot.mail.reading.bodies import Body
from bot.mail.reading.footers import is_footer
from bot.mail.reading.limits import MOST_NEW_LINES
from bot.mail.reading.lines import Rejoined, printable
from bot.mail.reading.plain import WIDEST, was_full
from bot.mail.reading.problems import Unreadable
from bot.mail.reading.quotes import typed

_BULLET = re.compile(r"(?:[-*+–—] |[-–](?=[^\W\d])|[•·◦▪‣●■\uf0b7] ?|\(?\d{1,2}[.)](?: |(?=[^\W\d])))(?=\S)")
_RULE = re.compile(r"[-_=*—]{3,}")
# How plain text spells a link or a picture.
_RESIDUE = re.compile(r"<mailto:[^<>\s]*>|\[(?:cid|image):[^\[\]]*\]")


def written(body: Body) -> tuple[str, ...]:
    stretches = [list(takewhile(_is_before_signature, rows)) for rows in typed(body.lines, body.hard_wrapped)]
    if sum(bool(row.strip()) for rows in stretches for row in rows) > MOST_NEW_LINES:
        raise Unreadable(problems.TOO_MUCH_WRITTEN)
    lines = []
    for rows in stretches:
        rows = ["" if _is_furniture(row) else row for row in rows]
        for pieces in _paragraphs(rows, body.hard_wrapped):
            line = printable(_RESIDUE.sub("", " ".join(pieces)))
            line = line[bullet.end() :] if (bullet := _BULLET.match(line)) else line
            if line and not _is_furniture(line):
                lines.append(Rejoined.of(line, [printable(piece) for piece in pieces]) if pieces[1:] else line)
    return tuple(lines)


def _is_before_signature(row: str) -> bool:
    """Two dashes with no space may just be a divider, so those are left for sifting, which can see what follows."""
    return not (row.startswith("-- ") and row.strip() == "--")


def _is_furniture(row: str) -> bool:
    return bool(_RULE.fullmatch(row.strip())) or is_footer(row)


def _paragraphs(rows: list[str], hard_wrapped: bool) -> Iterator[list[str]]:
    # One long line shows that this program does not wrap.
    wraps = hard_wrapped and not any(len(row.rstrip()) > WIDEST and " " in row[40:WIDEST] for row in rows)
    pieces: list[str] = []
    for row in rows:
        if pieces and not (wraps and was_full(pieces[-1], row.lstrip()) and not _BULLET.match(printable(row))):
            yield pieces
            pieces = []
        pieces.append(row)
    if pieces:
        yield pieces
