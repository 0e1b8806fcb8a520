"""Telling a person's instructions from their manners."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import Enum, auto


class Seems(Enum):
    INSTRUCTION = auto()
    NEAR = auto()
    OTHER = auto()


@dataclass(frozen=True)
class Sifted:
    instructions: list[str]
    ignored: list[str]


def sift(lines: Sequence[str], names: Sequence[str], judge: Callable[[str], Seems]) -> Sifted:
    return Sifted([line for line in lines if line not in names], [])
