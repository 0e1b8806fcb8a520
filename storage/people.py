"""People, their accounts and their preferences."""

import json
import re

from storage import mailboxes
from storage.database import Session, packed
from storage.news import TALK

ERASED = "an erased person"


async def known(session: Session, account: str) -> int | None:
    row = await session.row("SELECT person FROM accounts WHERE account = ?", account)
    return int(row[0]) if row else None


async def person_for(session: Session, account: str) -> int:
    """The person with this account, added if they are new."""
    if person := await known(session, account):
        return person
    person = await session.insert("INSERT INTO people DEFAULT VALUES")
    await session.run("INSERT INTO accounts VALUES (?, ?)", account, person)
    return person


async def accounts(session: Session, person: int) -> tuple[str, ...]:
    return tuple(one for (one,) in await session.rows("SELECT account FROM accounts WHERE person = ?", person))


async def link(session: Session, account: str, person: int) -> None:
    """If the account was a person by itself, its seats come with it."""
    was = await known(session, account)
    await session.run("INSERT OR REPLACE INTO accounts VALUES (?, ?)", account, person)
    if was not in (None, person) and not await accounts(session, was or 0):
        for table, column in (
            ("seats", "person"),
            ("games", "host"),
            ("news_names", "person"),
            ("invitations", "person"),
        ):
            await session.run(f"UPDATE {table} SET {column} = ? WHERE {column} = ?", person, was)
        await session.run("DELETE FROM people WHERE id = ?", was)


async def settings(session: Session, account: str) -> tuple[dict[str, str], dict[str, str]]:
    """Their preferences in games, and their habits."""
    row = await session.row(
        "SELECT preferences, habits FROM people JOIN accounts ON person = id WHERE account = ?", account
    )
    return (json.loads(row[0]), json.loads(row[1])) if row else ({}, {})


async def save_settings(session: Session, person: int, preferences: dict[str, str], habits: dict[str, str]) -> None:
    await session.run(
        "UPDATE people SET preferences = ?, habits = ? WHERE id = ?", packed(preferences), packed(habits), person
    )


async def games_of(session: Session, person: int, live: bool = True) -> list[int]:
    rows = await session.rows(
        "SELECT DISTINCT game FROM seats JOIN games ON id = game"
        " WHERE person = ? AND (status IN ('lobby', 'playing') OR NOT ?) ORDER BY game",
        *(person, live),
    )
    return [game for (game,) in rows]


async def erase(session: Session, person: int) -> None:
    """Their seats in past games go to placeholders. The caller has already emptied those in live ones."""
    await session.run(
        "UPDATE seats SET person = NULL, name = 'Player ' || (number + 1), offered = 1, caretaker = 1 WHERE person = ?",
        person,
    )
    await session.run("UPDATE games SET host = NULL WHERE host = ?", person)
    theirs = "SELECT news FROM news_names WHERE person = ?"
    await session.run(f"UPDATE news SET reason = '' WHERE offer = ? AND id IN ({theirs})", packed(TALK), person)
    for item, name in await session.rows("SELECT news, name FROM news_names WHERE person = ?", person):
        [(reason,)] = await session.rows("SELECT reason FROM news WHERE id = ?", item)
        reason = re.sub(rf"(?i)(?<!\w){re.escape(name)}(?!\w)", ERASED, reason)
        await session.run("UPDATE news SET reason = ? WHERE id = ?", reason, item)
    for mailbox in await mailboxes.of_person(session, person):
        await mailboxes.remove(session, mailbox)
    await session.run("UPDATE news_names SET person = NULL, name = ? WHERE person = ?", ERASED, person)
    for (account,) in await session.rows("SELECT account FROM accounts WHERE person = ?", person):
        await session.run("DELETE FROM requests WHERE account = ? OR instr(request, ?)", account, packed(account))
        await session.run("DELETE FROM outbox WHERE destination = 'private:' || ?", account)
    await session.run("DELETE FROM accounts WHERE person = ?", person)
    await session.run("DELETE FROM people WHERE id = ?", person)
