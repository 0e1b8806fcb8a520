"""Tables, their games, and who sits where."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import timedelta
from enum import StrEnum
from functools import lru_cache
from typing import Any

from storage import turn_clocks
from storage.database import Session, dump_json
from storage.mailboxes import MAIL
from storage.turn_clocks import TurnClock

UNREACHABLE_LOBBY_KEPT = timedelta(days=30).total_seconds()
"""Seconds past its expiry, after which its channel is taken to be gone for good."""
LATEST = "SELECT id FROM games WHERE table_id = (SELECT id FROM tables WHERE place = ?) ORDER BY id DESC LIMIT 1"
# One statement, as each is a trip to the database's thread and back.
WHOLE_GAME = f"""
    SELECT games.id, kind, status, host, options, expires_at, entries, head, undos, position,
        coalesce(place, ''), tables.server, destination, delivery_error, delivery_error_since, lost,
        games.pace, paused, missed, vote, games.name, locks,
        (SELECT json_group_array(json_array(
            number, person, seats.name, json((SELECT json_group_array(account) FROM accounts WHERE person = people.id)),
            json(coalesce(preferences, '{{}}')), json(coalesce(notification_settings, '{{}}')),
            offered, caretaker, gone, missed_at
        )) FROM seats LEFT JOIN people ON people.id = person WHERE game = games.id),
        (SELECT json_group_array(json_array({turn_clocks.COLUMNS})) FROM turn_clocks WHERE game = games.id)
    FROM games JOIN tables ON tables.id = table_id
"""


class Status(StrEnum):
    """The stage that a game has reached, or the way that it ended."""

    LOBBY = "lobby"
    PLAYING = "playing"
    FINISHED = "finished"
    CANCELLED = "cancelled"
    VOID = "void"
    EXPIRED = "expired"


class Lock(StrEnum):
    """Something about a game that its players cannot change. A moderator sets all but `REMATCH`."""

    PAUSE = "pause"
    NAME = "name"
    INVITATION_ONLY = "invitation only"
    REMATCH = "rematch"
    """Its players have been seated in a rematch, and are not seated in a second one."""


@dataclass(frozen=True)
class Table:
    """A place where games are played one after another, with its server and where its public messages go."""

    place: str
    server: str | None = None
    destination: str | None = None


@dataclass(frozen=True)
class Seat:
    """A seat in a game, with the accounts and settings of the person in it."""

    person: int | None
    name: str
    accounts: tuple[str, ...] = ()
    preferences: dict[str, str] = field(default_factory=dict)
    notification_settings: dict[str, str] = field(default_factory=dict)
    offered: bool = False
    """Any volunteer may take it."""
    caretaker: bool = False
    gone: bool = False
    """Its player cannot be reached."""
    missed_at: int | None = None
    """When it first missed a deadline since its player last moved, in its game's `table_time`."""

    @property
    def mailbox(self) -> int | None:
        return next((int(one.removeprefix(MAIL)) for one in self.accounts if one.startswith(MAIL)), None)

    @property
    def mail_only(self) -> bool:
        return bool(self.mailbox) and len(self.accounts) == 1

    @property
    def why_gone(self) -> str:
        """The words that follow the name of a player who cannot be reached."""
        return "is not getting my mail" if self.mail_only else "has left the server"


@dataclass(frozen=True)
class GameRow:
    """A stored game, with its table, seats and turn clocks."""

    id: int
    table: Table
    kind: str
    status: Status
    host: int | None
    options: dict[str, str]
    expires_at: int | None
    entries: int
    head: int
    undos: int
    position: Any = field(repr=False)
    seats: tuple[Seat, ...]
    pace: dict[str, str]
    paused: bool
    missed: int
    vote: dict[str, Any]
    delivery_error: str | None
    waits: dict[int, TurnClock]
    """The clock of each awaited seat, as it was when the game was loaded."""
    delivery_error_since: int | None = None
    lost: int = 0
    """Seconds in which its table could not be reached."""
    name: str = ""
    """What its players call it, if anything."""
    locks: frozenset[Lock] = frozenset()

    def with_lock(self, lock: Lock, held: bool) -> frozenset[Lock]:
        """Return the game's locks, with this one or without it."""
        return self.locks | {lock} if held else self.locks - {lock}

    def table_time(self, now: int) -> int:
        """Return the time on a clock that runs only while the table can be reached."""
        return (self.delivery_error_since or now) - self.lost


async def add_table(session: Session, table: Table) -> None:
    await session.run(
        "INSERT INTO tables (place, server, destination) VALUES (?, ?, ?) ON CONFLICT DO NOTHING",
        *(table.place, table.server, table.destination),
    )


async def add(session: Session, table: Table, kind: str, host: int, now: int) -> int:
    """Open a lobby at a table, and return the new game's id."""
    await add_table(session, table)
    return await session.insert(
        "INSERT INTO games (table_id, kind, status, host, options, created_at, server)"
        " SELECT id, ?, 'lobby', ?, '{}', ?, server FROM tables WHERE place = ?",
        *(kind, host, now, table.place),
    )


async def latest_at(session: Session, place: str) -> int | None:
    """Return the id of the game in this place, or of the last one played there."""
    return await session.one(int, LATEST, place)


async def load(session: Session, game: int) -> GameRow | None:
    return await session.one(_game, f"{WHOLE_GAME} WHERE games.id = ?", game)


async def latest(session: Session, place: str) -> GameRow | None:
    """Load the game in this place, or the last one played there."""
    return await session.one(_game, f"{WHOLE_GAME} WHERE games.id = ({LATEST})", place)


@lru_cache(maxsize=16)
def _parsed_position(text: str) -> Any:
    """Parse a position once for the several loads of one move. They share it, so nobody may change it."""
    return json.loads(text)


def _game(*row: Any) -> GameRow:
    game, kind, status, host, options, expires_at, entries, head, undos, position, *rest = row
    place, server, destination, error, error_since, lost, pace, paused, missed, vote, name, locks, seats, clocks = rest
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
        position=_parsed_position(position) if position else None,
        seats=tuple(
            Seat(person, name, tuple(accounts), *more) for _, person, name, accounts, *more in sorted(json.loads(seats))
        ),
        pace=json.loads(pace),
        paused=bool(paused),
        missed=missed,
        vote=json.loads(vote),
        delivery_error=error,
        waits={clock[1]: TurnClock(*clock) for clock in sorted(json.loads(clocks))},
        delivery_error_since=error_since,
        lost=lost,
        name=name,
        locks=frozenset(map(Lock, json.loads(locks))),
    )


async def save(session: Session, game: GameRow) -> None:
    """Save a game's own row, but not its table, seats or turn clocks."""
    await session.run(
        "UPDATE games SET status = ?, host = ?, options = ?, expires_at = ?, entries = ?, head = ?, undos = ?,"
        " position = ?, pace = ?, paused = ?, missed = ?, vote = ?, kind = ?, name = ?, locks = ? WHERE id = ?",
        *(game.status, game.host, dump_json(game.options), game.expires_at, game.entries, game.head, game.undos),
        game.position and dump_json(game.position),
        *(dump_json(game.pace), game.paused, game.missed, dump_json(game.vote), game.kind, game.name),
        *(dump_json(sorted(game.locks)), game.id),
    )


async def save_seats(session: Session, game: int, seats: Sequence[Seat]) -> None:
    await session.run("DELETE FROM seats WHERE game = ?", game)
    rows = [
        (game, at, seat.person, seat.name, seat.offered, seat.caretaker, seat.gone, seat.missed_at)
        for at, seat in enumerate(seats)
    ]
    await session.run_each("INSERT INTO seats VALUES (?, ?, ?, ?, ?, ?, ?, ?)", rows)


async def table_pace(session: Session, place: str) -> dict[str, str]:
    return await session.one(json.loads, "SELECT pace FROM tables WHERE place = ?", place) or {}


async def save_table_pace(session: Session, place: str, pace: dict[str, str]) -> None:
    await session.run("UPDATE tables SET pace = ? WHERE place = ?", dump_json(pace), place)


async def set_delivery_error(session: Session, place: str, delivery_error: str | None, now: int) -> None:
    """Record why a channel cannot be reached. When it can again, its game gets back the time in between."""
    [(since,)] = await session.rows("SELECT delivery_error_since FROM tables WHERE place = ?", place)
    if since and not delivery_error:
        await session.run("UPDATE tables SET lost = lost + ? WHERE place = ?", now - since, place)
        await session.run(f"UPDATE games SET expires_at = expires_at + ? WHERE id = ({LATEST})", now - since, place)
    await session.run(
        "UPDATE tables SET delivery_error = ?, delivery_error_since = ? WHERE place = ?",
        *(delivery_error, (since or now) if delivery_error else None, place),
    )


async def move_table(session: Session, old: Table, new: Table, now: int) -> None:
    """Move a table to another channel. Any table that was there before is kept, bound to nowhere."""
    await set_delivery_error(session, old.place, None, now)
    await session.run("UPDATE tables SET place = NULL, destination = NULL WHERE place = ?", new.place)
    await session.run(
        "UPDATE tables SET place = ?, destination = ? WHERE place = ?", new.place, new.destination, old.place
    )
    await session.run("DELETE FROM outbox WHERE destination = ?", old.destination)
    await session.run(
        "DELETE FROM posts WHERE game IN "
        "(SELECT games.id FROM games JOIN tables ON tables.id = table_id WHERE place = ?)",
        new.place,
    )


async def expired(session: Session, now: int, most: int) -> list[int]:
    """Return the ids of the lobbies whose time is up."""
    return await session.every(
        int,
        "SELECT games.id FROM games CROSS JOIN tables ON tables.id = table_id"
        " WHERE expires_at <= ?1 AND (delivery_error IS NULL OR expires_at <= ?1 - ?2) LIMIT ?3",
        *(now, UNREACHABLE_LOBBY_KEPT, most),
    )


async def delete_working_data(session: Session, game: int) -> None:
    """Delete the notes, orders, half-made moves and imported file of a lobby or game that has ended."""
    for table in ("drafts", "last_questions", "imports", "orders", "seat_data", "admissions"):
        await session.run(f"DELETE FROM {table} WHERE game = ?", game)
