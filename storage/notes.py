"""Small things to remember: named notes, and half-made moves."""

from storage.database import Session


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


async def forget_drafts(session: Session, game: int) -> None:
    await session.run("DELETE FROM drafts WHERE game = ?", game)
