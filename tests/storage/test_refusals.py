"""A database that cannot be used is refused, and not a byte of it changes."""

import shutil
import sqlite3
from contextlib import closing

import pytest

from storage import integrity
from storage.database import Database, StorageError
from storage.lock import exclusive_lock
from tests.support.running_games import running

PAGE = 4096


@pytest.fixture
async def path(referee):
    await running(referee)
    await referee.database.close()
    return referee.database.path


def contents(folder):
    """The -shm file is only an index to the -wal, which any reader rebuilds."""
    return {file.name: file.read_bytes() for file in folder.iterdir() if not file.name.endswith("-shm")}


async def refusal(path):
    before, database = contents(path.parent), Database(path)
    try:
        with pytest.raises(StorageError) as raised, exclusive_lock(path):
            await database.open()
    finally:
        await database.close()
    assert contents(path.parent) == before
    return str(raised.value)


def crashed_after(sql, path):
    """A copy as a kill leaves it, with its last change only in the write-ahead file."""
    (folder := path.parent / "crashed").mkdir()
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(sql)
        for part in ("", "-wal"):
            shutil.copy(f"{path}{part}", folder)
    return folder / path.name


@pytest.mark.parametrize(
    ("sql", "saying"),
    [
        ("PRAGMA user_version = 999", "newer Turnpost. Upgrade"),
        ("PRAGMA user_version = -1", "is damaged"),
        ("PRAGMA user_version = 0", "is damaged"),
        ("PRAGMA application_id = 5", "another program's"),
        ("DROP TABLE turn_clocks", "is damaged. Put back a sound backup"),
    ],
)
async def test_after_a_clean_stop_and_after_a_crash(path, sql, saying):
    crashed = crashed_after(sql, path)
    assert saying in await refusal(crashed)
    shutil.rmtree(crashed.parent)
    assert saying in await refusal(path)


@pytest.mark.slow
async def test_damage_to_any_page(path):
    sound = path.read_bytes()
    for start in range(0, len(sound), PAGE):
        path.write_bytes(sound[:start] + b"\xa5" * PAGE + sound[start + PAGE :])
        assert "turnpost restore" in await refusal(path), start


async def test_a_garbled_schema(path):
    path.write_bytes(path.read_bytes().replace(b"CREATE TABLE people (", b"CREATE TABLE people \xff"))
    assert "is damaged" in await refusal(path)


@pytest.mark.parametrize("kept", [10, 100, PAGE, 10 * PAGE, -PAGE])
async def test_a_large_one_that_is_cut_short(path, monkeypatch, kept):
    monkeypatch.setattr(integrity, "READ_WHOLE_AT_START", 0)
    path.write_bytes(path.read_bytes()[:kept])
    assert "turnpost restore" in await refusal(path)


async def test_an_emptied_one_whose_journal_is_left(path):
    crashed = crashed_after("INSERT INTO people DEFAULT VALUES", path)
    crashed.write_bytes(b"")
    assert "part of it is left" in await refusal(crashed)


async def test_of_a_large_one_only_the_ends_are_read_at_start_and_the_rest_when_it_is_used(path):
    with closing(sqlite3.connect(path)) as connection, connection:
        rows = integrity.READ_WHOLE_AT_START // 3000
        connection.executemany("INSERT INTO people (notification_settings) VALUES (?)", [("x" * 3000,)] * rows)
    sound = path.read_bytes()
    path.write_bytes(sound[:-PAGE] + bytes(PAGE))
    assert "is damaged" in await refusal(path)

    middle = len(sound) // PAGE // 2 * PAGE
    path.write_bytes(sound[:middle] + bytes(PAGE) + sound[middle + PAGE :])
    with pytest.raises(StorageError, match="is damaged"):
        integrity.check_database(path)
    await (database := Database(path)).open()
    try:
        with pytest.raises(StorageError, match="is damaged"):
            async with database.reading() as session:
                await session.rows("SELECT max(length(notification_settings)) FROM people")
    finally:
        await database.close()


def test_a_folder_is_not_locked(tmp_path):
    with pytest.raises(StorageError, match="not a file"), exclusive_lock(tmp_path):
        pass


def test_a_missing_folder_is_not_made(tmp_path):
    with pytest.raises(StorageError, match="a folder that exists"), exclusive_lock(tmp_path / "typo/games.db"):
        pass
    assert not list(tmp_path.iterdir())


def test_the_lock_and_that_of_the_first_release_exclude_each_other(path):
    def lock_as_the_release_does(connection):
        connection.executescript("PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE;")

    with closing(sqlite3.connect(f"{path}.lock", timeout=0)) as release:
        lock_as_the_release_does(release)
        with pytest.raises(StorageError, match="Another Turnpost is already using"), exclusive_lock(path):
            pass
    with (
        exclusive_lock(path),
        closing(sqlite3.connect(f"{path}.lock", timeout=0)) as release,
        pytest.raises(sqlite3.OperationalError, match="locked"),
    ):
        lock_as_the_release_does(release)


def test_one_user_at_a_time_by_whatever_name(path):
    (link := path.with_name("link.db")).symlink_to(path)
    for _ in range(2):
        with (
            exclusive_lock(path),
            pytest.raises(StorageError, match="Another Turnpost is already using"),
            exclusive_lock(link),
        ):
            pass
    assert set(path.parent.iterdir()) == {path, link}
