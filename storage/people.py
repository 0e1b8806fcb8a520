"""People, their accounts and their preferences."""

import json

from storage.database import Session, packed


async def person_for(session: Session, account: str) -> int:
    """The person with this account, added if they are new."""
    if row := await session.row("SELECT person FROM accounts WHERE account = ?", account):
        return int(row[0])
    person = await session.insert("INSERT INTO people DEFAULT VALUES")
    await session.run("INSERT INTO accounts VALUES (?, ?)", account, person)
    return person


async def preferences(session: Session, account: str) -> dict[str, str]:
    row = await session.row("SELECT preferences FROM people JOIN accounts ON person = id WHERE account = ?", account)
    return dict(json.loads(row[0])) if row else {}


async def set_preferences(session: Session, person: int, chosen: dict[str, str]) -> None:
    await session.run("UPDATE people SET preferences = ? WHERE id = ?", packed(chosen), person)
