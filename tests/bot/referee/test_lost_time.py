"""Time in which a table could not be reached counts against no timer, whatever the cause."""

import asyncio
from datetime import datetime, timedelta

import pytest

from bot.rate_limit import RateLimit
from bot.referee.core.match import Outdated
from bot.referee.delivery.reachability import set_delivery_error
from bot.referee.tables.lobby import Lobbies
from bot.referee.tables.set_pace import set_pace
from bot.referee.tables.votes import Motion, Votes, is_missing, open_vote
from bot.referee.timers import clocks
from bot.referee.timers.sweeper import Sweeper
from games.registry import GAMES
from storage.games import Status, Table
from tests.support.iberia import Scenario, player
from tests.support.running_games import ANA, BEN, running

HOUR = 3600


class Host:
    """A bot that sweeps every hour, and all that can befall it."""

    def __init__(self, referee):
        self.referee, self.clock, self.sweeper = referee, referee.clock, Sweeper(referee, None, HOUR)

    async def runs(self, **length):
        for _ in range(timedelta(**length) // timedelta(hours=1)):
            self.clock.advance(hours=1)
            await self.sweeper.sweep()
            async with self.referee.database.transaction() as session:
                await session.run("DELETE FROM outbox")  # as if sent

    async def sleep(self):
        self.clock.advance(days=9)
        await self.sweeper.sweep()

    async def downtime(self):
        self.clock.advance(days=9)
        self.sweeper = Sweeper(self.referee, None, HOUR)
        await self.sweeper.sweep()

    async def clock_set_back(self):
        self.clock.advance(days=-9)
        await self.sweeper.sweep()

    async def clock_wrong_for_a_moment(self):
        await self.sleep()
        await self.clock_set_back()

    async def discord_down(self):
        self.sweeper.cut_off = lambda: True
        await self.runs(days=4)
        self.sweeper.cut_off = lambda: False

    async def channel_closed(self):
        await set_delivery_error(self.referee, "here", "No access.")
        await self.runs(days=4)
        await set_delivery_error(self.referee, "here", None)

    async def all_at_once(self):
        await set_delivery_error(self.referee, "here", "No access.")
        await self.sleep()
        await self.discord_down()
        await self.clock_set_back()
        await set_delivery_error(self.referee, "here", None)


@pytest.fixture
async def host(referee):
    host = Host(referee)
    await host.sweeper.sweep()
    return host


@pytest.fixture(
    params=[
        Host.sleep,
        Host.downtime,
        Host.clock_set_back,
        Host.clock_wrong_for_a_moment,
        Host.discord_down,
        Host.channel_closed,
        Host.all_at_once,
    ]
)
def takes(request, host):
    """Checks that something happens after just so many hours in reach, with an outage after the first."""

    async def takes(hours, has_happened):
        await host.runs(hours=1)
        await request.param(host)
        await host.runs(hours=hours - 2)
        assert not await has_happened()
        await host.runs(hours=1)
        assert await has_happened()

    return takes


async def test_a_lobby(referee, takes):
    lobby = await Lobbies(referee).open(ANA, Table("here", destination="here"), GAMES["iberia"], {})

    async def expired():
        return (await referee.match(lobby.id)).status == Status.EXPIRED

    await takes(72, expired)


async def test_a_vote(referee, takes):
    game = await running(referee)
    await Votes(referee).propose(ANA, game, Motion.PAUSE)

    async def closed():
        return not open_vote(await referee.match(game), referee.now())

    await takes(72, closed)


async def test_a_deadline(referee, takes):
    game = await running(referee, Scenario())
    await set_pace(referee, ANA, game, "deadline=5h, expiry=move")

    async def moved():
        return 0 not in (await referee.match(game)).decisions

    await takes(5, moved)


async def test_a_legacy_proposal(referee, takes):
    lobbies = Lobbies(referee)
    lobby = await lobbies.open(ANA, Table("here", destination="here"), GAMES["legacy"], {"order": "listed"})
    await lobbies.join(BEN, lobby.id)
    before = await lobbies.start(ANA, lobby.id)

    async def passed():
        return (await referee.match(lobby.id)).row.entries > before.row.entries

    await takes(12, passed)


async def test_going_missing_after_a_deadline(referee, host, takes):
    game = await running(referee, Scenario())
    await set_pace(referee, ANA, game, "deadline=1h")
    await host.runs(hours=1)

    async def missing():
        return is_missing(await referee.match(game), 0, referee.now())

    await takes(72, missing)


async def test_the_awaited_player_keeps_their_vote_through_a_sleep(referee, host):
    game = await running(referee, Scenario(player("madrid"), player()))
    await host.sleep()
    assert "Still to vote: Ana" in await Votes(referee).propose(BEN, game, Motion.ABANDON)


async def test_a_player_who_gets_in_before_the_first_sweep_loses_nothing(referee, host, clock):
    game, votes = await running(referee), Votes(referee)
    await votes.propose(ANA, game, Motion.PAUSE)
    clock.advance(days=4)
    assert await votes.cast(BEN, game, 1, True) == "Your vote settles it: the answer is yes."


async def test_mail_being_down_is_nothing_to_a_table_on_discord(referee, host):
    game, votes = await running(referee), Votes(referee)
    await votes.propose(ANA, game, Motion.PAUSE)
    referee.mail_is_down = lambda: True
    await host.runs(days=3)
    with pytest.raises(Outdated):
        await votes.cast(BEN, game, 1, True)


async def test_a_notice_is_not_held_up_by_a_clock_set_back(referee, host):
    await running(referee)
    await host.clock_set_back()
    async with referee.database.reading() as session:
        assert await session.rows("SELECT DISTINCT due_at FROM outbox") == [(referee.now(),)]


async def test_a_lobby_whose_channel_never_comes_back_closes_in_the_end(referee, clock):
    sweeper = Sweeper(referee, None, 24 * HOUR)
    lobby = await Lobbies(referee).open(ANA, Table("here", destination="here"), GAMES["iberia"], {})
    await set_delivery_error(referee, "here", "Deleted.")
    seen = []
    for _ in range(33):
        clock.advance(days=1)
        await sweeper.sweep()
        seen.append((await referee.match(lobby.id)).status)
    assert seen[-2:] == [Status.LOBBY, Status.EXPIRED]


def test_a_rate_limit_ignores_the_date(clock):
    limit = RateLimit(1, clock)
    assert limit.allows("ana")
    clock.now += HOUR
    assert not limit.allows("ana")
    clock.advance(hours=-5)
    clock.advance(minutes=1)
    assert limit.allows("ana")


async def test_a_periodic_job_goes_on_when_the_date_is_set_back(monkeypatch):
    runs = asyncio.Queue()

    class AnHourBack(datetime):
        @classmethod
        def now(cls, zone=None):
            return datetime.now(zone) - timedelta(hours=1)

    async def job():
        runs.put_nowait(clocks.datetime)

    periodic = clocks.Periodic(job, 0.02)
    periodic.start()
    async with asyncio.timeout(30):
        await runs.get()
        monkeypatch.setattr("apscheduler.schedulers.base.datetime", AnHourBack)
        monkeypatch.setattr(clocks, "datetime", AnHourBack)
        for _ in range(3):
            while await runs.get() is not AnHourBack:
                pass
    await periodic.stop()
