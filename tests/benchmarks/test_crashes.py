"""A short run of the crash benchmark, and proof that each of its checks can fail."""

import sqlite3
from contextlib import closing

import pytest

from benchmarks import crashes
from benchmarks.crash_simulation.audit import compare, is_intact
from benchmarks.crash_simulation.world import Move
from games.registry import GAMES

CHECKS = ("lost", "doubled", "unannounced", "damaged", "stuck", "errors_logged")
SABOTAGE = {
    "lost": """
from itertools import cycle
from bot.referee.core.writer import MatchWriter

async def forgetful(self, update, store=MatchWriter.store, keeps=cycle([False, True, True])):
    if update.match.row.entries < 4 or next(keeps):
        await store(self, update)

MatchWriter.store = forgetful
""",
    "doubled": """
from contextlib import suppress
from bot.referee.core.referee import Referee
from games.refusals import Refusal

async def twice(self, caller, game, line, *more, move=Referee.move, **named):
    report = await move(self, caller, game, line, *more, **named)
    with suppress(Refusal):
        await move(self, caller, game, line)
    return report

Referee.move = twice
""",
    "unannounced": """
from bot.referee.core.writer import MatchWriter

async def silently(self, match, notice, seats=(), enqueue=MatchWriter.enqueue):
    await enqueue(self, match, notice, seats if match.row.entries < 2 else ())

MatchWriter.enqueue = silently
""",
    "lost sandbox": """
from storage import sandboxes

async def nothing(*_):
    pass

sandboxes.save = nothing
""",
    "doubled note": """
from storage import seat_data

async def twice(*note, add=seat_data.add):
    await add(*note)
    return await add(*note)

seat_data.add = twice
""",
}


async def test_a_few_kills_lose_nothing(needs_dovecot, full):
    found = await crashes.measure(20, each=3) if full else await crashes.measure(2, each=1, longest_life=10)
    assert {check: found[check] for check in CHECKS} == dict.fromkeys(CHECKS, 0)
    assert set(found["moves"]) == set(GAMES) and found["hand_offs"] >= len(GAMES)


@pytest.mark.parametrize("fault", SABOTAGE)
@pytest.mark.full_only
async def test_a_broken_bot_is_caught(needs_dovecot, monkeypatch, fault):
    check, _, of_another_command = fault.partition(" ")
    monkeypatch.setattr("benchmarks.crash_simulation.table.OTHER_COMMANDS", 1 if of_another_command else 0)
    assert (await crashes.measure(2, each=2, patience=20, sabotage=SABOTAGE[fault]))[check]


@pytest.mark.parametrize(
    ("answered", "logged", "lost", "doubled"),
    [
        ([True], [2], 0, 0),
        ([False], [], 0, 0),
        ([False, True], [2], 0, 0),
        ([True], [], 1, 0),
        ([True, True], [2], 1, 0),
        ([True], [2, 3], 0, 1),
    ],
)
def test_moves_are_matched_with_the_log_one_for_one(answered, logged, lost, doubled):
    moves = [Move(1, 2, 0, "treat", "command", acknowledged) for acknowledged in answered]
    found = compare(moves, [(1, number, 0, "treat") for number in logged])
    assert found == {"lost": lost, "doubled": doubled}


def test_a_damaged_database_is_noticed(tmp_path):
    with closing(sqlite3.connect(file := tmp_path / "any.db")) as database:
        database.executescript("CREATE TABLE log (move UNIQUE); INSERT INTO log VALUES ('treat');")
    assert is_intact(file)
    file.write_bytes(file.read_bytes().replace(b"treat", b"trout", 1))
    assert not is_intact(file)
