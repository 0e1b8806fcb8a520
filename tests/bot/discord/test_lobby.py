import discord
import pytest

from tests.support.channel import labels
from tests.support.club import permit


@pytest.fixture
async def lobby(channel):
    await channel.slash(channel.ana, "game new")
    return channel.last


async def names(channel):
    return (await channel.match()).names


async def test_the_lobby_is_one_message_kept_up_to_date(channel, lobby):
    assert labels(lobby) == ["Join", "Leave", "Start", "Cancel", "Pace", "Add computer"]
    await channel.tap(channel.ben, lobby, "Join")
    await channel.tap(channel.cy, lobby, "Join")
    await channel.tap(channel.ben, lobby, "Leave")
    await channel.pick(channel.ana, channel.last, "Difficulty: heroic")
    assert len(channel.public) == 1
    assert all(text in channel.last.content for text in ("Ana", "Cy", "heroic")) and "Ben" not in channel.last.content
    await channel.tap(channel.ana, lobby, "Start")
    assert (await channel.match()).position.state.epidemic_cards == 6
    assert labels(channel.public[0]) == []


async def test_only_the_host_starts_or_sets_options_and_not_alone(channel, lobby):
    assert "at least 2" in (await channel.tap(channel.ana, lobby, "Start")).content
    await channel.tap(channel.ben, lobby, "Join")
    assert "Only the host, Ana" in (await channel.tap(channel.ben, lobby, "Start")).content
    assert "Only the host, Ana" in (await channel.pick(channel.ben, lobby, "Roles: chosen")).content
    assert (await channel.match()).row.options["roles"] == "dealt"


async def test_a_second_seat_is_deliberate_and_a_repeated_tap_adds_none(channel, lobby):
    again = await channel.tap(channel.ana, lobby, "Join")
    assert ("already have a seat" in again.content, await names(channel)) == (True, ["Ana"])
    await channel.tap(channel.ana, again, "Take another seat")
    await channel.slash(channel.ana, "game join", name="  Dr\u202e  Who\n")
    assert await names(channel) == ["Ana", "Ana 2", "Dr Who"]
    for member in (channel.ben, channel.cy, channel.ben):
        answer = await channel.slash(member, "game join")
    assert "full" in answer.content


async def test_the_host_chooses_the_seat_order(channel, lobby):
    for member in (channel.ben, channel.cy):
        await channel.tap(member, lobby, "Join")
    await channel.pick(channel.ana, lobby, "Seat order: listed")
    await channel.pick(channel.ana, channel.last, "Cy")
    assert await names(channel) == ["Cy", "Ana", "Ben"]
    assert "each player once" in (await channel.slash(channel.ana, "game start", order="ben, ben")).content
    await channel.slash(channel.ana, "game start", order="BEN cy")
    assert await names(channel) == ["Ben", "Cy", "Ana"]


async def test_a_leaving_host_hands_over_and_an_empty_lobby_closes(channel, lobby):
    await channel.tap(channel.ben, lobby, "Join")
    await channel.slash(channel.ana, "game leave")
    assert "Ben is the host" in channel.last.content
    await channel.slash(channel.ben, "game leave")
    assert (await channel.match()).status == "cancelled"


async def test_the_host_or_an_admin_cancels(channel, lobby):
    admin = channel.member(
        "Di", roles=[channel.guild.create_role("mod", permissions=discord.Permissions(manage_guild=True))]
    )
    assert "Only the host" in (await channel.tap(channel.ben, lobby, "Cancel")).content
    await channel.tap(admin, lobby, "Cancel")
    assert "was cancelled" in channel.last.content


async def test_a_copy_of_the_lobby_cannot_cancel_the_game_that_it_became(channel, lobby):
    copy = await channel.slash(channel.ana, "game status")
    await channel.tap(channel.ben, lobby, "Join")
    await channel.tap(channel.ana, lobby, "Start")
    assert "already started" in (await channel.tap(channel.ana, copy, "Cancel")).content
    assert (await channel.match()).status == "playing"


async def test_an_idle_lobby_expires_and_frees_the_channel(channel, lobby, clock):
    await permit(channel, channel.here, None, create_public_threads=False)
    assert "already an open lobby" in (await channel.slash(channel.ben, "game new")).content
    clock.advance(days=2)
    await channel.tap(channel.ben, lobby, "Join")
    clock.advance(days=2)
    await channel.sweep()
    assert (await channel.match()).status == "lobby"
    clock.advance(days=1)
    await channel.sweep()
    assert "expired" in channel.last.content
    assert "lobby is open" in (await channel.slash(channel.ben, "game new")).content


@pytest.mark.parametrize("outage", ["process", "gateway"])
async def test_a_lobby_gets_back_the_time_in_which_nobody_could_join(channel, lobby, clock, outage):
    await channel.wait(days=2)
    clock.advance(days=7)
    if outage == "process":
        await channel.restart()
    channel.env.bot.sweeper.cut_off = lambda: outage == "gateway"
    await channel.sweep()
    channel.env.bot.sweeper.cut_off = lambda: False
    await channel.sweep()
    assert f"closes <t:{channel.referee.now() + 86400}:R>" in channel.last.content and len(channel.posts) == 1
    await channel.wait(hours=23)
    assert (await channel.match()).status == "lobby"
    await channel.wait(hours=1)
    assert "expired" in channel.last.content


async def test_a_bad_option_opens_nothing(channel):
    assert "Did you mean heroic" in (await channel.slash(channel.ana, "game new", options="difficulty=heroik")).content
    assert "no game here" in (await channel.slash(channel.ana, "game status")).content


async def test_threads_and_forum_posts_each_hold_their_own_game(channel):
    await channel.start()
    bot, parent, forum = channel.env.bot, channel.here, channel.guild.create_forum_channel("tables")
    await channel.env.settle()
    await bot.get_channel(parent.id).create_thread(name="side", type=discord.ChannelType.public_thread)
    await bot.get_channel(forum.id).create_thread(name="post", content="Who is in?")
    games = {(await channel.match()).id}
    for channel.here in (parent.threads[0], forum.threads[0]):
        await channel.start()
        assert "choose a starting city" in channel.last.content
        games.add((await channel.match()).id)
    assert len(games) == 3


async def test_a_name_is_never_markup_or_a_mention(channel):
    await channel.slash(channel.ana, "game new")
    await channel.slash(channel.ben, "game join", name="@everyone **x** <@1> [a](b)")
    assert "@\u200beveryone \\*\\*x\\*\\* \\<@\u200b1\\> \\[a\\](b)" in channel.last.content
    await channel.slash(channel.ana, "game start")
    assert channel.pinged == {channel.ana.id, channel.ben.id}
    assert "@everyone" not in channel.last.content
