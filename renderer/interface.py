"""What a game's renderer must answer."""

from dataclasses import dataclass
from typing import Any, Protocol

from games.interface import Names, Subject
from games.vocabulary import Vocabulary
from renderer.compose import Scene


@dataclass(frozen=True)
class Picture:
    png: bytes
    alt_text: str


class Renderer(Protocol):
    """Made from views alone. Safe to call from any thread."""

    subjects: Vocabulary
    """Everything that can be asked for by name. Its words are subjects."""
    main_subjects: tuple[str, ...]
    """The few that deserve a button."""

    def scene(self, view: Any, names: Names, subject: Subject = "") -> Scene: ...

    def alt_text(self, view: Any, names: Names, subject: Subject = "") -> str: ...

    def text(self, view: Any, names: Names, subject: Subject = "") -> list[str]:
        """Everything that the picture shows, as plain lines."""
