"""Announcements at a table, and the audit log."""

import json
import re
from dataclasses import astuple, dataclass
from typing import Any, NamedTuple

from storage.database import Session, dump_json

COLUMNS = "id, game, at, text, reason, audited, for_moderators, action"


@dataclass(frozen=True)
class Chat:
    """A player's own words, which are kept as the announcement's `reason`."""


@dataclass(frozen=True)
class SeatOpened:
    """A seat that any volunteer can take."""

    seat: int


@dataclass(frozen=True)
class VoteCalled:
    """A vote that readers can answer."""

    number: int


@dataclass(frozen=True)
class PlayerMissing:
    """A seat for which the table can vote in a caretaker."""

    seat: int


@dataclass(frozen=True)
class MovesProposed:
    """Moves that a seat's player can accept while the decision is open."""

    seat: int
    decision: str | None
    moves: str
    reveals: bool


@dataclass(frozen=True)
class PlayerAway:
    """An absence, whose end each front end shows in the reader's time zone."""

    until: int


@dataclass(frozen=True)
class GameMoved:
    """The place where the game goes on, which each front end links to."""

    place: str


@dataclass(frozen=True)
class SeatRequested:
    """A request for a seat in a lobby, by its id, which the host can grant."""

    admission: int


Action = Chat | SeatOpened | VoteCalled | PlayerMissing | MovesProposed | PlayerAway | GameMoved | SeatRequested
ACTIONS: dict[str, type[Action]] = {
    "talk": Chat,
    "volunteer": SeatOpened,
    "vote": VoteCalled,
    "missing": PlayerMissing,
    "proposal": MovesProposed,
    "away": PlayerAway,
    "moved": GameMoved,
    "request": SeatRequested,
}
"""An action is stored as a JSON list of its name here and then its fields, so neither names nor order may change."""


def dump_action(action: Action | None) -> str:
    names = {kind: name for name, kind in ACTIONS.items()}
    return dump_json([names[type(action)], *astuple(action)] if action else [])


def load_action(stored: str) -> Action | None:
    parts = json.loads(stored)
    return ACTIONS[parts[0]](*parts[1:]) if parts else None


class PersonRef(NamedTuple):
    """Somebody whom an announcement names. Names are stored apart from its text, so that they can be erased."""

    person: int | None
    name: str


@dataclass(frozen=True)
class Announcement:
    """A message to a whole table. If `audited`, it is also an entry in the server's audit log."""

    text: str
    """With {0}, {1} and so on for the people."""
    people: tuple[PersonRef, ...] = ()
    reason: str = ""
    audited: bool = False
    for_moderators: bool = False
    action: Action | None = None
    """What a front end adds to the text: a button, a time or a link."""
    id: int = 0
    game: int | None = None
    at: int = 0

    @property
    def named_text(self) -> str:
        """The text with the people's names filled in."""
        names = {f"{{{number}}}": who.name for number, who in enumerate(self.people)}
        return re.sub(r"\{\d\}", lambda blank: names.get(blank[0], blank[0]), self.text)

    @property
    def suffix(self) -> str:
        """What follows the text: a player's chat, or a moderator's reason."""
        if not self.reason:
            return ""
        return f" {self.reason}" if isinstance(self.action, Chat) else f" Reason: {self.reason}"


async def add(session: Session, server: str | None, game: int | None, news: Announcement, now: int) -> int:
    """Store an announcement, and return its id."""
    number = await session.insert(
        "INSERT INTO announcements VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?)",
        *(server, game, now, news.text, news.reason, news.audited, news.for_moderators, dump_action(news.action)),
    )
    names = [(number, at, *who) for at, who in enumerate(news.people)]
    await session.run_each("INSERT INTO announcement_names VALUES (?, ?, ?, ?)", names)
    return number


async def _where(session: Session, condition: str, *values: Any) -> list[Announcement]:
    found = []
    for number, game, at, text, reason, *flags, action in await session.rows(
        f"SELECT {COLUMNS} FROM announcements WHERE {condition}", *values
    ):
        names = await session.rows(
            "SELECT person, name FROM announcement_names WHERE announcement = ? ORDER BY number", number
        )
        people, (audited, urgent) = tuple(PersonRef(*who) for who in names), map(bool, flags)
        found.append(Announcement(text, people, reason, audited, urgent, load_action(action), number, game, at))
    return found


async def load(session: Session, number: int) -> Announcement | None:
    return next(iter(await _where(session, "id = ?", number)), None)


async def audit_log(session: Session, server: str, before: int | None, most: int) -> list[Announcement]:
    """Return a server's audited announcements, latest first."""
    condition = "server = ? AND audited AND id < ? ORDER BY id DESC LIMIT ?"
    return await _where(session, condition, server, before or 2**62, most)


async def recognise(session: Session, game: int, who: PersonRef) -> None:
    """Attach a person to the announcements that named them before we knew them, so that they can erase those too."""
    await session.run(
        "UPDATE announcement_names SET person = ? WHERE +person IS NULL AND name = ?"
        " AND announcement IN (SELECT id FROM announcements WHERE game = ?)",
        *(*who, game),
    )


async def naming(session: Session, person: int) -> list[Announcement]:
    """Return every announcement that names this person."""
    return await _where(
        session, "id IN (SELECT announcement FROM announcement_names WHERE person = ?) ORDER BY id", person
    )
