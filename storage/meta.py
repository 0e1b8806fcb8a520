"""The bot's own bookkeeping, as named values."""

from storage.database import Session


async def get_value(session: Session, name: str) -> str | None:
    return await session.one(str, "SELECT value FROM meta WHERE name = ?", name)


async def set_value(session: Session, name: str, value: str) -> None:
    await session.run("INSERT OR REPLACE INTO meta VALUES (?, ?)", name, value)
