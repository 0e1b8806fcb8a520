"""turnpost backup and turnpost restore, and playing on afterwards."""

import os
import sqlite3
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import pytest

from bot.referee.core.match import Outdated
from storage.lock import exclusive_lock
from tests.support.command import turnpost_in
from tests.support.iberia import Scenario, player
from tests.support.mail_players import Post
from tests.support.running_games import ANA, running


@pytest.fixture
def turnpost(tmp_path, monkeypatch, capsys):
    return turnpost_in(tmp_path, monkeypatch, capsys)


def in_madrid():
    return Scenario(player("madrid"), player(), cubes={"madrid": 3})


def files():
    return {path: path.read_bytes() for path in Path().iterdir() if path.is_file()}


async def test_play_goes_on_from_a_backup_and_the_replaced_database_is_kept(turnpost, referee):
    game = await running(referee, in_madrid())
    await referee.move(ANA, game, "treat")
    async with referee.database.transaction() as session:
        await session.run("DELETE FROM outbox")
    saved = await referee.match(game)
    assert (await turnpost("backup monday.db"))[0] == 0
    await referee.move(ANA, game, "treat")
    lost_decision, lost_game = (await referee.match(game)).decision_id(0), await running(referee, place="there")
    await referee.database.close()
    before = files()

    status, said = await turnpost("restore monday.db")
    [replaced] = set(files()) - set(before)
    assert status == 0 and replaced.name in said
    assert (files()[replaced], files()[Path("monday.db")]) == (before[Path("turnpost.db")], before[Path("monday.db")])
    assert referee.database.path.stat().st_mode & 0o077 == 0

    await referee.database.open()
    assert (await referee.match(game)).row.position == saved.row.position
    async with referee.database.reading() as session:
        queued = await session.rows("SELECT kind, seats FROM outbox ORDER BY id")
    assert queued == [("news", "[]"), ("turn", "[0]")]
    await referee.move(ANA, game, "treat")
    with pytest.raises(Outdated):
        await referee.answer(ANA, game, "treat", lost_decision, 0)
    assert 1 in (await referee.move(ANA, game, "end")).match.decisions
    assert await running(referee, place="elsewhere") > lost_game


async def test_mail_that_came_after_the_backup_is_not_played_again(turnpost, referee, mail_servers):
    referee.settings = replace(referee.settings, mail=mail_servers.settings)
    post = await Post(mail_servers, referee).start(in_madrid())
    moves = len(await post.table("log"))
    await turnpost("backup monday.db")
    await post.ana.reply("treat")
    await post.ana.reply("treat")
    await referee.database.close()
    await turnpost("restore monday.db")

    await referee.database.open()
    post.serve(referee)
    read = post.ana.count
    await post.round()
    [notice] = [mail for mail in post.ana.since(read) if mail.game]
    assert len(await post.table("log")) == moves and "has put back a backup" in notice
    await post.ana.reply("treat", notice)
    assert len(await post.table("log")) == moves + 1
    names = [mail.message["Message-ID"] for mail in post.ana.since(0)]
    assert len(set(names)) == len(names)


async def test_a_damaged_database_is_set_aside_with_its_journal(turnpost, referee):
    await turnpost("backup monday.db")
    await referee.database.close()
    for _ in range(2):
        referee.database.path.write_bytes(b"ruin")
        referee.database.path.with_suffix(".db-wal").write_bytes(b"last moves")
        assert (await turnpost("restore monday.db"))[0] == 0
    kept = sorted(content for path, content in files().items() if "replaced" in path.name)
    assert kept == [b"last moves", b"last moves", b"ruin", b"ruin"]
    await referee.database.open()


@pytest.mark.parametrize(
    ("spoil", "saying"),
    [
        (Path.unlink, "There is no Turnpost database at monday.db"),
        (lambda path: path.write_bytes(b""), "There is no Turnpost database at monday.db"),
        (lambda path: path.write_text("Dear Ana, " * 100), "not a database"),
        (lambda path: path.write_bytes(path.read_bytes()[:-4096]), "monday.db is damaged"),
        (lambda path: path.write_bytes(path.read_bytes()[:-4096] + bytes(4096)), "monday.db is damaged"),
        (lambda path: run_sql(path, "PRAGMA user_version = 999"), "newer Turnpost"),
        (lambda path: path.unlink() or path.symlink_to("turnpost.db"), "is the database itself"),
    ],
)
async def test_a_bad_backup_changes_nothing(turnpost, referee, spoil, saying):
    await referee.database.close()
    await turnpost("backup monday.db")
    spoil(Path("monday.db"))
    before = files()
    status, said = await turnpost("restore monday.db")
    assert (status, said.count("\n"), files()) == (2, 1, before) and saying in said
    assert len(os.listdir()) == len(before)  # noqa: PTH208


def run_sql(path, sql):
    with closing(sqlite3.connect(path)) as connection:
        connection.execute(sql)


async def test_only_backup_works_beside_a_running_bot(turnpost, referee):
    with exclusive_lock(referee.database.path):
        assert (await turnpost("backup monday.db"))[0] == 0
        for command in ("restore monday.db", "play iberia --players Ana,Ben --db turnpost.db"):
            status, said = await turnpost(command)
            assert status == 2 and "Another Turnpost is already using turnpost.db" in said


@pytest.mark.parametrize(
    ("file", "saying"),
    [("turnpost.db", "exists already"), (".", "exists already"), ("no/x.db", "Cannot write no/x.db")],
)
async def test_a_backup_never_writes_over_anything(turnpost, referee, file, saying):
    await referee.database.close()
    before = files()
    status, said = await turnpost(f"backup {file}")
    assert (status, files()) == (2, before) and saying in said


async def test_a_backup_in_the_wrong_folder_makes_nothing(turnpost):
    status, said = await turnpost("backup monday.db")
    assert (status, files()) == (2, {}) and "the folder that you are in" in said
