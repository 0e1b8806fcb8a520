"""Mail that has been fetched, and how far each has been dealt with."""

import json
from dataclasses import dataclass, field
from typing import Any

from storage.database import Session, dump_json


@dataclass(frozen=True)
class InboundMail:
    """A fetched mail that is still to be dealt with. `acted` counts its steps that have taken effect."""

    id: int
    raw: bytes = field(repr=False)
    cut_short: bool
    age: int
    tries: int
    acted: int
    progress: dict[str, Any] | None = field(repr=False)


async def add(session: Session, identity: str, raw: bytes, cut_short: bool, age: int) -> None:
    """Store a fetched mail, unless it has been seen before."""
    await session.run(
        "INSERT INTO mail_in (identity, raw, cut_short, age) VALUES (?, ?, ?, ?) ON CONFLICT DO NOTHING",
        *(identity, raw, cut_short, age),
    )


async def first(session: Session) -> InboundMail | None:
    """Return the oldest mail that is still to be dealt with."""
    row = await session.row(
        "SELECT id, raw, cut_short, age, tries, acted, progress FROM mail_in WHERE raw IS NOT NULL ORDER BY id LIMIT 1"
    )
    if not row:
        return None
    number, raw, cut_short, age, tries, acted, progress = row
    return InboundMail(number, raw, bool(cut_short), age, tries, acted, json.loads(progress or "null"))


async def save_tries(session: Session, mail: int, tries: int) -> None:
    await session.run("UPDATE mail_in SET tries = ? WHERE id = ?", tries, mail)


async def save_acted(session: Session, mail: int, steps: int) -> None:
    await session.run("UPDATE mail_in SET acted = ? WHERE id = ?", steps, mail)


async def save_progress(session: Session, mail: int, progress: dict[str, Any]) -> None:
    await session.run("UPDATE mail_in SET progress = ? WHERE id = ?", dump_json(progress), mail)


async def finish(session: Session, mail: int) -> None:
    """Delete a mail's content. Its identity stays, so that it is never played twice."""
    await session.run("UPDATE mail_in SET raw = NULL, progress = NULL WHERE id = ?", mail)
