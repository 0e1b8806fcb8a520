import asyncio

import pytest

from bot.referee.delivery.dispatcher import OutboxDispatcher
from bot.referee.delivery.notification import TryLater
from bot.referee.timers.deadlines import process_due
from bot.referee.timers.sweeper import Sweeper
from tests.support.iberia import Scenario
from tests.support.running_games import ANA, BEN, running


class Courier:
    def __init__(self):
        self.delivered, self.faults, self.tries = [], {}, 0

    async def deliver(self, notification):
        self.tries += 1
        if isinstance(fault := self.faults.get(notification.destination), asyncio.Event):
            await fault.wait()
        elif fault:
            raise fault
        self.delivered.append(notification)
        return notification.edits or notification.nonce


@pytest.fixture
def transport():
    return Courier()


@pytest.fixture
async def post(referee, transport):
    post = OutboxDispatcher(referee, transport)
    yield post
    await post.finish(0)


async def send(post):
    await post.wake_all_due()
    await post.finish()


async def test_what_was_stored_before_a_crash_is_sent_in_order_and_once(referee, post, transport):
    await running(referee)
    await send(post)
    await send(post)
    assert [notification.kind for notification in transport.delivered] == ["lobby", "turn"]


async def test_a_newer_turn_notice_replaces_an_unsent_one_and_tells_of_both_turns(referee, post, transport):
    game = await running(referee, Scenario())
    await send(post)
    await referee.move(ANA, game, "go leon; end")
    await referee.move(BEN, game, "go santander; end")
    await send(post)
    (notification,) = transport.delivered[2:]
    assert notification.calls == (0,)
    assert {"Ana went to León.", "Ben went to Santander."} <= {line.text for line in notification.narration}


async def test_a_stuck_destination_holds_up_no_other(referee, post, transport):
    transport.faults["stuck"] = release = asyncio.Event()
    await running(referee, place="stuck")
    await running(referee, place="fine")
    post.wake("stuck")
    post.wake("fine")
    await post.delivery_error_at("fine")
    assert {notification.destination for notification in transport.delivered} == {"fine"}
    release.set()
    await post.finish()
    assert len(transport.delivered) == 4


async def test_a_backlog_goes_in_batches_that_neither_stuck_tables_nor_its_length_let_hold_up_others(
    referee, post, transport, monkeypatch
):
    monkeypatch.setattr("bot.referee.delivery.dispatcher.AT_ONCE", 2)
    monkeypatch.setattr("bot.referee.delivery.dispatcher.SLOW_AFTER", 0)
    for place in "abcde":
        await running(referee, place=place)
    transport.faults = dict.fromkeys("ab", asyncio.Event())
    pauses, go_on, sleep = [], asyncio.Event(), asyncio.sleep
    monkeypatch.setattr(
        asyncio, "sleep", lambda seconds: (pauses.append(seconds) or go_on.wait()) if seconds else sleep(0)
    )
    await post.wake_all_due()
    post.wake("e")  # a live move
    await post.delivery_error_at("e")
    assert {notification.destination for notification in transport.delivered} == {"e"}
    go_on.set()
    async with asyncio.timeout(30):
        while len(transport.delivered) < 6:
            await post.delivery_error_at("d")
    assert pauses == [1, 1]


async def test_a_passing_fault_backs_off(referee, post, transport, clock):
    transport.faults["here"] = TryLater("down")
    await running(referee)
    tried_at = []
    for second in range(40):
        before = transport.tries
        await send(post)
        tried_at += [second] * (transport.tries - before)
        clock.advance(seconds=1)
    assert tried_at == [0, 5, 15, 35]


async def test_a_bug_in_one_letter_parks_it_and_lets_the_next_through(referee, post, transport):
    transport.faults["here"] = KeyError("secret")
    await running(referee)
    await send(post)
    await send(post)
    assert transport.tries == 2
    assert "secret" not in await post.delivery_error_at("here")


async def test_a_reminder_is_dropped_if_the_player_moves_before_it_can_be_sent(referee, post, transport, clock):
    game = await running(referee, Scenario())
    await send(post)
    clock.advance(days=1)
    await process_due(referee, game)
    await referee.move(ANA, game, "go leon")
    await send(post)
    assert [notification.kind for notification in transport.delivered[2:]] == ["update"]


async def test_the_scheduler_goes_on_sweeping(referee, post, transport, clock):
    await running(referee, Scenario())
    referee.on_queued = post.wake
    sweeper = Sweeper(referee, post, every_seconds=0.02)
    sweeper.start()
    async with asyncio.timeout(30):
        for kind in ("turn", "reminder"):
            while kind not in [notification.kind for notification in transport.delivered]:  # noqa: ASYNC110
                await asyncio.sleep(0.01)
            clock.advance(days=1 if kind == "turn" else 0)
    await sweeper.stop()
    assert transport.delivered[-1].calls == (0,)
