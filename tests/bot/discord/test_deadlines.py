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
    await channel.say(channel.ana, "bid M&A 125")
    await channel.wait(48, days=40)
    assert len(channel.said("so I made a safe move")) == 6 and (await channel.sitting()).row.paused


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
