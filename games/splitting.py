"""Splitting a line into moves where people join them with a comma or "and", and not with a semicolon."""

import re
from collections.abc import Callable
from typing import Any, Protocol, runtime_checkable

from games.interface import Names
from games.vocabulary import move_words

JOINT = re.compile(r"(?i)((?:\s*(?:,|\.(?=\s)|\band\b|(?<=\s)&(?=\s)))+\s*)")
"""Commas, full stops, "and" and "&", with the space around them."""


@runtime_checkable
class SplitsMoves(Protocol):
    """A game that can tell where one of its moves ends and the next begins."""

    def split_moves(self, position: Any, text: str, names: Names) -> list[str]:
        """The moves in text that has no semicolon: "go cuenca and treat twice" has three.

        Splitting one of the results again must leave it whole. Raises Ambiguous if the text has two readings.
        """


def split_at_joints(text: str, begins_a_move: Callable[[str, str], bool]) -> list[str]:
    """Split at each joint for which `begins_a_move(the move so far, the text up to the next joint)` is true."""
    first, *others = JOINT.split(text)
    moves = [first]
    for joint, part in zip(others[::2], others[1::2], strict=True):
        if not move_words(moves[-1]):
            moves[-1] = part
        elif move_words(part) and begins_a_move(moves[-1], part):
            moves.append(part)
        else:
            moves[-1] += joint + part
    return [move.strip() for move in moves]
