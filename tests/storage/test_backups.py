import asyncio
import os
import shutil
import sqlite3
from contextlib import closing

import pytest

from storage import backups
from storage.backups import BackupFolder
from storage.database import Database, StorageError
from storage.schema import MIGRATIONS

DAY = 86_400


def query(path, sql):
    with closing(sqlite3.connect(path)) as connection:
        return connection.execute(sql).fetchall()


@pytest.fixture
def backup_folder(referee, tmp_path):
    return BackupFolder(referee.database.path, tmp_path / "backups")


async def test_a_copy_is_of_one_moment_and_writers_go_on_meanwhile(referee, tmp_path, monkeypatch):
    monkeypatch.setattr(backups, "PAGES_AT_A_TIME", 4)
    loop, target = asyncio.get_running_loop(), tmp_path / "copy.db"

    async def write():
        async with referee.database.transaction() as session:
            await session.run("INSERT INTO people DEFAULT VALUES")

    def between_steps():
        asyncio.run_coroutine_threadsafe(write(), loop).result(30)
        return False

    await write()
    await asyncio.to_thread(backups.copy, referee.database.path, target, give_up=between_steps)
    assert query(target, "SELECT count(*) FROM people") == [(1,)]
    assert query(referee.database.path, "SELECT count(*) > 10 FROM people") == [(1,)]
    assert list(tmp_path.glob("copy*")) == [target] and target.stat().st_mode & 0o077 == 0


def test_only_the_latest_are_kept_and_no_other_file_is_touched(backup_folder, clock):
    first = backup_folder.add(clock.now + 900 * DAY, 3)  # by a wrong clock
    others = [backup_folder.folder / name for name in ("turnpost-monday.db", "other-2020-01-01-000000.db", "notes.txt")]
    before_upgrade = backup_folder.database.with_name("turnpost-before-upgrade-4.db")
    for path in *others, before_upgrade, first.with_suffix(".db.unfinished"):
        path.touch()
    os.utime(before_upgrade, (clock.now + DAY / 2,) * 2)
    made = [backup_folder.add(clock.now + day * DAY, 3) for day in range(3)]
    assert before_upgrade.exists()
    made.append(backup_folder.add(clock.now + 3 * DAY, 3))
    assert set(backup_folder.folder.iterdir()) == {*others, *made[1:]} and not before_upgrade.exists()
    assert backup_folder.folder.stat().st_mode & 0o077 == 0


async def test_a_damaged_database_never_displaces_a_sound_backup(referee, backup_folder):
    sound = backup_folder.add(0, 1)
    await referee.database.close()
    backup_folder.database.write_bytes(backup_folder.database.read_bytes()[:-4096] + b"\xff" * 4096)
    with pytest.raises(StorageError, match=r"turnpost\.db is damaged"):
        backup_folder.add(DAY, 1)
    assert list(backup_folder.folder.iterdir()) == [sound]


def test_one_that_is_given_up_or_would_fill_the_disk_leaves_nothing(backup_folder, monkeypatch):
    with pytest.raises(StorageError, match="stopping"):
        backup_folder.add(0, 1, lambda: True)
    monkeypatch.setattr(backups, "SPARE_ROOM", 2 * shutil.disk_usage(backup_folder.folder).total)
    with pytest.raises(StorageError, match=r"it needs [\d,]+ MB free"):
        backup_folder.add(0, 1)
    assert not list(backup_folder.folder.iterdir())


async def test_there_is_no_upgrade_without_a_backup(tmp_path, monkeypatch):
    database, copy = Database(tmp_path / "games.db"), tmp_path / "games-before-upgrade-3.db"
    await database.open(MIGRATIONS[:2])
    await database.close()
    old = database.path.read_bytes()
    with monkeypatch.context() as full_disk, pytest.raises(StorageError, match="MB free"):
        full_disk.setattr(backups, "SPARE_ROOM", 2**60)
        await database.open()
    assert list(tmp_path.iterdir()) == [database.path] and database.path.read_bytes() == old
    await database.open()
    await database.close()
    assert [query(path, "PRAGMA user_version") for path in (copy, database.path)] == [[(2,)], [(len(MIGRATIONS),)]]
