"""Each server's settings, its games, and what its moderators are asked to confirm."""

import json
from dataclasses import asdict, dataclass, field
from typing import Any

from storage.database import Session, dump_json

LIVE = "FROM games CROSS JOIN tables ON tables.id = table_id WHERE games.server = ? AND status IN ('lobby', 'playing')"


@dataclass(frozen=True)
class ServerSettings:
    """What a Discord server's admins have chosen."""

    moderators: str | None = None
    """A role."""
    starters: str | None = None
    """The role needed to open a game."""
    places: list[str] = field(default_factory=list)
    """Where games may be opened. If none are listed, anywhere."""
    most_games: int | None = None
    pace: dict[str, str] = field(default_factory=dict)
    threads: bool = False
    """Every new game gets a thread of its own."""
    ping: str | None = None
    """The role that is told of new lobbies and open seats."""


async def settings(session: Session, server: str | None) -> ServerSettings:
    row = await session.row("SELECT settings FROM servers WHERE server = ?", server)
    return ServerSettings(**json.loads(row[0])) if row else ServerSettings()


async def save_settings(session: Session, server: str, chosen: ServerSettings) -> None:
    await session.run(
        "INSERT INTO servers (server, settings) VALUES (?1, ?2) ON CONFLICT (server) DO UPDATE SET settings = ?2",
        *(server, dump_json(asdict(chosen))),
    )


async def claim_ping(session: Session, server: str, about: str, now: int, gap: int) -> bool:
    """Record a ping of the role for new games, unless one `about` something else came within `gap` seconds."""
    sql = "SELECT 1 FROM servers WHERE server = ? AND (pinged_at <= ? OR pinged_about = ?)"
    if allowed := bool(await session.row(sql, server, now - gap, about)):
        await session.run("UPDATE servers SET pinged_at = ?, pinged_about = ? WHERE server = ?", now, about, server)
    return allowed


async def count_games(session: Session, server: str) -> int:
    return await session.one(int, f"SELECT count(*) {LIVE}", server) or 0


async def longest_stalled(session: Session, server: str, campaign_kinds: list[str]) -> list[int]:
    """Return a server's running games, longest waiting first, then lobbies, then campaigns between games."""
    rows = await session.rows(
        "SELECT games.id, (SELECT min(since) FROM turn_clocks WHERE game = games.id) AS since"
        " FROM tables CROSS JOIN games ON games.id = (SELECT max(id) FROM games WHERE table_id = tables.id)"
        " WHERE place IS NOT NULL AND tables.id IN ("
        "  SELECT table_id FROM games WHERE server = ?1 AND status IN ('lobby', 'playing') UNION"
        "  SELECT table_id FROM games WHERE server = ?1 AND kind IN (SELECT value FROM json_each(?2)) AND entries > 0"
        ") ORDER BY since IS NULL, since, status != 'lobby', games.id",
        *(server, dump_json(campaign_kinds)),
    )
    return [game for game, _ in rows]


async def destinations(session: Session, server: str, only_unreachable: bool = False) -> list[str]:
    """Return the channels of a server's live games or, if asked, only those that cannot be reached."""
    sql = f"SELECT destination {LIVE} AND (delivery_error IS NOT NULL OR NOT ?)"
    return [destination for (destination,) in await session.rows(sql, server, only_unreachable) if destination]


async def save_request(session: Session, account: str, request: dict[str, Any], now: int) -> int:
    """Store the action that a moderator is asked to confirm, in place of their last, and return its id."""
    return await session.insert(
        "INSERT OR REPLACE INTO mod_requests VALUES (NULL, ?, ?, ?)", account, now, dump_json(request)
    )


async def take_request(session: Session, number: int, account: str, since: int) -> dict[str, Any] | None:
    """Return and delete a moderator's request, unless it is older than `since`."""
    await session.run("DELETE FROM mod_requests WHERE at < ?", since)
    sql = "SELECT request FROM mod_requests WHERE id = ? AND account = ?"
    request = await session.one(json.loads, sql, number, account)
    await session.run("DELETE FROM mod_requests WHERE id = ? AND account = ?", number, account)
    return request
