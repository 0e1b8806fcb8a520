"""The `Renderer` interface that each game's pictures implement."""

from dataclasses import dataclass
from typing import Any, Protocol

from games.interface import Names, Subject
from games.vocabulary import Vocabulary
from renderer.compose import Scene


@dataclass(frozen=True)
class Picture:
    """A painted picture and its description."""

    png: bytes
    alt_text: str


class Renderer(Protocol):
    """Draws one game. It works from views alone, and must be safe to call from any thread."""

    subjects: Vocabulary
    """Everything that can be asked for by name. Its words are subjects."""
    main_subjects: tuple[str, ...]
    """The few subjects that get a button."""

    def scene(self, view: Any, names: Names, subject: Subject = "") -> Scene:
        """Lay out the picture of a subject. "" is the board."""

    def alt_text(self, view: Any, names: Names, subject: Subject = "") -> str:
        """Describe the picture briefly, for a screen reader."""

    def text(self, view: Any, names: Names, subject: Subject = "") -> list[str]:
        """Return everything that the picture shows, as plain lines."""
