import asyncio
import sqlite3
from contextlib import closing

import pytest

from storage import meta
from storage.database import FEW_ROWS, Database, StorageError
from storage.schema import MIGRATIONS


def query(path, sql):
    with closing(sqlite3.connect(path)) as connection:
        return connection.execute(sql).fetchall()


async def opened(path, migrations=MIGRATIONS):
    database = Database(path)
    await database.open(migrations)
    return database


async def test_a_later_migration_runs_once_and_keeps_what_was_stored(tmp_path):
    path = tmp_path / "games.db"
    database = await opened(path)
    async with database.transaction() as session:
        await meta.set_value(session, "kept", "yes")
    await database.close()
    for _ in range(2):
        await (await opened(path, [*MIGRATIONS, "ALTER TABLE meta ADD COLUMN extra;"])).close()
    assert query(path, "SELECT value, extra FROM meta WHERE name = 'kept'") == [("yes", None)]
    with pytest.raises(StorageError, match="newer Turnpost"):
        await opened(path)


async def test_a_failed_migration_changes_nothing(tmp_path):
    path = tmp_path / "games.db"
    await (await opened(path)).close()
    with pytest.raises(StorageError):
        await opened(path, [*MIGRATIONS, "DROP TABLE drafts;", "NONSENSE;"])
    assert query(path, "SELECT * FROM pragma_user_version") == [(len(MIGRATIONS),)]
    assert query(path, "SELECT * FROM drafts") == []


async def test_somebody_elses_file_is_refused_and_left_alone(tmp_path):
    query(tmp_path / "other.db", "CREATE TABLE recipes (name)")
    (tmp_path / "letter.txt").write_text("Dear Ana, " * 100)
    for name, saying in (("other.db", "another program's"), ("letter.txt", "not a database")):
        before = (tmp_path / name).read_bytes()
        with pytest.raises(StorageError, match=saying):
            await opened(tmp_path / name)
        assert (tmp_path / name).read_bytes() == before


@pytest.mark.parametrize("name", ["missing/games.db", "."])
async def test_an_unusable_path_says_what_to_fix(tmp_path, name):
    with pytest.raises(StorageError, match="folder that exists"):
        await opened(tmp_path / name)


async def test_one_tasks_commit_does_not_save_anothers_half_done_work(tmp_path):
    database = await opened(tmp_path / "games.db")

    async def write(name, fail):
        async with database.transaction() as session:
            await meta.set_value(session, name, "x")
            await asyncio.sleep(0.01)
            assert not fail

    await asyncio.gather(write("failed", True), write("saved", False), return_exceptions=True)
    await database.close()
    assert query(database.path, "SELECT name FROM meta WHERE value = 'x'") == [("saved",)]
    assert database.path.stat().st_mode & 0o077 == 0


@pytest.mark.parametrize("count", [0, FEW_ROWS - 1, FEW_ROWS, FEW_ROWS + 1, 500])
async def test_few_rows_and_many_are_stored_and_read_whole(tmp_path, count):
    database = await opened(tmp_path / "games.db", [*MIGRATIONS, "CREATE TABLE numbers (number);"])
    numbers = [(number,) for number in range(count)]
    async with database.transaction() as session:
        await session.run_each("INSERT INTO numbers VALUES (?)", numbers)
    async with database.reading() as session:
        assert await session.rows("SELECT number FROM numbers ORDER BY number") == numbers
    await database.close()
