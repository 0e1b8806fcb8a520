"""Bringing a game from another site, and seating people in it.

Its lobby begins with the host in every seat. Others take theirs over, and the host plays any that are left.
"""

import asyncio
from dataclasses import replace
from typing import Any

from bot.referee import files
from bot.referee.lobby import Lobbies, must_be_gathering, seat_name
from bot.referee.referee import Referee
from bot.referee.sitting import IMPORTED, Caller, Sitting
from games import game_file
from games.extras import HasForeignFile
from games.prose import counted, listed
from games.record import Record
from games.refusals import Refusal
from games.registry import GAMES
from storage import notes, people
from storage.games import Seat, Table

MOST_MOVES = 10_000


def _checked(raw: bytes) -> tuple[Record, Any]:
    stored = files.parsed(raw)
    games = [game for game in GAMES.values() if isinstance(game, HasForeignFile)]
    # A file of ours would tell whoever brought it the hidden cards.
    if not (game := next((game for game in games if game.is_foreign_file(stored)), None)):
        raise Refusal(f"It is not a game file from {listed((game.site for game in games), 'or')}.")
    record, position = game.read_foreign_file(stored)
    if len(record.steps) - 1 > MOST_MOVES:  # the first step is the set-up
        raise Refusal(f"It has more than {MOST_MOVES:,} moves.")
    return record, position


class Imports:
    def __init__(self, referee: Referee, lobbies: Lobbies) -> None:
        self._referee = referee
        self._lobbies = lobbies

    async def open(self, caller: Caller, table: Table, raw: bytes) -> Sitting:
        """A lobby for a game in progress. A finished game needs none."""
        record, position = await asyncio.to_thread(_checked, raw)
        names: list[str] = []
        for name in record.players.values():
            names.append(seat_name(name, names))
        stored = game_file.to_json(record)
        where = f"{record.game.stage(position)}, after {counted(len(record.steps) - 1, 'move')}"
        async with self._referee.writing() as clerk:
            row = await self._lobbies.add(clerk.session, caller, table, record.game)
            seats = tuple(Seat(row.host, name) for name in names)
            await notes.keep_import(clerk.session, row.id, stored)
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
            await self._lobbies.save(clerk, replace(row, seats=seats, host=host))
            return seat.name
