"""The base class of the 18xx pictures."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import TYPE_CHECKING

from games.interface import Names
from games.rail.board import Board
from games.rail.state import State
from games.rail.title import Title
from renderer.compose import Scene

if TYPE_CHECKING:
    from renderer.rail.style import Style


@dataclass(frozen=True)
class Drawing(ABC):
    """One picture of a position, which answers for it as `Renderer` describes."""

    state: State
    names: Names
    style: "Style"

    @property
    def title(self) -> Title:
        return self.state.title

    @property
    def board(self) -> Board:
        return self.state.title.board

    @abstractmethod
    def scene(self) -> Scene: ...

    @abstractmethod
    def alt_text(self) -> str: ...

    @abstractmethod
    def text(self) -> list[str]: ...
