"""Separating what a person typed from what their mail program quoted."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence

from bot.mail.reading.lines import Line
from bot.mail.reading.marks import END_MARK, MARKER
from bot.mail.reading.openings import TITLE, attribution, is_forward, is_header_block, is_title
from bot.mail.reading.plain import was_full

# Our marks may come back wrapped, or run together with their neighbours.
_MARKER = re.compile(r"[\s>]{1,20}".join(map(re.escape, MARKER.rstrip(".").split())))
_END = re.compile(r"[\s>]{1,20}".join(map(re.escape, END_MARK.split())) + r"\b")


def typed(lines: Sequence[Line], hard_wrapped: bool) -> Iterator[list[str]]:
    """Each stretch of the person's own lines between quotes."""
    lines = [piece for line in lines for piece in _split_at_title(line)]
    markers, ends = _places(lines, _MARKER), _places(lines, _END)
    marked, ended = list(markers), list(ends)
    last_end = ended[-1] if ended else -1
    quote_follows = _quote_follows(lines, markers)
    stretch: list[str] = []
    at = 0
    while at < len(lines):
        line = lines[at]
        length, certain = attribution(lines, at)
        if line.quoted:
            after = at + 1
        elif is_forward(lines, at):
            break
        elif length and quote_follows[at + length]:
            after = at + length
        elif at in markers:
            before = line.text[: markers[at]]
            if any(map(str.isalnum, before)) and not attribution([Line(before)], 0)[0]:
                stretch.append(before)
            after = _after_original(lines, at, last_end, hard_wrapped)
        elif certain or line.opens_original or is_title(lines, at) or is_header_block(lines, at):
            following = bisect_left(marked, at)
            is_marked = following < len(marked) and lines[marked[following]].quoted
            if (
                is_marked
                and certain
                and not any(attribution(lines, n)[1] for n in range(at + length, marked[following]))
            ):
                after = at + length  # they typed between the attribution and its quote
            elif quote_follows[heading_end := _after_heading(lines, at)]:
                after = heading_end
            else:
                after = _after_original(lines, at, last_end, hard_wrapped)
        elif at in ends and not line.text[: ends[at]].strip(" *_|"):
            # Our mail has lost its first line, so there is no telling where it begins.
            stretch = []
            after = _after_original(lines, at, last_end, hard_wrapped)
        else:
            stretch.append(line.text)
            at += 1
            continue
        if stretch:
            yield stretch
        stretch, at = [], after
    yield stretch


def _split_at_title(line: Line) -> list[Line]:
    """Samsung runs the reply, the title and the headers together."""
    title = None if line.quoted else TITLE.search(line.text)
    if not title:
        return [line]
    return [Line(text) for text in (line.text[: title.start()], title[0], line.text[title.end() :]) if text.strip()]


def _places(lines: Sequence[Line], mark: re.Pattern[str]) -> dict[int, int]:
    """The lines on which a mark begins, each with the column."""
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


def _quote_follows(lines: Sequence[Line], markers: dict[int, int]) -> list[bool]:
    """For each place, whether the next thing written is a marked quote or our first line."""
    follows = [False] * (len(lines) + 1)
    for at in reversed(range(len(lines))):
        text = lines[at].text
        is_ours = at in markers and not text[: markers[at]].strip()
        follows[at] = lines[at].quoted or is_ours or (not text.strip() and follows[at + 1])
    return follows


def _after_heading(lines: Sequence[Line], at: int) -> int:
    """Past a title and the few headers or the attribution under it."""
    end = at + 1
    while end < min(len(lines), at + 8) and not lines[end].quoted and ":" in lines[end].text[:24]:
        if _MARKER.search(lines[end].text):
            break
        end += 1
    return end + attribution(lines, end)[0]


def _after_original(lines: Sequence[Line], at: int, last_end: int, hard_wrapped: bool) -> int:
    """Where an unmarked quote stops. If our last line is quoted inside it, what follows is an older mail's."""
    if last_end < at or lines[last_end].quoted:
        return len(lines)
    end = last_end + 1
    if _END.search(lines[last_end].text) is None:  # it was wrapped in the middle
        end += 1
    while hard_wrapped and end < len(lines) and was_full(lines[end - 1].text, lines[end].text):
        end += 1
    return end
