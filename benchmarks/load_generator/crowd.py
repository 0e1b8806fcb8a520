"""A database of many live games, each an original cut off at a random moment and given its own players."""

import sqlite3
from collections.abc import Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from itertools import cycle, islice
from pathlib import Path
from random import Random

from benchmarks.load_generator.originals import Moment, Original
from benchmarks.load_generator.turns import Turn, user_at
from bot.discord.mentions import to_account_id
from bot.referee.core.caller import COMPUTER
from bot.referee.core.match import Match
from bot.referee.core.referee import Referee
from bot.referee.core.writer import MatchWriter
from config.settings import Settings
from storage import games, log, outbox, people, results
from storage.games import GameRow, Status, Table
from storage.outbox import Notice
from storage.results import Category, GameResult
from storage.turn_clocks import TurnClock

GAMES_A_SERVER = 10
CLUB = 10**9
"""The one large server. Of 10,000 games it has 500, which is as many channels as Discord allows."""
CLUB_EVERY = 20
SYLLABLES = [consonant + vowel for consonant in "bdfgklmnprstvz" for vowel in "aeiou"]
LONGEST_WAIT = 12 * 3600
"""So far. No reminder falls due during the run."""


@dataclass(frozen=True)
class Copy:
    """One live game: a moment of an original, in a channel of its own."""

    channel: int
    kind: str
    moment: Moment

    @property
    def server(self) -> int:
        return CLUB + 1 + self.channel // GAMES_A_SERVER if self.channel % CLUB_EVERY else CLUB

    @property
    def turn(self) -> Turn:
        moment = self.moment
        return Turn(
            self.channel, self.server, self.kind, moment.seat, moment.move, moment.post.message, moment.row.entries
        )


def copies(originals: Sequence[Original], count: int) -> list[Copy]:
    """Choose moments at random, as many from each kind of game. None comes again until all of its kind have."""
    moments: dict[str, list[Moment]] = {}
    for original in originals:
        moments.setdefault(original.kind, []).extend(original.moments)
    shuffled = cycle((kind, cycle(Random(0).sample(each, len(each)))) for kind, each in moments.items())
    return [Copy(1000 + at, kind, next(each)) for at, (kind, each) in enumerate(islice(shuffled, count))]


async def _add_earlier_game(writer: MatchWriter, table: Table, row: GameRow) -> None:
    """Store a finished game between the same people, as far as /games and /stats would read it."""
    assert row.host and table.server
    game = await games.add(writer.session, table, row.kind, row.host, writer.now)
    await games.save(writer.session, replace(row, id=game, status=Status.FINISHED, position=None))
    rows = (
        GameResult(game, seat.person, table.server, row.kind, Category.COUNTED, seat.name, seat.person == row.host, 600)
        for seat in row.seats
        if seat.person and COMPUTER.account not in seat.accounts
    )
    await results.replace(writer.session, game, rows)


async def _add(writer: MatchWriter, copy: Copy) -> tuple[int, int, int]:
    """Store a copy. Return its id, its original's, and how much of that one's log it has."""
    session, original, source, seats = writer.session, copy.moment.row, Random(copy.channel), []
    for at, seat in enumerate(original.seats):
        account = COMPUTER.account if COMPUTER.account in seat.accounts else to_account_id(user_at(copy.channel, at))
        name = "".join(source.choices(SYLLABLES, k=source.randint(3, 5))).title()
        seats.append(replace(seat, person=await people.person_for(session, account), name=name))
    place, host = to_account_id(copy.channel), seats[copy.moment.seat].person
    assert host
    table, row = Table(place, to_account_id(copy.server), place), replace(original, host=host, seats=tuple(seats))
    await _add_earlier_game(writer, table, row)
    game = await games.add(session, table, copy.kind, host, writer.now)
    match = Match(replace(row, id=game))
    await games.save(session, match.row)
    await games.save_seats(session, game, seats)
    since = writer.now - source.randrange(LONGEST_WAIT)
    await writer.retime(match, [TurnClock(game, seat, since) for seat in match.decisions])
    await outbox.save_post(session, game, place, Notice.TURN, copy.moment.post)
    return game, original.id, original.entries


def _copy_logs(path: Path, originals: Path, cuts: list[tuple[int, int, int]]) -> None:
    """Copy an entry of each game in turn, so that a game's entries lie far apart, as after months of play."""
    columns = f"format, at, {log.COLUMNS}"
    with closing(sqlite3.connect(path)) as connection, connection:
        connection.executescript("PRAGMA journal_mode = OFF; PRAGMA cache_size = -200000;")
        connection.execute("ATTACH ? AS originals", [str(originals)])
        connection.execute("CREATE TEMP TABLE cuts (copy, original, entries)")
        connection.executemany("INSERT INTO cuts VALUES (?, ?, ?)", cuts)
        connection.executemany(
            f"INSERT INTO log (game, {columns}) SELECT copy, {columns} FROM cuts"
            " CROSS JOIN originals.log ON game = original AND number = ?1 WHERE entries >= ?1",
            zip(range(1, max(entries for *_, entries in cuts) + 1)),
        )


async def build(path: Path, originals: Path, crowd: Sequence[Copy]) -> None:
    """Make a database that holds these copies."""
    referee = Referee(Settings(database=path))
    await referee.database.open()
    try:
        async with referee.transaction() as writer:
            cuts = [await _add(writer, copy) for copy in Random(0).sample(crowd, len(crowd))]
    finally:
        await referee.database.close()
    _copy_logs(path, originals, cuts)
