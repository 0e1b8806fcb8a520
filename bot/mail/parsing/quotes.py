"""Separating what a person typed from what their mail program quoted.

A marked quote has ">" or a blockquote, and people write above, inside and below it. An unmarked one has no sure end,
so nothing from its beginning onwards is read.
"""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence

from bot.mail.parsing.lines import Block, Line
from bot.mail.parsing.marks import END_MARK, MARKER
from bot.mail.parsing.plain import was_full
from bot.mail.parsing.quote_headers import TITLE, attribution, header_block, is_title

# Our marks may come back wrapped, or run together with their neighbours.
_MARKER = re.compile(r"[\s>]{1,20}".join(map(re.escape, MARKER.rstrip(".").split())))
_END = re.compile(r"[\s>]{1,20}".join(map(re.escape, END_MARK.split())) + r"\b")
_FULL_STOP = re.compile(r"[.!?:] ?$")


def unquoted_blocks(lines: Sequence[Line], hard_wrapped: bool) -> Iterator[Block]:
    """Yield each stretch of the person's own lines between quotes, blank lines included."""
    lines = [piece for line in lines for piece in _split_at_title(line)]
    markers, ends = _find_mark(lines, _MARKER), _find_mark(lines, _END)
    marked, quote_follows = list(markers), _quote_follows(lines)
    last_quoted = max((at for at, line in enumerate(lines) if line.quoted), default=len(lines))
    stretch: list[str] = []
    at = start = 0
    while at < len(lines):
        line = lines[at]
        length, is_certain = attribution(lines, at)
        if line.quoted:
            length = 1
        elif at in markers:
            before = line.text[: markers[at]]
            if any(map(str.isalnum, before)) and not attribution([Line(before)], 0)[0]:
                stretch.append(before)
            break
        elif at in ends and not line.text[: ends[at]].strip(" *_|"):
            stretch = []  # our mail has lost its first line, so there is no telling where it begins
            break
        elif length and quote_follows[at + length]:
            pass
        elif is_certain:
            # Unless they typed between the attribution and its marked quote, the quote is unmarked.
            ours = marked[found] if (found := bisect_left(marked, at)) < len(marked) else at
            if not lines[ours].quoted or any(attribution(lines, n)[1] for n in range(at + length, ours)):
                break
        elif line.opens_original or is_title(lines, at) or header_block(lines, at):
            length = int(not header_block(lines, at))
            length += header_block(lines, at + length) or attribution(lines, at + length)[0]
            is_ours = any("Turnpost" in one.text for one in lines[at : at + length])  # or else it is forwarded
            if not (is_ours and quote_follows[at + length]):
                break
        elif hard_wrapped and (length := _wrapped_quote_length(lines, at)):
            if _FULL_STOP.search(lines[at - 1].text) or not _FULL_STOP.search(lines[at + length - 1].text):
                yield Block(tuple(one.text for one in lines[at : at + length]), may_be_quoted=True)
        else:
            stretch.append(line.text)
            at += 1
            continue
        if stretch:
            yield Block(tuple(stretch), follows_quote=start > 0)
        at = start = at + length
        stretch = []
    yield Block(tuple(stretch), follows_quote=start > 0, is_below_quotes=start > last_quoted)


def _wrapped_quote_length(lines: Sequence[Line], at: int) -> int:
    """Count the lines here that seem to be the rest of a quoted line, wrapped without being marked."""
    if at and lines[at - 1].quoted:
        for end in range(at, min(len(lines), at + 12)):
            if lines[end].quoted:
                return end - at
            if not was_full(lines[end - 1].text, lines[end].text):
                break
    return 0


def _split_at_title(line: Line) -> list[Line]:
    """Split a line at a title such as "--- Original message ---". Samsung runs it into its neighbours."""
    title = None if line.quoted else TITLE.search(line.text)
    if not (title and "@" in line.text[title.end() :]):
        return [line]
    return [Line(text) for text in (line.text[: title.start()], title[0], line.text[title.end() :]) if text.strip()]


def _find_mark(lines: Sequence[Line], mark: re.Pattern[str]) -> dict[int, int]:
    """Return the column at which a mark begins, by the index of its line."""
    text = "\n".join(line.text for line in lines)
    places = {}
    start = 0
    found = mark.search(text)
    for index, line in enumerate(lines):
        end = start + len(line.text) + 1
        if found and found.start() < end:
            places[index] = found.start() - start
            found = mark.search(text, end)
        start = end
    return places


def _quote_follows(lines: Sequence[Line]) -> list[bool]:
    """For each place, whether the next thing written is a marked quote or our first line."""
    follows = [False] * (len(lines) + 1)
    for at in reversed(range(len(lines))):
        text = lines[at].text.strip()
        follows[at] = lines[at].quoted or bool(_MARKER.match(text)) or (not text and follows[at + 1])
    return follows
