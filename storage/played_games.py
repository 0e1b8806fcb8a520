"""Finding games that were started, whether or not they have ended."""

from storage.database import Session


async def at_place(session: Session, place: str, most: int) -> list[int]:
    """Return the ids of the last games played in a place, latest first."""
    return await session.every(
        int,
        "SELECT id FROM games WHERE table_id = (SELECT id FROM tables WHERE place = ?) AND head > 0"
        " ORDER BY id DESC LIMIT ?",
        *(place, most),
    )


async def of_account(session: Session, account: str, most: int) -> list[int]:
    """Return the ids of the last games in which an account has a seat, latest first."""
    return await session.every(
        int,
        "SELECT DISTINCT game FROM seats CROSS JOIN games ON id = game"
        " WHERE person = (SELECT person FROM accounts WHERE account = ?) AND head > 0 ORDER BY game DESC LIMIT ?",
        *(account, most),
    )
