"""Bringing a game from another site, and seating people in it.

Its lobby begins with the host in every seat. Others take theirs over, and the host plays any that are left.
"""

import json
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any

from bot.referee.core.caller import Caller
from bot.referee.core.jobs import analyse
from bot.referee.core.match import IMPORTED, Match
from bot.referee.core.permissions import require_may_open
from bot.referee.core.referee import Referee
from bot.referee.tables import game_files
from bot.referee.tables.entry import require_not_banned, require_not_excluded, use_admission
from bot.referee.tables.lobby import Lobbies, require_lobby
from bot.referee.tables.seat_names import seat_name
from config.durations import DAY
from games import game_file
from games.interface import AnyGame
from games.record import Record
from games.refusals import Refusal
from games.text import counted, listed
from storage import games, imports, people
from storage.database import Session
from storage.games import Seat, Status, Table

MOST_MOVES = 10_000
MOST_VALUES = 400_000
"""A real game has about 20 for each action."""
SHARE_MOVES = 20_000
SHARE_DAYS = 30
"""Each person may import so many moves in so many days: some twenty whole games, or 10 MB of database."""


def _replay_upload(raw: bytes) -> tuple[Record, Any, dict[str, Any]]:
    """Replay an uploaded file, and return its record, its last position and the record as it is stored."""
    stored = game_files.parse_upload(raw, MOST_VALUES)
    # A file of ours would tell whoever brought it the hidden cards.
    if not (game := game_file.external_game(stored)):
        raise Refusal(f"It is not a game file from {game_file.external_sites()}.")
    record, position = game.read_external_file(stored)
    if len(record.steps) - 1 > MOST_MOVES:  # the first step is the set-up
        raise Refusal(f"It has more than {MOST_MOVES:,} moves.")
    return record, position, game_file.to_json(record)


def _stored(record: Record, position: Any) -> Any:
    """Return a position as it reads back from the database."""
    return json.loads(json.dumps(record.game.to_json(position)))


@dataclass(frozen=True)
class Imports:
    """Opens lobbies for imported games, and gives out their seats."""

    referee: Referee
    lobbies: Lobbies

    async def require_permission(self, caller: Caller, table: Table) -> None:
        """Refuse if the caller could import no game here, whatever the file. A busy table may yet get a thread."""
        async with self.referee.database.transaction() as session:
            await require_not_banned(session, caller.account, table.server, self.referee.now())
            await require_may_open(session, caller, table)
            await self._require_share(session, caller, 1)

    async def _require_share(self, session: Session, caller: Caller, moves: int) -> None:
        """Refuse if this many more moves would take the caller over their import allowance."""
        used = await imports.moves_since(session, caller.account, self.referee.now() - SHARE_DAYS * DAY)
        if used + moves > SHARE_MOVES:
            raise Refusal(
                f"One person can import {SHARE_MOVES:,} moves in {SHARE_DAYS} days, and you have imported {used:,}. "
                "Ask another player to import this game, or try again later."
            )

    async def open(
        self,
        caller: Caller,
        table: Table,
        raw: bytes,
        place: Callable[[AnyGame], Awaitable[tuple[Caller, Table]]] | None = None,
    ) -> Match:
        """Open a lobby for a game in progress. A finished game needs none, and is stored at once.

        `place` may choose another table, and is called only once the file has proved good.
        """
        await self.require_permission(caller, table)
        if not place:
            await self.lobbies.check_room(caller, table)
        record, position, stored = await analyse(_replay_upload, raw)
        if place:
            caller, table = await place(record.game)
        names: list[str] = []
        for name in record.players.values():
            names.append(seat_name(name, names))
        where = f"{record.game.stage(position)}, after {counted(len(record.steps) - 1, 'move')}"
        async with self.referee.transaction() as writer:
            last = await games.latest(writer.session, table.place)
            if record.result and last and last.status == Status.FINISHED and last.position == _stored(record, position):
                raise Refusal("That finished game is already the latest one here, with its board and its log.")
            await self._require_share(writer.session, caller, len(record.steps))
            row = await self.lobbies.add(writer.session, caller, table, record.game)
            await imports.record_size(writer.session, row.id, caller.account, len(record.steps), writer.now)
            seats = tuple(Seat(row.host, name) for name in names)
            await imports.save_file(writer.session, row.id, stored)
            if row.host and not record.result:  # nobody here played a finished game, so it keeps the file's names
                await imports.save_player(writer.session, row.id, row.host, seat_name(caller.name, []))
            await self.lobbies.save(writer, replace(row, options={**record.options, IMPORTED: where}, seats=seats))
        if record.result:
            return await self.lobbies.start(caller, row.id)
        async with self.referee.locked(row.id) as match:
            return match

    async def start_at_once(self, players: Sequence[Caller], table: Table, record: Record) -> Match:
        """Start a checked record's game with these players in its seats, for a front end that has no lobby."""
        async with self.referee.transaction() as writer:
            row = await self.lobbies.add(writer.session, players[0], table, record.game)
            seats = tuple([Seat(await people.person_for(writer.session, one.account), one.name) for one in players])
            await imports.save_file(writer.session, row.id, game_file.to_json(record))
            options = {**record.options, IMPORTED: counted(len(record.steps) - 1, "move")}
            await self.lobbies.save(writer, replace(row, options=options, seats=seats))
        await self.lobbies.start(players[0], row.id)
        return await self.referee.match(row.id)

    async def take_seat(self, caller: Caller, game: int, wanted: str) -> str:
        """Take a seat that the host holds, and return its name. The host may take any seat back."""
        async with self.referee.locked(game) as match, self.referee.transaction() as writer:
            require_lobby(match)
            await require_not_excluded(writer.session, caller.account, match, writer.now)
            row, person = match.row, await people.person_for(writer.session, caller.account)
            if not wanted.strip():
                raise Refusal(f"Say which seat is yours, by its name: {listed(match.names, 'or')}.")
            number = match.seat_called(wanted)
            seat = row.seats[number]
            if row.host not in (seat.person, person) and seat.person != person:
                raise Refusal(f"Somebody has taken {seat.name}. They can leave it, or the host can take it back.")
            seats = (*row.seats[:number], Seat(person, seat.name), *row.seats[number + 1 :])
            host = row.host if any(one.person == row.host for one in seats) else person
            if seat.person != person:
                await use_admission(writer.session, caller, match, takes_over=host != row.host)
            await imports.save_player(writer.session, game, person, seat_name(caller.name, []))
            await self.lobbies.save(writer, replace(row, seats=seats, host=host))
            return seat.name
