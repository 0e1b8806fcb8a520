"""What a person newly wrote, as blocks of clean lines."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby, takewhile

from bot.mail.parsing import errors
from bot.mail.parsing.bodies import Body
from bot.mail.parsing.errors import Unreadable
from bot.mail.parsing.limits import MOST_NEW_LINES
from bot.mail.parsing.lines import Block, Rejoined, printable
from bot.mail.parsing.plain import WIDEST, was_full
from bot.mail.parsing.quotes import unquoted_blocks

_BULLET = re.compile(r"(?:[-*+–—] |[-–](?=[^\W\d])|[•·◦▪‣●■\uf0b7] ?|\(?\d{1,2}[.)](?: |(?=[^\W\d])))(?=\S)")
_RULE = re.compile(r"[-_=*—~]{3,}")
# How plain text spells a link or a picture.
_RESIDUE = re.compile(r"<mailto:[^<>\s]*>|\[(?:cid|image):[^\[\]]*\]")


def new_text(body: Body) -> tuple[Block, ...]:
    """Return the blocks outside the quotes. Blank lines and rules set one apart from the next."""
    blocks: list[Block] = []
    count = 0
    for stretch in unquoted_blocks(body.lines, body.hard_wrapped):
        rows = ["" if _RULE.fullmatch(row.strip()) else row for row in takewhile(_is_before_signature, stretch.lines)]
        if (count := count + sum(bool(row.strip()) for row in rows)) > MOST_NEW_LINES:
            raise Unreadable(errors.TOO_MUCH_WRITTEN)
        if any("\ufffd" in row for row in rows):
            raise Unreadable(errors.bad_encoding(body.encoding))
        for is_text, lines in groupby(map(_line, _paragraphs(rows, body.hard_wrapped)), key=bool):
            if is_text:
                blocks.append(replace(stretch, lines=tuple(lines)))
                stretch = replace(stretch, follows_quote=False)
    return tuple(blocks)


def _line(pieces: list[str]) -> str:
    line = printable(_RESIDUE.sub("", " ".join(pieces)))
    line = line[bullet.end() :] if (bullet := _BULLET.match(line)) else line
    return Rejoined.of(line, [printable(piece) for piece in pieces]) if pieces[1:] else line


def _is_before_signature(row: str) -> bool:
    """Return False for the "-- " that opens a signature. "--" may be a divider, so is left to `sift`."""
    return not (row.startswith("-- ") and row.strip() == "--")


def _paragraphs(rows: list[str], hard_wrapped: bool) -> Iterator[list[str]]:
    """Group the rows that seem to be one line which the mail program wrapped."""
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
