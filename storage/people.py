"""People, their accounts and their preferences."""

import json

from storage import results
from storage.database import Session, dump_json


async def known(session: Session, account: str) -> int | None:
    """Return the id of the person with this account, if there is one."""
    return await session.one(int, "SELECT person FROM accounts WHERE account = ?", account)


async def person_for(session: Session, account: str) -> int:
    """Return the id of the person with this account, adding them if they are new."""
    if person := await known(session, account):
        return person
    person = await session.insert("INSERT INTO people DEFAULT VALUES")
    await session.run("INSERT INTO accounts VALUES (?, ?)", account, person)
    return person


async def accounts(session: Session, person: int) -> tuple[str, ...]:
    return tuple(await session.every(str, "SELECT account FROM accounts WHERE person = ?", person))


async def link(session: Session, account: str, person: int) -> None:
    """Give an account to a person. If it was a person by itself, its seats come with it."""
    was = await known(session, account)
    await session.run("INSERT OR REPLACE INTO accounts VALUES (?, ?)", account, person)
    if was not in (None, person) and not await accounts(session, was or 0):
        for table in ("seats", "announcement_names", "invitations"):
            await session.run(f"UPDATE {table} SET person = ? WHERE person = ?", person, was)
        await session.run("UPDATE games SET host = ? WHERE host = ?", person, was)
        for table in ("sandboxes", "explained_rules"):
            await session.run(f"UPDATE OR IGNORE {table} SET person = ? WHERE person = ?", person, was)
        await results.copy_to(session, person, was or 0)
        await session.run("DELETE FROM people WHERE id = ?", was)


async def settings(session: Session, account: str) -> tuple[dict[str, str], dict[str, str]]:
    """Return a person's preferences in games, and their notification settings."""
    row = await session.row(
        "SELECT preferences, notification_settings FROM people JOIN accounts ON person = id WHERE account = ?", account
    )
    return (json.loads(row[0]), json.loads(row[1])) if row else ({}, {})


async def save_settings(
    session: Session, person: int, preferences: dict[str, str], notification_settings: dict[str, str]
) -> None:
    await session.run(
        "UPDATE people SET preferences = ?, notification_settings = ? WHERE id = ?",
        *(dump_json(preferences), dump_json(notification_settings), person),
    )


async def games_of(session: Session, person: int, live: bool = True) -> list[int]:
    return await session.every(
        int,
        "SELECT DISTINCT game FROM seats JOIN games ON id = game"
        " WHERE person = ? AND (status IN ('lobby', 'playing') OR NOT ?) ORDER BY game",
        *(person, live),
    )
