"""Mail that has been fetched, and how far each has been dealt with."""

import json
from dataclasses import dataclass, field
from typing import Any

from storage.database import Session, dump_json


@dataclass(frozen=True)
class InboundMail:
    id: int
    raw: bytes = field(repr=False)
    cut_short: bool
    age: int
    tries: int
    acted: int
    progress: dict[str, Any] | None = field(repr=False)


async def add(session: Session, identity: str, raw: bytes, cut_short: bool, age: int) -> None:
    """Unless it has been seen before."""
    await session.run(
        "INSERT INTO mail_in (identity, raw, cut_short, age) VALUES (?, ?, ?, ?) ON CONFLICT DO NOTHING",
        *(identity, raw, cut_short, age),
    )


async def first(session: Session) -> InboundMail | None:
    row = await session.row(
        "SELECT id, raw, cut_short, age, tries, acted, progress FROM mail_in WHERE raw IS NOT NULL ORDER BY id LIMIT 1"
    )
    return (
        InboundMail(row[0], row[1], bool(row[2]), row[3], row[4], row[5], json.loads(row[6] or "null")) if row else None
    )


async def note_tries(session: Session, mail: int, tries: int) -> None:
    await session.run("UPDATE mail_in SET tries = ? WHERE id = ?", tries, mail)


async def note_acted(session: Session, mail: int, steps: int) -> None:
    await session.run("UPDATE mail_in SET acted = ? WHERE id = ?", steps, mail)


async def note_progress(session: Session, mail: int, progress: dict[str, Any]) -> None:
    await session.run("UPDATE mail_in SET progress = ? WHERE id = ?", dump_json(progress), mail)


async def finish(session: Session, mail: int) -> None:
    await session.run("UPDATE mail_in SET raw = NULL, progress = NULL WHERE id = ?", mail)
