import asyncio

import pytest

from bot.referee.letters import TryLater
from bot.referee.overdue import attend_to
from bot.referee.post import PostOffice
from bot.referee.sweep import Sweeper
from tests.support.iberia import Scenario
from tests.support.rigging import ANA, BEN, running


class Courier:
    def __init__(self):
        self.delivered, self.faults, self.tries = [], {}, 0

    async def deliver(self, letter):
        self.tries += 1
        if isinstance(fault := self.faults.get(letter.destination), asyncio.Event):
            await fault.wait()
        elif fault:
            raise fault
        self.delivered.append(letter)
        return letter.edits or letter.nonce


@pytest.fixture
def courier():
    return Courier()


@pytest.fixture
async def post(referee, courier):
    post = PostOffice(referee, courier)
    yield post
    await post.finish(0)


async def send(post):
    await post.wake_all_due()
    await post.finish()


async def test_what_was_stored_before_a_crash_is_sent_in_order_and_once(referee, post, courier):
    await running(referee)
    await send(post)
    await send(post)
    assert [letter.kind for letter in courier.delivered] == ["lobby", "turn"]


async def test_a_newer_turn_notice_replaces_an_unsent_one_and_tells_of_both_turns(referee, post, courier):
    game = await running(referee, Scenario())
    await send(post)
    await referee.move(ANA, game, "go leon; end")
    await referee.move(BEN, game, "go santander; end")
    await send(post)
    (letter,) = courier.delivered[2:]
    assert letter.calls == (0,)
    assert {"Ana went to León.", "Ben went to Santander."} <= {line.text for line in letter.account}


async def test_a_stuck_destination_holds_up_no_other(referee, post, courier):
    courier.faults["stuck"] = release = asyncio.Event()
    await running(referee, place="stuck")
    await running(referee, place="fine")
    post.wake("stuck")
    post.wake("fine")
    await post.trouble_at("fine")
    assert {letter.destination for letter in courier.delivered} == {"fine"}
    release.set()
    await post.finish()
    assert len(courier.delivered) == 4


async def test_a_backlog_goes_in_batches_that_neither_stuck_tables_nor_its_length_let_hold_up_others(
    referee, post, courier, monkeypatch
):
    monkeypatch.setattr("bot.referee.post.AT_ONCE", 2)
    monkeypatch.setattr("bot.referee.post.PATIENCE", 0)
    for place in "abcde":
        await running(referee, place=place)
    courier.faults = dict.fromkeys("ab", asyncio.Event())
    pauses, go_on = [], asyncio.Event()
    monkeypatch.setattr("bot.referee.post.asyncio.sleep", lambda seconds: pauses.append(seconds) or go_on.wait())
    await post.wake_all_due()
    post.wake("e")  # a live move
    await post.trouble_at("e")
    assert {letter.destination for letter in courier.delivered} == {"e"}
    go_on.set()
    async with asyncio.timeout(30):
        while len(courier.delivered) < 6:
            await post.trouble_at("d")
    assert pauses == [1, 1]


async def test_a_passing_fault_backs_off(referee, post, courier, clock):
    courier.faults["here"] = TryLater("down")
    await running(referee)
    tried_at = []
    for second in range(40):
        before = courier.tries
        await send(post)
        tried_at += [second] * (courier.tries - before)
        clock.advance(seconds=1)
    assert tried_at == [0, 5, 15, 35]


async def test_a_bug_in_one_letter_parks_it_and_lets_the_next_through(referee, post, courier):
    courier.faults["here"] = KeyError("secret")
    await running(referee)
    await send(post)
    await send(post)
    assert courier.tries == 2
    assert "secret" not in await post.trouble_at("here")


async def test_a_reminder_is_dropped_if_the_player_moves_before_it_can_be_sent(referee, post, courier, clock):
    game = await running(referee, Scenario())
    await send(post)
    clock.advance(days=1)
    await attend_to(referee, game)
    await referee.move(ANA, game, "go leon")
    await send(post)
    assert [letter.kind for letter in courier.delivered[2:]] == ["update"]


async def test_the_scheduler_goes_on_sweeping(referee, post, courier, clock):
    await running(referee, Scenario())
    referee.on_owed = post.wake
    sweeper = Sweeper(referee, post, every_seconds=0.02)
    sweeper.start()
    async with asyncio.timeout(30):
        for kind in ("turn", "reminder"):
            while kind not in [letter.kind for letter in courier.delivered]:  # noqa: ASYNC110
                await asyncio.sleep(0.01)
            clock.advance(days=1 if kind == "turn" else 0)
    await sweeper.stop()
    assert courier.delivered[-1].calls == (0,)
