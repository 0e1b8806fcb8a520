"""The bot's own bookkeeping, as named values."""

from storage.database import Session


async def get_value(session: Session, name: str) -> str | None:
    row = await session.row("SELECT value FROM meta WHERE name = ?", name)
    return str(row[0]) if row else None


async def set_value(session: Session, name: str, value: str) -> None:
    await session.run("INSERT OR REPLACE INTO meta VALUES (?, ?)", name, value)
