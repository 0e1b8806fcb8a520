"""Which rules each person has had explained in a game."""

from collections.abc import Iterable

from storage.database import Session, dump_json


async def add(session: Session, people: Iterable[int], rule: str) -> bool:
    """Record that these people know a rule, and return whether it was new to any of them."""
    await session.run(
        "INSERT OR IGNORE INTO explained_rules SELECT value, ? FROM json_each(?)", rule, dump_json(list(people))
    )
    return bool(await session.one(int, "SELECT changes()"))


async def of_person(session: Session, person: int) -> list[str]:
    return await session.every(str, "SELECT rule FROM explained_rules WHERE person = ?", person)
