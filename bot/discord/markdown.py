"""Fitting plain text into Discord's markup and limits."""

import re
from collections.abc import Iterable, Sequence

from games.campaigns import StoryCard
from games.interface import Line

LONGEST_MESSAGE = 2000
ZERO_WIDTH = "\u200b"
MARKUP = re.compile(r"[\\*_~|`<>\[\]#]")
LIST_ITEM = re.compile(r"(?m)^(\s*\d*)([-.] )")
MENTION_OR_LINK = re.compile(r"@|:(?=//)|\.(?=gg/)")


def escape(text: str) -> str:
    """Return text that Discord shows as it is: no markup, mention, timestamp or link."""
    text = MARKUP.sub(lambda found: f"\\{found[0]}", text)
    text = LIST_ITEM.sub(lambda found: f"{found[1]}\\{found[2]}", text)
    return MENTION_OR_LINK.sub(lambda found: found[0] + ZERO_WIDTH, text)


def length(text: str) -> int:
    """Count UTF-16 units, the stricter of the ways that Discord counts."""
    return len(text.encode("utf-16-le", "replace")) // 2


def truncate(text: str, most: int) -> str:
    if length(text) <= most:
        return text
    text = text[: most - 1]
    while length(text) >= most:
        text = text[:-1]
    return f"{text}…"


def _narrated(line: Line) -> str:
    if isinstance(line, StoryCard):
        return f"### 📜 {escape(line.title)}\n{escape(line.body)}"
    return f"> **{escape(line.text)}**" if line.urgent else f"> {escape(line.text)}"


def with_narration(above: Sequence[str], narration: Sequence[Line], below: Sequence[str] = ()) -> str:
    """Join lines into one message. If it is too long, the oldest narration is dropped first, and lasting lines last."""
    told = list(map(_narrated, narration))
    earlier = "> *Earlier moves are in /log.*"
    if narration and below:
        below = ["", *below]
    room = LONGEST_MESSAGE - length("\n".join([*above, earlier, *below]))
    places: list[int] = []
    for at in sorted(range(len(told)), key=lambda at: (at == len(told) - 1, narration[at].lasting, at), reverse=True):
        if (room := room - length(told[at]) - 1) < 0:
            break
        places.append(at)
    kept = [told[at] for at in sorted(places)]
    return _fitted([*above, *([] if kept == told else [earlier]), *kept, *below])


def _fitted(lines: Sequence[str]) -> str:
    """Fit lines into one message by shortening the longest, as cutting off the end would lose the question."""
    sizes = [length(line) for line in lines]
    room, most = LONGEST_MESSAGE - len(lines) + 1, max(sizes, default=0)
    while most > 1 and sum(min(size, most) for size in sizes) > room:
        most -= 1
    return truncate("\n".join(truncate(line, most) for line in lines), LONGEST_MESSAGE)


def pages(lines: Iterable[str]) -> list[str]:
    """Split lines among as many messages as they need."""
    found = [""]
    for line in lines:
        if length(found[-1]) + length(line) >= LONGEST_MESSAGE:
            found.append("")
        found[-1] += f"{truncate(line, LONGEST_MESSAGE - 1)}\n"
    return [page.strip() for page in found if page.strip()]
