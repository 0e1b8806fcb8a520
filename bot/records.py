"""The stored values that front ends find in the referee's answers, so that they need not import `storage`."""

from storage.announcements import (
    Announcement,
    GameMoved,
    MovesProposed,
    PlayerAway,
    PlayerMissing,
    SeatOpened,
    SeatRequested,
    VoteCalled,
)
from storage.database import StorageError
from storage.directory import Stage
from storage.games import Lock, Status, Table
from storage.log import EntryKind
from storage.menus import Purpose, ShownQuestion
from storage.outbox import Notice
from storage.servers import ServerSettings

__all__ = [
    "Announcement",
    "EntryKind",
    "GameMoved",
    "Lock",
    "MovesProposed",
    "Notice",
    "PlayerAway",
    "PlayerMissing",
    "Purpose",
    "SeatOpened",
    "SeatRequested",
    "ServerSettings",
    "ShownQuestion",
    "Stage",
    "Status",
    "StorageError",
    "Table",
    "VoteCalled",
]
