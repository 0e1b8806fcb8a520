"""The stored values that front ends find in the referee's answers, so that they need not import `storage`."""

from storage.announcements import (
    Announcement,
    GameMoved,
    MovesProposed,
    PlayerAway,
    PlayerMissing,
    SeatOpened,
    VoteCalled,
)
from storage.database import StorageError
from storage.games import Status, Table
from storage.log import EntryKind
from storage.menus import Purpose, ShownQuestion
from storage.outbox import Notice

__all__ = [
    "Announcement",
    "EntryKind",
    "GameMoved",
    "MovesProposed",
    "Notice",
    "PlayerAway",
    "PlayerMissing",
    "Purpose",
    "SeatOpened",
    "ShownQuestion",
    "Status",
    "StorageError",
    "Table",
    "VoteCalled",
]
