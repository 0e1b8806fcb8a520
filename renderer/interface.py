"""What a game's renderer must answer."""

from dataclasses import dataclass
from typing import Any, Protocol

from games.interface import Names
from renderer.painting import Scene


@dataclass(frozen=True)
class Picture:
    png: bytes
    alt_text: str


class Renderer(Protocol):
    """Made from views alone. Safe to call from any thread."""

    def scene(self, view: Any, names: Names) -> Scene: ...

    def alt_text(self, view: Any, names: Names) -> str: ...

    def text(self, view: Any, names: Names) -> list[str]:
        """Everything that the picture shows, as plain lines."""
