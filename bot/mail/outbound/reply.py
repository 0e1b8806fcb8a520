"""The answer to one mail, in the form in which it is stored until it has been sent."""

from base64 import b64decode, b64encode
from dataclasses import asdict, dataclass, field
from typing import Any

from bot.mail.asks import Ask, load_ask

FORMAT = 1


@dataclass
class Answer:
    """The replies to all of a mail's commands, as plain text. Its fields are stored JSON keys."""

    parts: list[list[str]] = field(default_factory=list)
    """Each a style, then its lines."""
    offers: list[str] = field(default_factory=list)
    """Replies to suggest, in place of the usual ones."""
    asks: list[Ask] = field(default_factory=list)
    """What a reply to it may answer."""
    picture: list[str] = field(default_factory=list)
    """In place of the board: a PNG in base 64, and its description."""
    files: list[list[str]] = field(default_factory=list)
    position: bool = False
    """The board is wanted."""
    told_up_to: int = 0
    """The last log entry that it has told of."""
    in_reply_to: str = ""

    def say(self, *lines: str) -> None:
        self._add("text", lines)

    def stress(self, *lines: str) -> None:
        self._add("stress", lines)

    def quote(self, *lines: str) -> None:
        self._add("quote", lines)

    def _add(self, style: str, lines: tuple[str, ...]) -> None:
        if kept := [line for line in lines if line]:
            self.parts.append([style, *kept])

    def show(self, png: bytes, description: str) -> None:
        self.picture = [b64encode(png).decode(), description]

    def attach(self, name: str, content: bytes) -> None:
        self.files.append([name, b64encode(content).decode()])

    @property
    def attachments(self) -> list[tuple[str, bytes]]:
        return [(name, b64decode(content)) for name, content in self.files]

    def to_json(self) -> dict[str, Any]:
        return {"format": FORMAT, **asdict(self), "asks": [str(ask) for ask in self.asks]}

    @staticmethod
    def from_json(stored: dict[str, Any]) -> "Answer":
        answer = Answer(**{key: value for key, value in stored.items() if key != "format"})
        answer.asks = [load_ask(ask) for ask in stored["asks"]]
        return answer
