"""Pictures of a game's past, which need more than its position holds."""

from collections.abc import Sequence
from typing import Protocol, runtime_checkable

from games.interface import LogEvent, Subject


@runtime_checkable
class DrawsFromLog(Protocol):
    """A game with a picture that is drawn from its log."""

    def needs_log(self, subject: Subject) -> bool: ...

    def subject_from_log(self, subject: Subject, events: Sequence[LogEvent]) -> Subject:
        """Return the subject to draw in its place, given every event that stands, from the set-up on."""
