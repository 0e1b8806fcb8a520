import asyncio
import socket
from dataclasses import replace

import pytest

from bot.discord.connection import Connection
from bot.ops import health
from bot.ops.maintenance import NOT_SWEEPING, Maintenance
from bot.referee.core.caller import Caller
from bot.referee.timers.sweeper import Sweeper
from bot.referee.users.privacy import Privacy
from tests.support.running_games import ANA, running

WILHELMINA = Caller("test:8675309", "Wilhelmina")


def problems(referee):
    return health.problems_at(referee.database.path, referee.now())


def holding(word, folder):
    return [path.name for path in folder.rglob("*.db*") if word.encode() in path.read_bytes()]


async def test_there_is_a_backup_a_day_however_often_the_bot_restarts(referee, clock):
    for _ in range(8):
        await Maintenance(referee).run_tasks()
        clock.advance(hours=7)
    assert len(list(referee.settings.backups.iterdir())) == 2


async def test_backups_can_be_turned_off(referee):
    referee.settings = replace(referee.settings, backup_every=None)
    await Maintenance(referee).run_tasks()
    assert not referee.settings.backups.exists()


async def test_an_erased_person_leaves_the_database_at_once_and_the_backups_in_seven_days(referee, clock, tmp_path):
    maintenance = Maintenance(referee)
    await running(referee, callers=(ANA, WILHELMINA))
    await maintenance.run_tasks()
    await Privacy(referee).erase(WILHELMINA)
    assert not {"turnpost.db", "turnpost.db-wal"} & set(holding("Wilhelmina", tmp_path))
    for length in ({"hours": 1}, *[{"days": 1}] * 7):
        assert holding("Wilhelmina", tmp_path / "backups")
        clock.advance(**length)
        await maintenance.run_tasks()
        assert not {"turnpost.db", "turnpost.db-wal"} & set(holding("Wilhelmina", tmp_path))
    assert holding("Wilhelmina", tmp_path) == holding("8675309", tmp_path) == []


async def test_a_failed_backup_is_reported_and_tried_again_in_an_hour(referee, clock, caplog):
    maintenance = Maintenance(referee)
    referee.settings.backups.write_text("in the way")
    await maintenance.run_tasks()
    await maintenance.run_tasks()
    await maintenance.beat()
    assert "The last backup failed" in problems(referee)[0] and caplog.text.count("Set backup_folder") == 1
    caplog.clear()
    referee.settings.backups.unlink()
    clock.advance(hours=1)
    await Sweeper(referee, None).sweep()
    await maintenance.run_tasks()
    await maintenance.beat()
    assert not problems(referee) and len(list(referee.settings.backups.iterdir())) == 1


async def test_health_follows_the_bot(referee, clock):
    assert problems(referee) == [health.NOT_RUNNING]
    await (maintenance := Maintenance(referee)).start()
    assert not problems(referee)
    clock.advance(minutes=11)
    assert "for 11 minutes" in problems(referee)[0]
    await maintenance.beat()
    assert problems(referee) == [NOT_SWEEPING]
    await Sweeper(referee, None).sweep()
    await maintenance.beat()
    assert not problems(referee)
    await maintenance.stop()
    assert problems(referee) == [health.NOT_RUNNING]


async def test_systemd_hears_of_the_start_each_beat_and_the_stop(referee, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("NOTIFY_SOCKET", "notify")
    monkeypatch.setattr(health, "BEAT_SECONDS", 0.01)
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as systemd:
        systemd.bind("notify")
        systemd.settimeout(30)
        await (maintenance := Maintenance(referee)).start()
        heard = [await asyncio.to_thread(systemd.recv, 100) for _ in range(4)]
        await maintenance.stop()
        while systemd.recv(100) != b"STOPPING=1":
            pass
    assert heard == [b"WATCHDOG=1", b"READY=1", b"WATCHDOG=1", b"WATCHDOG=1"]


async def test_a_stuck_database_silences_the_beat(referee):
    async with referee.database.reading():
        with pytest.raises(TimeoutError):
            await asyncio.wait_for(Maintenance(referee).beat(), 0.05)
    assert problems(referee) == [health.NOT_RUNNING]


async def test_only_a_lasting_gap_in_the_connection_is_a_problem(referee, clock, simcord_bot):
    connection = Connection(simcord_bot)
    maintenance, found = Maintenance(referee, [connection.health_problem]), []
    for event in ("on_connect", "on_disconnect", "on_disconnect", "on_resumed"):
        await getattr(simcord_bot, event)()
        clock.advance(seconds=90)
        await maintenance.beat()
        found.append((len(problems(referee)), bool(simcord_bot.sweeper.cut_off())))
    assert found == [(0, False), (0, False), (1, True), (0, False)]
