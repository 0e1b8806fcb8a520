"""Bringing a game from another site, and seating people in it.

Its lobby begins with the host in every seat. Others take theirs over, and the host plays any that are left.
"""

import json
from dataclasses import replace
from typing import Any

from bot.referee import files
from bot.referee.jobs import analyse
from bot.referee.lobby import Lobbies, must_be_gathering, seat_name
from bot.referee.pace import DAY
from bot.referee.referee import Referee
from bot.referee.sitting import IMPORTED, Caller, Sitting
from games import game_file
from games.extras import HasForeignFile
from games.prose import counted, listed
from games.record import Record
from games.refusals import Refusal
from games.registry import GAMES
from storage import games, imports, notes, people
from storage.database import Session
from storage.games import Seat, Status, Table

MOST_MOVES = 10_000
MOST_VALUES = 400_000
"""A real game has about 20 for each action."""
SHARE_MOVES = 20_000
SHARE_DAYS = 30
"""Each person may import so many moves in so many days: some twenty whole games, or 10 MB of database."""


def _checked(raw: bytes) -> tuple[Record, Any, dict[str, Any]]:
    """Replay an uploaded file, and return its record, its last position and the record as it is stored."""
    stored = files.parsed(raw, MOST_VALUES)
    readers = [game for game in GAMES.values() if isinstance(game, HasForeignFile)]
    # A file of ours would tell whoever brought it the hidden cards.
    if not (game := next((game for game in readers if game.is_foreign_file(stored)), None)):
        raise Refusal(f"It is not a game file from {listed((game.site for game in readers), 'or')}.")
    record, position = game.read_foreign_file(stored)
    if len(record.steps) - 1 > MOST_MOVES:  # the first step is the set-up
        raise Refusal(f"It has more than {MOST_MOVES:,} moves.")
    return record, position, game_file.to_json(record)


def _stored(record: Record, position: Any) -> Any:
    """Return a position as it reads back from the database."""
    return json.loads(json.dumps(record.game.to_json(position)))


class Imports:
    """Opens lobbies for imported games, and gives out their seats."""

    def __init__(self, referee: Referee, lobbies: Lobbies) -> None:
        self._referee = referee
        self._lobbies = lobbies

    async def require_permission(self, caller: Caller, table: Table) -> None:
        """Refuse if the caller could import no game here, whatever the file."""
        async with self._referee.database.transaction() as session:
            await self._lobbies.require_room(session, caller, table)
            await self._require_share(session, caller, 1)

    async def _require_share(self, session: Session, caller: Caller, moves: int) -> None:
        used = await imports.moves_since(session, caller.account, self._referee.now() - SHARE_DAYS * DAY)
        if used + moves > SHARE_MOVES:
            raise Refusal(
                f"One person can import {SHARE_MOVES:,} moves in {SHARE_DAYS} days, and you have imported {used:,}. "
                "Ask another player to import this game, or try again later."
            )

    async def open(self, caller: Caller, table: Table, raw: bytes) -> Sitting:
        """Open a lobby for a game in progress. A finished game needs none, and is stored at once."""
        await self.require_permission(caller, table)
        record, position, stored = await analyse(_checked, raw)
        names: list[str] = []
        for name in record.players.values():
            names.append(seat_name(name, names))
        where = f"{record.game.stage(position)}, after {counted(len(record.steps) - 1, 'move')}"
        async with self._referee.writing() as clerk:
            last = await games.latest(clerk.session, table.place)
            if record.result and last and last.status == Status.FINISHED and last.position == _stored(record, position):
                raise Refusal("That finished game is already the latest one here, with its board and its log.")
            await self._require_share(clerk.session, caller, len(record.steps))
            row = await self._lobbies.add(clerk.session, caller, table, record.game)
            await imports.record_size(clerk.session, row.id, caller.account, len(record.steps), clerk.now)
            seats = tuple(Seat(row.host, name) for name in names)
            await notes.keep_import(clerk.session, row.id, stored)
            if row.host and not record.result:  # nobody here played a finished game, so it keeps the file's names
                await imports.save_player(clerk.session, row.id, row.host, seat_name(caller.name, []))
            await self._lobbies.save(clerk, replace(row, options={**record.options, IMPORTED: where}, seats=seats))
        if record.result:
            return await self._lobbies.start(caller, row.id)
        async with self._referee.holding(row.id) as sitting:
            return sitting

    async def take_seat(self, caller: Caller, game: int, wanted: str) -> str:
        """One that the host holds, by its name or its word. The host may take any back."""
        async with self._referee.holding(game) as sitting, self._referee.writing() as clerk:
            must_be_gathering(sitting)
            row, person = sitting.row, await people.person_for(clerk.session, caller.account)
            if not wanted.strip():
                raise Refusal(f"Say which seat is yours, by its name: {listed(sitting.names, 'or')}.")
            number = sitting.seat_called(wanted)
            seat = row.seats[number]
            if row.host not in (seat.person, person) and seat.person != person:
                raise Refusal(f"Somebody has taken {seat.name}. They can leave it, or the host can take it back.")
            seats = (*row.seats[:number], Seat(person, seat.name), *row.seats[number + 1 :])
            host = row.host if any(one.person == row.host for one in seats) else person
            await imports.save_player(clerk.session, game, person, seat_name(caller.name, []))
            await self._lobbies.save(clerk, replace(row, seats=seats, host=host))
            return seat.name
