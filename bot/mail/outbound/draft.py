"""A mail's content, before it is laid out."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from games.campaigns import StoryCard
from games.interface import Line
from renderer.interface import Picture


def narration_parts(lines: Iterable[Line]) -> list[list[str]]:
    """Return narration as a mail's paragraphs: story cards under their titles, and the rest quoted."""
    parts: list[list[str]] = []
    for line in lines:
        if isinstance(line, StoryCard):
            parts += [["title", line.title], ["story", line.body]]
        elif parts and parts[-1][0] == "quote":
            parts[-1].append(line.text)
        else:
            parts.append(["quote", line.text])
    return parts


@dataclass
class Draft:
    """The content of a mail, before it is laid out. `offers` are suggested replies, and `asks` what a reply answers."""

    subject: str
    parts: list[list[str]] = field(default_factory=list)
    """The paragraphs: each is a key of `mime.STYLES`, and then its lines."""
    offers: list[str] = field(default_factory=list)
    picture: Picture | None = None
    text_view: list[str] = field(default_factory=list)
    files: list[tuple[str, bytes]] = field(default_factory=list)
    asks: list[str] = field(default_factory=list)
    is_answer: bool = False

    def add(self, style: str, *lines: str) -> None:
        """Add a paragraph, unless it is empty."""
        if kept := [line for text in lines for line in text.splitlines() if line]:
            self.parts.append([style, *kept])
