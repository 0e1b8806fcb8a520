"""Faults met by `turnpost run` as a process, with the real discord.py client and its retries."""

import asyncio
import resource
import sqlite3
from contextlib import closing, contextmanager

import pytest

from harness.discord_server import until
from tests.support.auction import Auction

BRISK = """
from bot.referee.delivery import dispatcher
from bot.referee.timers import sweeper
from storage import database
sweeper.EVERY_SECONDS, dispatcher.FIRST_RETRY, database.BUSY_MILLISECONDS = 0.1, 1, 100
"""
PLANTING = """
from pathlib import Path
from games.registry import GAMES
from renderer.registry import RENDERERS

def plant(owner, name):
    sound = getattr(owner, name)
    setattr(owner, name, lambda *given: 1 / 0 if Path(name).exists() else sound(*given))

for name in ("play", "briefing", "narrate", "picture"):
    plant(GAMES["1858"], name)
plant(RENDERERS["1858"], "scene")
"""
BUGS = f"""{PLANTING}
from bot.images import process
process.PROGRAM = {PLANTING!r} + process.PROGRAM
"""
A_WEEK_ON = "import time; time.time = lambda now=time.time: now() + 7 * 86400"
SEVERAL_SWEEPS = 1


@contextmanager
def full_disk(service):
    """The operating system fails every write that the process makes to a file."""
    if not hasattr(resource, "prlimit"):
        pytest.skip("only Linux can limit a process that is already running")
    usual = resource.prlimit(service.process.pid, resource.RLIMIT_FSIZE)
    resource.prlimit(service.process.pid, resource.RLIMIT_FSIZE, (0, usual[1]))
    yield
    resource.prlimit(service.process.pid, resource.RLIMIT_FSIZE, usual)


@contextmanager
def locked(service):
    with closing(sqlite3.connect(service.database, isolation_level=None, timeout=30)) as other:
        other.execute("BEGIN IMMEDIATE")
        yield


async def test_a_database_that_takes_no_writes_loses_nothing_repeats_nothing_and_comes_back(service):
    service.discord.nonce_seconds = 0  # as in a long outage
    await service.start(BRISK)
    table = await Auction(service).open()
    for fault in (locked, full_disk):
        before = table.bids
        with fault(service):
            assert "the game is as it was" in (await table.bid()).answers[-1] and table.bids == before
            assert f"<@{table.awaited.id}>" in (await table.slash(table.awaited, "game status")).answers[-1]
        await table.goes_on()

        slowly = service.discord.fail("POST", table.messages, 429, retry_after=0.5)
        await table.bid()
        await until(lambda: slowly.hits)  # noqa: B023
        with fault(service):  # between sending a notice and noting that it went
            slowly.times = 0
            await table.announced()
            await asyncio.sleep(SEVERAL_SWEEPS)
        await table.goes_on()
    assert "Traceback" not in service.log and "locked" in service.log


async def test_whatever_discord_answers_other_tables_go_on_and_each_notice_arrives_once(service):
    await service.start(BRISK)
    discord, healthy = service.discord, await Auction(service).open()

    async def table_with(status, **details):
        table = await Auction(service).open()
        return table, discord.fail("POST", table.messages, status, **details), await table.bid()

    held, holding, _ = await table_with(429, retry_after=3600)
    closed = [await table_with(403, code=50001), await table_with(404, code=10003)]
    down = [await table_with(503), await table_with(401)]
    brief = [await table_with(429, times=2), await table_with(500, times=1)]
    brief += [await table_with(status, times=1, after_acting=True) for status in (502, 503)]
    await healthy.goes_on()

    for table, fault, _ in brief:
        await table.announced()
        assert fault.hits == fault.times
    await until(lambda: discord.repeats == 2)
    sayings = ("an admin can give me", "no longer exists", "I will keep trying", "I will keep trying")
    for (table, _, interaction), saying in zip(closed + down, sayings, strict=True):
        (warning,) = await until(lambda: interaction.followups)  # noqa: B023
        assert table.bids == 1 and "The game is saved" in warning and saying in warning
    for table, fault, _ in down:
        fault.times = 0
        await table.announced()
    for table, fault, _ in closed:
        assert fault.hits == 1
        fault.times = 0
        await table.slash(table.awaited, "game status")
        await table.announced()
    assert (holding.hits, len(held.pings)) == (1, 1)
    assert "Traceback" not in service.log

    answers = discord.fail("PATCH", "/webhooks/.*", 403, times=2)  # with its picture, and without
    assert "done and saved" in (await healthy.bid()).answers[-1] and (healthy.bids, answers.hits) == (2, 2)
    await healthy.announced()


async def test_a_bug_in_one_games_rules_or_renderer_stops_no_notice_and_no_other_game(service):
    await service.start(BRISK + BUGS)
    table, other = await Auction(service).open(), Auction(service)
    await other.slash(other.awaited, "game new", game="pandemic")
    await other.slash(other.awaited, "game join", name="Second")
    for bug, played, answer, notice in [
        ("play", 0, "The game is as it was", "Ana"),
        ("briefing", 1, "done and saved", "bid P125"),
        ("narrate", 1, "done and saved", "could not put the last moves into words"),
        ("picture", 1, "done and saved", "The game is waiting for"),
        ("scene", 1, "could not show the picture", "could not show the picture"),
    ]:
        (service.folder / bug).touch()
        before = table.bids
        assert answer in (await table.bid()).answers[-1] and table.bids == before + played
        await table.announced()
        assert not played or notice in table.pings[-1].content
        if bug == "play":
            await other.slash(other.awaited, "game start")
            assert (await until(lambda: other.pings))[0].first["attachments"]
        (service.folder / bug).unlink()
    await table.goes_on()
    assert table.pings[-1].first["attachments"] and "ZeroDivisionError" in service.log


async def test_sigterm_finishes_the_move_in_hand_and_turns_new_ones_away(service):
    await service.start("from storage import database; database.BUSY_MILLISECONDS = 60_000")
    table = await Auction(service).open()
    with locked(service):  # holds the move up
        in_hand = await table.begin_bid()
        await until(lambda: in_hand.acknowledged)
        service.process.terminate()
        late = None
        async with asyncio.timeout(30):
            while not (late and "being restarted" in "".join(late.answers)):
                late = await service.discord.slash(table.awaited, table.channel, "help")
                await until(lambda: late.acknowledged)  # noqa: B023
    assert await service.ended() == 0
    assert await table.played() == 1 and "bid P125" in in_hand.answers[-1]
    await table.announced()
    assert "ERROR" not in service.log


async def test_a_weeks_downtime_brings_one_reminder_a_table_and_runs_out_nobodys_time(service):
    await service.start(BRISK)
    tables = [await Auction(service).open()]
    private = [service.discord.user(name) for name in ("Di", "Ed", "Flo")]
    tables += [await Auction(service, private).open() for _ in range(2)]
    for table in tables:
        await table.slash(table.awaited, "game pace", setting="remind=12h, deadline=2d, expiry=move")
    await tables[0].slash(private[0], "me", setting="where=dm")
    service.process.terminate()
    await service.ended()
    before = [len(service.discord.posted(table.channel)) for table in tables]

    await service.start(f"{A_WEEK_ON}\n{BRISK}")
    await until(lambda: len(tables[0].pings) == 2 and service.discord.posted(private[0].id))
    await asyncio.sleep(SEVERAL_SWEEPS)
    new = [service.discord.posted(table.channel)[count:] for table, count in zip(tables, before, strict=True)]
    assert list(map(len, new)) == [1, 0, 0] and "Reminder" in new[0][0].content
    assert ["2 games await you" in post.content for post in service.discord.posted(private[0].id)] == [True]
    assert [await table.played() for table in tables] == [0, 0, 0]


async def test_a_long_rate_limit_stops_the_clock_of_whoever_has_not_been_told(service):
    await service.start(f"{BRISK}\ndispatcher.STALLED_AFTER = 0.3")
    table = await Auction(service).open()

    async def until_clock(running):
        async with asyncio.timeout(30):
            while True:
                (wait,) = (await service.match(table.channel)).row.waits.values()
                if (wait.runs_from is not None) == running:
                    return
                await asyncio.sleep(0.02)

    await until_clock(running=True)
    slowly = service.discord.fail("POST", table.messages, 429, retry_after=1)
    interaction = await table.bid()
    await until(lambda: slowly.hits)
    await until_clock(running=False)
    assert "I will keep trying" in (await until(lambda: interaction.followups))[0]
    slowly.times = 0
    await table.announced()
    await until_clock(running=True)
    assert "Will try" not in service.log  # it was the first try that went, so nothing failed
