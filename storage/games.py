"""Tables, their games, and who sits where."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any

from storage.database import Session, packed


class Status(StrEnum):
    LOBBY = "lobby"
    PLAYING = "playing"
    FINISHED = "finished"
    CANCELLED = "cancelled"
    EXPIRED = "expired"


@dataclass(frozen=True)
class Table:
    place: str
    server: str | None = None
    destination: str | None = None


@dataclass(frozen=True)
class Seat:
    person: int
    name: str
    accounts: tuple[str, ...] = ()
    preferences: dict[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class GameRow:
    id: int
    table: Table
    kind: str
    status: Status
    host: int
    options: dict[str, str]
    expires_at: int | None
    entries: int
    head: int
    undos: int
    position: Any = field(repr=False)
    seats: tuple[Seat, ...]


async def add(session: Session, table: Table, kind: str, host: int, now: int) -> int:
    await session.run(
        "INSERT INTO tables (place, server, destination) VALUES (?, ?, ?) ON CONFLICT DO NOTHING",
        *(table.place, table.server, table.destination),
    )
    return await session.insert(
        "INSERT INTO games (table_id, kind, status, host, options, created_at)"
        " SELECT id, ?, 'lobby', ?, '{}', ? FROM tables WHERE place = ?",
        *(kind, host, now, table.place),
    )


async def latest_at(session: Session, place: str) -> int | None:
    row = await session.row(
        "SELECT id FROM games WHERE table_id = (SELECT id FROM tables WHERE place = ?) ORDER BY id DESC LIMIT 1", place
    )
    return int(row[0]) if row else None


async def load(session: Session, game: int) -> GameRow | None:
    row = await session.row(
        "SELECT place, server, destination, kind, status, host, options, expires_at, entries, head, undos, position"
        " FROM games JOIN tables ON tables.id = table_id WHERE games.id = ?",
        game,
    )
    if not row:
        return None
    place, server, destination, kind, status, host, options, expires_at, entries, head, undos, position = row
    seated = await session.rows(
        "SELECT person, name, preferences, (SELECT json_group_array(account) FROM accounts WHERE person = people.id)"
        " FROM seats JOIN people ON people.id = person WHERE game = ? ORDER BY number",
        game,
    )
    return GameRow(
        id=game,
        table=Table(place, server, destination),
        kind=kind,
        status=Status(status),
        host=host,
        options=json.loads(options),
        expires_at=expires_at,
        entries=entries,
        head=head,
        undos=undos,
        position=json.loads(position) if position else None,
        seats=tuple(Seat(who, name, tuple(json.loads(ids)), json.loads(wishes)) for who, name, wishes, ids in seated),
    )


async def save(session: Session, game: GameRow) -> None:
    """Everything but the seats."""
    await session.run(
        "UPDATE games SET status = ?, host = ?, options = ?, expires_at = ?, entries = ?, head = ?, undos = ?,"
        " position = ? WHERE id = ?",
        *(game.status, game.host, packed(game.options), game.expires_at, game.entries, game.head, game.undos),
        *(game.position and packed(game.position), game.id),
    )


async def save_seats(session: Session, game: int, seats: Sequence[Seat]) -> None:
    await session.run("DELETE FROM seats WHERE game = ?", game)
    rows = [(game, number, seat.person, seat.name) for number, seat in enumerate(seats)]
    await session.run_each("INSERT INTO seats VALUES (?, ?, ?, ?)", rows)


async def expired(session: Session, now: int, most: int) -> list[int]:
    return [game for (game,) in await session.rows("SELECT id FROM games WHERE expires_at <= ? LIMIT ?", now, most)]
