"""Nobody agrees to what they never saw: a Legacy proposal that passes in silence, and a vote to undo."""

import re

import pytest

from bot.referee.core.caller import Caller
from bot.referee.users.profile import Profiles
from tests.support.channel import pinged_by


@pytest.fixture
async def legacy(channel):
    return await channel.start(game="legacy")


async def amend(channel):
    """Ana takes a character that nobody has, and agrees."""
    taken = (await channel.match()).position.state.proposal.characters
    role = next(one for one in ("medic", "scientist", "researcher") if one not in taken)
    await channel.say(channel.ana, f"character {role}; agree")
    return role.title()


async def is_open(channel):
    return bool((await channel.match()).position.state.proposal)


async def test_an_amendment_pings_the_others_and_passes_after_a_reminder(legacy):
    await legacy.slash(legacy.ben, "me", every="never")
    await legacy.wait(1, hours=11)
    posts, role = len(legacy.posts), await amend(legacy)
    [ping] = legacy.posts[posts:]
    assert pinged_by(ping) == {legacy.ben.id} and role in ping["content"]
    await legacy.wait(1, hours=6)
    assert legacy.last.content.startswith("Reminder") and legacy.pinged == {legacy.ben.id}
    await legacy.wait(1, hours=5)
    assert await is_open(legacy)
    await legacy.wait(hours=1)
    assert not await is_open(legacy)


@pytest.mark.parametrize("reminded", [False, True])
async def test_no_proposal_passes_in_an_absence(legacy, reminded):
    await amend(legacy)
    await legacy.wait(hours=6 if reminded else 1)
    await legacy.slash(legacy.ben, "me", away="7 days")
    await legacy.wait(24, days=7)
    await legacy.wait(1, hours=5)
    assert await is_open(legacy)
    await legacy.wait(1, hours=6)
    assert not await is_open(legacy)


async def test_a_reminder_held_back_by_a_snooze_still_leaves_time_to_answer(legacy):
    await amend(legacy)
    await Profiles(legacy.referee).snooze(Caller(f"discord:{legacy.ben.id}", "Ben"), None, 86_400)
    await legacy.wait(1, hours=29)
    assert await is_open(legacy)
    await legacy.wait(1, hours=1)
    assert not await is_open(legacy)


async def test_a_reminder_that_discord_will_not_take_is_no_reminder(legacy):
    await amend(legacy)
    legacy.env.inject_error("POST", "/channels/*/messages", status=503, times=None)
    await legacy.wait(6, days=2)
    assert await is_open(legacy)


@pytest.fixture
async def auction(channel):
    return await channel.start(players=(channel.ana, channel.ben, channel.cy), game="1858")


async def test_a_vote_to_undo_lists_an_orders_move_and_asks_only_its_owner(auction):
    await auction.slash(auction.ben, "orders", text="bid P&L 200")
    await auction.say(auction.ana, "bid P&L 125")
    assert "Still to vote: Ben." in (await auction.slash(auction.ana, "game vote", motion="undo")).content
    first, second = auction.last.content.splitlines()[1:]
    assert first.startswith("Move 2:") and "Ana bid P125" in first
    assert second.startswith("Automatic:") and "Ben bid P130" in second
    assert auction.pinged == {auction.ben.id}


async def test_a_long_vote_to_undo_lists_every_move_over_several_messages(auction):
    for turn in range(36):
        await auction.say((auction.ana, auction.ben, auction.cy)[turn % 3], f"bid P&L {125 + 5 * turn}")
    posts = len(auction.posts)
    await auction.slash(auction.ana, "game vote", motion="undo", before=2)
    said = [post["content"] for post in auction.posts[posts:]]
    listed = re.findall(r"(?m)^(?:Move \d+|Automatic): ", "\n".join(said))
    assert len(said) > 1 and len(listed) == await auction.entries() - 1
