"""The base class of 1858's pictures."""

from abc import ABC, abstractmethod
from dataclasses import dataclass

from games.interface import Names
from games.rail.state import State
from renderer.compose import Scene


@dataclass(frozen=True)
class Drawing(ABC):
    """One picture of a position, which answers for it as `Renderer` describes."""

    state: State
    names: Names

    @abstractmethod
    def scene(self) -> Scene: ...

    @abstractmethod
    def alt_text(self) -> str: ...

    @abstractmethod
    def text(self) -> list[str]: ...
