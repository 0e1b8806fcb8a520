"""Games brought from another site: who will play their seats, and how much each person has imported lately."""

import json
from hashlib import sha256
from typing import Any

from storage.database import Session, dump_json


def _digest(account: str) -> str:
    """Stand in for an account, so that erasing one's data leaves no account behind and does not renew one's share."""
    return sha256(account.encode()).hexdigest()[:12]


async def record_size(session: Session, game: int, account: str, moves: int, now: int) -> None:
    await session.run("INSERT INTO import_sizes VALUES (?, ?, ?, ?)", game, _digest(account), moves, now)


async def moves_since(session: Session, account: str, since: int) -> int:
    """Count the moves that an account has imported, except in lobbies that closed unstarted. Forget older imports."""
    await session.run("DELETE FROM import_sizes WHERE at <= ?", since)
    sql = (
        "SELECT coalesce(sum(moves), 0) FROM import_sizes JOIN games ON games.id = game"
        " WHERE account_digest = ? AND (status = 'lobby' OR entries)"
    )
    return await session.one(int, sql, _digest(account)) or 0


async def save_player(session: Session, game: int, person: int, name: str) -> None:
    await session.run("INSERT OR REPLACE INTO import_players VALUES (?, ?, ?)", game, person, name)


async def players(session: Session, game: int) -> dict[int, str]:
    """Return the own name of each person who has sat down in an imported game's lobby."""
    return dict(await session.rows("SELECT person, name FROM import_players WHERE game = ?", game))


async def save_file(session: Session, game: int, file: dict[str, Any]) -> None:
    await session.run("INSERT INTO imports VALUES (?, ?)", game, dump_json(file))


async def load_file(session: Session, game: int) -> Any:
    return await session.one(json.loads, "SELECT file FROM imports WHERE game = ?", game)
