"""Small things to remember: named notes, half-made moves, the questions last shown, and a game being imported."""

import json
from typing import Any, NamedTuple

from storage.database import Session, packed


class Shown(NamedTuple):
    decision: str
    so_far: str
    numbered: bool


async def note(session: Session, name: str) -> str | None:
    row = await session.row("SELECT value FROM notes WHERE name = ?", name)
    return str(row[0]) if row else None


async def set_note(session: Session, name: str, value: str) -> None:
    await session.run("INSERT OR REPLACE INTO notes VALUES (?, ?)", name, value)


async def keep_draft(session: Session, game: int, words: str) -> int:
    if row := await session.row("SELECT id FROM drafts WHERE game = ? AND words = ?", game, words):
        return int(row[0])
    return await session.insert("INSERT INTO drafts (game, words) VALUES (?, ?)", game, words)


async def draft(session: Session, game: int, number: int) -> str | None:
    row = await session.row("SELECT words FROM drafts WHERE game = ? AND id = ?", game, number)
    return str(row[0]) if row else None


async def keep_shown(session: Session, game: int, seat: int, shown: Shown) -> None:
    await session.run("INSERT OR REPLACE INTO shown VALUES (?, ?, ?, ?, ?)", game, seat, *shown)


async def shown(session: Session, game: int) -> dict[int, Shown]:
    rows = await session.rows("SELECT seat, decision, so_far, numbered FROM shown WHERE game = ?", game)
    return {seat: Shown(decision, so_far, bool(numbered)) for seat, decision, so_far, numbered in rows}


async def keep_import(session: Session, game: int, file: dict[str, Any]) -> None:
    await session.run("INSERT INTO imports VALUES (?, ?)", game, packed(file))


async def imported(session: Session, game: int) -> Any:
    row = await session.row("SELECT file FROM imports WHERE game = ?", game)
    return row and json.loads(row[0])


async def forget(session: Session, game: int) -> None:
    """All that was kept for a lobby or a game that has ended."""
    for table in ("drafts", "shown", "imports", "orders", "papers"):
        await session.run(f"DELETE FROM {table} WHERE game = ?", game)
