import pytest

from tests.support.channel import pinged_by
from tests.support.iberia import Scenario, player


async def with_deadline(channel, expiry="move", **start):
    await channel.start(**(start or {"scenario": Scenario(player(), cubes={"madrid": 2})}))
    await channel.slash(channel.ana, "game pace", setting=f"deadline=2 days, expiry={expiry}")
    assert "The deadline is <t:" in channel.last.content


async def expires_after(channel, hours):
    await channel.wait(hours=hours, minutes=-1)
    assert not channel.said("'s deadline")
    await channel.wait(minutes=1)
    assert len(channel.said("'s deadline")) == 1


async def test_expiry_can_tell_the_moderators_once_and_move_nothing(channel):
    await with_deadline(channel, "tell the moderators")
    await expires_after(channel, 48)
    await channel.wait(24, days=3)
    (told,) = channel.said("'s deadline")
    assert pinged_by(told) == {channel.ana.id, channel.guild.owner.id} and await channel.awaited() == ["Ana"]


@pytest.mark.parametrize("start", [{}, {"game": "1858"}])
async def test_expiry_can_make_a_safe_move_clearly_marked(channel, start):
    await with_deadline(channel, **start)
    await expires_after(channel, 48)
    assert "Time ran out: Ana" in channel.last.content and channel.pinged == {channel.ben.id}


async def test_a_new_deadline_starts_from_nothing(channel):
    await channel.start(Scenario())
    await channel.wait(days=5)
    await channel.slash(channel.ana, "game pace", setting="deadline 1 day; expiry safe move")
    await expires_after(channel, 24)


async def test_moving_and_undoing_does_not_put_it_off(channel):
    await with_deadline(channel)
    await channel.wait(hours=40)
    await channel.say(channel.ana, "treat")
    await channel.slash(channel.ana, "undo")
    await expires_after(channel, 8)


async def test_it_stands_still_in_a_pause(channel):
    await with_deadline(channel)
    await channel.wait(hours=40)
    admin = channel.admin()
    await channel.slash(admin, "mod pause", reason="holidays")
    posts = len(channel.posts)
    await channel.wait(24, days=10)
    assert len(channel.posts) == posts
    await channel.slash(admin, "mod resume")
    assert channel.pinged == {channel.ana.id}
    await expires_after(channel, 8)


@pytest.mark.parametrize(("back_after", "left"), [(None, 7 * 24 + 8), (3, 8)])
async def test_it_stands_still_in_an_absence(channel, back_after, left):
    await with_deadline(channel)
    await channel.wait(hours=40)
    page = await channel.slash(channel.ana, "me", away="7 days")
    if back_after:
        await channel.wait(days=back_after)
        await channel.tap(channel.ana, page, "I'm back")
    await expires_after(channel, left)


async def test_it_stands_still_while_the_bot_is_down(channel, clock):
    await with_deadline(channel)
    await channel.wait(hours=40)
    clock.advance(days=7)
    await channel.restart()
    await expires_after(channel, 8)


async def test_a_table_that_everybody_has_left_pauses_rather_than_play_itself_out(channel):
    await with_deadline(channel, game="1858")
    await channel.say(channel.ana, "bid P&L 125")
    await channel.wait(48, days=40)
    assert len(channel.said("so I made a safe move")) == 6 and (await channel.match()).row.paused
    await channel.tap(channel.ana, channel.turn_message, "Vote to resume")
    await channel.wait(hours=47)
    assert len(channel.said("so I made a safe move")) == 6 and not (await channel.match()).row.paused


async def test_a_tables_pace_starts_from_the_servers_and_outlasts_its_game(channel):
    admin = channel.admin()
    await channel.slash(admin, "mod settings", pace="remind=8h, deadline=1 week")
    await channel.slash(channel.ana, "game new")
    assert "Deadline: **1 week**" in channel.last.content
    await channel.pick(channel.ana, await channel.tap(channel.ana, channel.last, "Pace"), "Deadline of 3 days")
    await channel.slash(channel.ana, "game cancel")
    await channel.start()
    told = (await channel.slash(channel.cy, "game pace")).content
    assert "after 8 hours" in told and "may take 3 days" in told


@pytest.mark.parametrize("hours", [13, 60])
async def test_a_pause_for_ones_own_event_gets_its_whole_time_however_long_the_turn_took(channel, hours):
    await with_deadline(channel, "tell", scenario=Scenario(player(hand="good-season"), draw="epidemic leon"))
    await channel.wait(hours=hours)
    await channel.say(channel.ana, "end")
    await channel.wait(hours=11)
    assert await channel.awaited() == ["Ana"]
    await channel.wait(hours=1)
    assert await channel.awaited() == ["Ben"]


async def test_an_order_that_ends_one_turn_leaves_a_whole_deadline_for_the_next(channel):
    await with_deadline(channel, game="1858")
    await channel.slash(channel.ana, "orders", text="bid P&L 200")
    await channel.say(channel.ana, "bid P&L 125")
    await channel.wait(hours=47)
    await channel.slash(channel.ben, "orders", text="bid P&L 140")
    assert await channel.awaited() == ["Ben"]
    await expires_after(channel, 48)


@pytest.mark.parametrize(("status", "code"), [(503, 0), (400, 200000)])
async def test_it_does_not_run_on_a_turn_that_was_never_announced(channel, status, code):
    await with_deadline(channel, game="1858")
    channel.env.inject_error("POST", f"/channels/{channel.here.id}/messages", status=status, code=code, times=None)
    await channel.say(channel.ana, "bid P&L 125")
    await channel.wait(12, days=5)
    assert await channel.entries() == 2


async def test_nobody_votes_away_their_own_missed_deadline_and_missing_takes_three_days(channel):
    await with_deadline(channel, game="1858")
    await channel.wait(hours=48)
    assert "Still to vote: Ben" in (await channel.slash(channel.ana, "game vote", motion="undo")).content
    await channel.say(channel.ben, "bid P&L 125")
    assert "only for somebody" in (await channel.slash(channel.ben, "game vote", motion="caretaker")).content
    await channel.wait(24, days=3)
    assert "settles it" in (await channel.slash(channel.ben, "game vote", motion="caretaker")).content


async def test_a_host_cannot_make_an_opponent_missing_by_a_fast_pace(channel):
    await channel.start(game="1858")
    await channel.say(channel.ana, "pass")
    await channel.wait(hours=8)
    await channel.slash(channel.ana, "game pace", setting="remind=1h, deadline=1h")
    await channel.wait(6, days=2)
    question = await channel.slash(channel.ana, "game cancel")
    assert "Still to vote: Ben" in (await channel.tap(channel.ana, question, "Yes, abandon the game")).content
