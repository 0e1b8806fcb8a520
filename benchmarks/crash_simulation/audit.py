"""Comparing what was sent with what was stored and announced."""

import shutil
import sqlite3
import sys
from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import closing, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from benchmarks.crash_simulation import other_commands
from benchmarks.crash_simulation.posts import posted_twice
from benchmarks.crash_simulation.world import Move, World
from bot.referee.core.match import Match
from games import record
from games.refusals import Refusal
from storage import games, log
from storage.database import Database, Session
from storage.games import Status


def compare(moves: Sequence[Move], logged: Iterable[tuple[int, int, int | None, str]]) -> dict[str, int]:
    """Count the moves lost from the log, and those doubled in it, and print each of them.

    Each entry accounts for one move at most. A move that got no answer may be there or not.
    """

    def tally(some: Iterable[Move]) -> Counter[Any]:
        return Counter((move.game, move.number, move.seat, move.words) for move in some)

    stored = Counter(logged)
    lost = tally(move for move in moves if move.acknowledged) - stored
    doubled = stored - tally(moves)
    for move in moves:
        if tally([move]) & lost:
            print("Lost:", move, file=sys.stderr)
    for entry in doubled:
        print("Doubled:", entry, file=sys.stderr)
    return {"lost": lost.total(), "doubled": doubled.total()}


def is_intact(database: Path) -> bool:
    """Run SQLite's checks on a copy, so that the bot itself must recover from what the kill left."""
    with TemporaryDirectory() as folder:
        for file in (database, Path(f"{database}-wal")):
            with suppress(FileNotFoundError):
                shutil.copy(file, folder)
        try:
            with closing(sqlite3.connect(Path(folder, database.name))) as copy:
                faults = [*copy.execute("PRAGMA integrity_check"), *copy.execute("PRAGMA foreign_key_check")]
        except sqlite3.DatabaseError:
            return False
    return faults == [("ok",)]


async def audit(world: World) -> dict[str, Any]:
    """Return the benchmark's figures, from the database and the players' records."""
    database, played, by_mail = Database(world.service.database), Counter[str](), Counter[str]()
    logged: list[tuple[int, int, int | None, str]] = []
    ended = set()
    await database.open()
    try:
        for game in sorted(world.started_at):
            async with database.reading() as session:
                row = await games.load(session, game)
                assert row
                entries = await log.before(session, game, sys.maxsize, sys.maxsize)
            moves = (one for one in entries if one.kind == log.EntryKind.MOVE and one.number > world.started_at[game])
            by_people = [(game, one.number, one.seat, one.move) for one in moves]
            logged += by_people
            played[row.kind] += len(by_people)
            by_mail[row.kind] += sum(seat is not None and row.seats[seat].mail_only for _, _, seat, _ in by_people)
            if row.status == Status.FINISHED:
                ended.add(game)
            world.seen["damaged"] += not await _replays(database, Match(row))
        async with database.reading() as session:
            logged += await other_commands.stored(session)
            world.seen["damaged"] += not await _statistics_add_up(session)
            imported = await session.one(int, "SELECT count(*) FROM games WHERE imported")
    finally:
        await database.close()
    lasting = [one for one in world.other_changes if not (one.by == "note" and one.game in ended)]  # notes end with it
    found, discord = compare(world.moves + lasting, logged), world.service.discord
    found["doubled"] += sum(map(posted_twice, discord.messages.values()))
    mails = Counter(mail.message["Message-ID"] for inbox in world.inboxes.values() for mail in inbox)
    return {
        **found,
        **{key: world.seen[key] for key in ("unannounced", "damaged", "stuck", "hand_offs", "cut_short")},
        "finished": len(ended),
        "imported": imported,
        "moves": dict(played),
        "moves_by_mail": dict(by_mail),
        "acknowledged": dict(Counter(move.by for move in world.moves if move.acknowledged)),
        "other_changes_acknowledged": dict(Counter(one.by for one in lasting if one.acknowledged)),
        "repeats_dropped_by_nonce": discord.repeats,
        "mails_sent_again": mails.total() - len(mails),
        "errors_logged": world.service.log.count(" ERROR "),
    }


async def _statistics_add_up(session: Session) -> bool:
    """Return whether each seat of each finished game is counted once."""
    seats = await session.one(int, "SELECT count(*) FROM seats JOIN games ON games.id = game WHERE status = 'finished'")
    return seats == await session.one(int, "SELECT coalesce(sum(games), 0) FROM totals")


async def _replays(database: Database, match: Match) -> bool:
    async with database.reading() as session:
        entries = await log.live_entries(session, match.id, match.row.head, sys.maxsize)
    steps = [record.Step(entry.seat, entry.move, entry.shuffles) for entry in entries]
    whole = record.Record(match.game, match.row.options, record.numbered(match.names), steps)
    try:
        return bool(record.replay(whole) == match.position)
    except Refusal:
        return False
