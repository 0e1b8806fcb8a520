"""The bot dies between fetching, storing and answering."""

import asyncio
import shutil
import signal
import subprocess
import sys
import time
from contextlib import asynccontextmanager
from itertools import count

import pytest

from bot.referee.core.referee import Referee, seeded
from harness.mail_client import written
from harness.service import ROOT

REPLY = "treat\ngo toledo\nend\nsay over to you"
DYING = """
import importlib, os, signal, sys
from bot.cli.main import main
module, name, when = sys.argv[1:]
module = importlib.import_module(module)
real = getattr(module, name)
async def dying(*details):
    if when == "after":
        await real(*details)
    os.kill(os.getpid(), signal.SIGKILL)
setattr(module, name, dying)
main(["run"])
"""


@pytest.fixture
def clock(clock):
    clock.now = time.time()  # as the real service has it
    return clock


async def all_happened_once(table, ana, ben):
    await table.wait(minutes=6)
    assert len(await table.table("log WHERE kind = 'move'")) == 3
    assert (await table.match()).position.state.cubes["red"]["madrid"] == 2
    assert str(await table.table("announcements")).count("over to you") == 1
    answers, notices = table.ana.since(ana), [mail for mail in table.ben.since(ben) if "Ben, your turn" in mail]
    assert "Ana drew" in answers[-1] or 'Done: "treat; go toledo; end"' in answers[-1]
    assert not any("Refused" in mail for mail in answers)
    for mails in (answers, notices):  # one that the server took just before the crash goes again, under the same id
        assert len({mail.message["Message-ID"] for mail in mails}) == 1


@pytest.mark.parametrize(
    "moment",
    [
        "bot.mail.imap fetch after",
        "storage.log append after",
        "storage.mail_in finish before",
        "bot.mail.smtp send after",
    ],
)
async def test_the_real_service_is_killed(table, moment):
    before = table.ana.count, table.ben.count
    table.servers.deliver(written(table.ana.sender, REPLY, parent=table.ana.last))
    await table.referee.database.close()
    settings = {"PYTHONPATH": str(ROOT), **table.servers.environment}
    ended = await asyncio.to_thread(
        subprocess.run,
        [sys.executable, "-c", DYING, *moment.split()],
        env=settings,
        cwd=table.referee.settings.database.parent,
        timeout=100,
        capture_output=True,
    )
    assert ended.returncode == -signal.SIGKILL, ended.stderr
    await table.referee.database.open()
    table.serve(table.referee)
    await all_happened_once(table, *before)


async def test_it_dies_at_every_commit_in_turn(table, settings, clock, tmp_path):
    ana, ben = table.ana.count, table.ben.count
    table.servers.deliver(written(table.ana.sender, REPLY, parent=table.ana.last))
    await table.referee.database.close()
    shutil.copy(settings.database, tmp_path / "before")
    received = list(table.servers.received)

    for commits in count():
        shutil.copy(tmp_path / "before", settings.database)
        table.servers.received[:] = received
        referee, left = Referee(settings, clock, seeded(1)), [commits]
        real = referee.database.transaction

        @asynccontextmanager
        async def mortal(real=real, left=left):
            async with real() as session:
                yield session
                left[0] -= 1
                if left[0] < 0:
                    raise asyncio.CancelledError

        await referee.database.open()
        try:
            referee.database.transaction = mortal
            table.serve(referee)
            await table.round()
            referee.database.transaction = real
            table.serve(referee)
            await all_happened_once(table, ana, ben)
        finally:
            await referee.database.close()
        if left[0] >= 0:
            break
    assert commits > 10
