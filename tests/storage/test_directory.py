"""Listing a server's games takes no more work as finished ones pile up, each in a thread of its own."""

import pytest

from storage import directory, games, people, servers
from storage.database import Database
from storage.directory import Stage
from storage.games import Table

LISTS = {
    **{stage: lambda session, stage=stage: directory.in_server(session, "club", stage, 6, 0) for stage in Stage},
    "count": lambda session: servers.count_games(session, "club"),
    "dashboard": lambda session: servers.longest_stalled(session, "club", ["legacy"]),
}


@pytest.fixture
async def database(tmp_path):
    database = Database(tmp_path / "club.db")
    await database.open()
    yield database
    await database.close()


async def add_games(database, status, places):
    async with database.transaction() as session:
        host = await people.person_for(session, "ana")
        for place in places:
            game = await games.add(session, Table(str(place), "club", str(place)), "iberia", host, 0)
            await session.run("UPDATE games SET status = ?, entries = 1 WHERE id = ?", status, game)


async def steps_of_each_list(database):
    """How many of SQLite's instructions each takes."""
    counted, steps = {}, []
    await database._connection.set_progress_handler(lambda: steps.append(None), 1)
    async with database.reading() as session:
        for name, query in LISTS.items():
            assert await query(session)
            steps.clear()  # the first run also prepared it
            await query(session)
            counted[name] = len(steps)
    await database._connection.set_progress_handler(None, 1)
    return counted


async def test_no_list_takes_more_steps_with_twenty_times_the_finished_games(database):
    await add_games(database, "lobby", "ab")
    await add_games(database, "playing", "cd")
    await add_games(database, "finished", range(10))
    few = await steps_of_each_list(database)
    await add_games(database, "finished", range(10, 200))
    assert await steps_of_each_list(database) == few and min(few.values()) > 0
