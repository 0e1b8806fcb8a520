"""Where a table's next game of a campaign starts from."""

import json
from typing import Any

from storage.database import Session, dump_json

TABLE = "(SELECT id FROM tables WHERE place = ?)"


async def last_started(session: Session, place: str, kind: str) -> int | None:
    """Return the id of the last game of this kind that was started at a table."""
    sql = f"SELECT id FROM games WHERE table_id = {TABLE} AND kind = ? AND entries > 0 ORDER BY id DESC LIMIT 1"
    return await session.one(int, sql, place, kind)


async def get(session: Session, place: str, kind: str) -> dict[str, Any] | None:
    """Return the campaign that a moderator has loaded for a table's next game, if any."""
    sql = f"SELECT campaign FROM campaigns WHERE table_id = {TABLE} AND kind = ?"
    return await session.one(json.loads, sql, place, kind)


async def save(session: Session, place: str, kind: str, campaign: dict[str, Any]) -> None:
    await session.run(f"INSERT OR REPLACE INTO campaigns VALUES ({TABLE}, ?, ?)", place, kind, dump_json(campaign))


async def delete(session: Session, place: str, kind: str) -> None:
    await session.run(f"DELETE FROM campaigns WHERE table_id = {TABLE} AND kind = ?", place, kind)
