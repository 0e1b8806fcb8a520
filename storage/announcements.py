"""Announcements at a table, and the audit log."""

import json
import re
from dataclasses import dataclass
from typing import Any, NamedTuple

from storage.database import Session, dump_json

COLUMNS = "id, game, at, text, reason, audited, for_moderators, action"
TALK = ("talk",)
"""The offer of a player's own words, which are kept as its reason."""


class PersonRef(NamedTuple):
    person: int | None
    name: str


@dataclass(frozen=True)
class Announcement:
    text: str
    """With {0}, {1} and so on for the people."""
    people: tuple[PersonRef, ...] = ()
    reason: str = ""
    audited: bool = False
    for_moderators: bool = False
    offer: tuple[Any, ...] = ()
    """What a reader can do about it: a word, then its details."""
    id: int = 0
    game: int | None = None
    at: int = 0

    @property
    def told(self) -> str:
        names = {f"{{{number}}}": who.name for number, who in enumerate(self.people)}
        return re.sub(r"\{\d\}", lambda blank: names.get(blank[0], blank[0]), self.text)

    @property
    def addition(self) -> str:
        return f" {self.reason}" if self.offer == TALK else f" Reason: {self.reason}" * bool(self.reason)


async def add(session: Session, server: str | None, game: int | None, news: Announcement, now: int) -> int:
    number = await session.insert(
        "INSERT INTO announcements VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?)",
        *(server, game, now, news.text, news.reason, news.audited, news.for_moderators, dump_json(news.offer)),
    )
    names = [(number, at, *who) for at, who in enumerate(news.people)]
    await session.run_each("INSERT INTO announcement_names VALUES (?, ?, ?, ?)", names)
    return number


async def _where(session: Session, condition: str, *values: Any) -> list[Announcement]:
    found = []
    for number, game, at, text, reason, *flags, offer in await session.rows(
        f"SELECT {COLUMNS} FROM announcements WHERE {condition}", *values
    ):
        names = await session.rows(
            "SELECT person, name FROM announcement_names WHERE announcement = ? ORDER BY number", number
        )
        people, (audited, urgent) = tuple(PersonRef(*who) for who in names), map(bool, flags)
        found.append(Announcement(text, people, reason, audited, urgent, tuple(json.loads(offer)), number, game, at))
    return found


async def load(session: Session, number: int) -> Announcement | None:
    return next(iter(await _where(session, "id = ?", number)), None)


async def audit_log(session: Session, server: str, before: int | None, most: int) -> list[Announcement]:
    """Latest first."""
    condition = "server = ? AND audited AND id < ? ORDER BY id DESC LIMIT ?"
    return await _where(session, condition, server, before or 2**62, most)


async def recognise(session: Session, game: int, who: PersonRef) -> None:
    """Somebody who was named before we knew them, and who must be able to erase that too."""
    await session.run(
        "UPDATE announcement_names SET person = ? WHERE +person IS NULL AND name = ?"
        " AND announcement IN (SELECT id FROM announcements WHERE game = ?)",
        *(*who, game),
    )


async def naming(session: Session, person: int) -> list[Announcement]:
    return await _where(
        session, "id IN (SELECT announcement FROM announcement_names WHERE person = ?) ORDER BY id", person
    )
