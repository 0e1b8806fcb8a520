"""The welcome, and the guided set-up."""

import discord
import pytest

from games.registry import GAMES
from tests.support.channel import controls, labels
from tests.support.club import choose, join_server, options, permit, thread_named


@pytest.fixture
async def joined(channel):
    """A server that the bot has just joined."""
    await join_server(channel.env, channel.guild)
    return channel


async def test_one_welcome_is_posted_and_never_repeated(joined):
    await permit(joined, joined.here, None, attach_files=False)
    await joined.restart()
    assert [labels(message) for message in joined.public] == [["Start a game", "Learn to play", "Set up (admins)"]]


@pytest.mark.parametrize("has_open_channel", [True, False])
async def test_the_welcome_goes_only_where_the_bot_may_post(simcord_env, has_open_channel):
    guild = simcord_env.create_guild()
    closed = {guild.default_role: discord.PermissionOverwrite(send_messages=False)}
    rules = guild.create_text_channel("rules", overwrites=closed)
    general = guild.create_text_channel("general", overwrites=None if has_open_channel else closed)
    await join_server(simcord_env, guild)
    posts = [one for one in simcord_env.http_requests if one.path.endswith("/messages")]
    assert (len(rules.history()), len(general.history()), len(posts)) == (0, has_open_channel, has_open_channel)


async def test_a_newcomer_reads_about_each_game_and_starts_one_by_taps(joined):
    welcome = joined.last
    await joined.slash(joined.ben, "game new", game="1858")
    for game in GAMES.values():
        guide = await joined.tap(joined.ana, welcome, "Learn to play")
        assert game.title in guide.content and game.length in guide.content and not joined.followups
        rules = await joined.pick(joined.ana, guide, custom_id=controls(guide)[0]["custom_id"], value=f"{game.name}:")
        assert game.topics[0].text[:30] in rules.content.replace("\\", "")
    menu = await joined.tap(joined.ana, welcome, "Start a game")
    assert options(menu)["Pandemic Iberia"] == "2 to 5 players, 1 to 2 weeks"
    await joined.pick(joined.ana, menu, "Pandemic")
    assert (await thread_named(joined, "Pandemic with Ana").match()).game.name == "pandemic"


async def test_starting_from_the_welcome_leads_to_where_games_go(joined):
    tables, welcome = joined.beside("tables"), joined.last
    await joined.slash(joined.admin(), "mod settings", allow=tables.here)
    for member in (joined.ana, joined.ben):
        await joined.pick(member, await joined.tap(member, welcome, "Start a game"), "Pandemic")
    assert (await tables.match()).names == ["Ana"] and [one.name for one in tables.here.threads] == [
        "Pandemic with Ben"
    ]


async def test_the_set_up_saves_each_answer_and_names_what_is_missing(joined):
    admin, tables = joined.admin(), joined.beside("tables").here
    referees, players = joined.guild.create_role("referees"), joined.guild.create_role("players")
    await permit(joined, tables, None, create_public_threads=False, attach_files=False)
    page = await choose(joined, admin, await joined.tap(admin, joined.last, "Set up (admins)"), tables)
    page = await joined.tap(admin, await joined.tap(admin, page, "A thread for every game"), "Next")
    page = await choose(joined, admin, page, joined.guild.default_role)
    assert "everybody a moderator" in page.content and "Step 2" in page.content
    page = await choose(joined, admin, await choose(joined, admin, page, referees), joined.guild.default_role)
    assert "ping everybody" in page.content and "Step 3" in page.content
    page = await choose(joined, admin, page, players)
    assert f"In {tables.mention}, give me **Attach Files and Create Public Threads**" in page.content
    await permit(joined, tables, None, attach_files=True)
    assert "all set" in (await joined.tap(admin, page, "Check again")).content
    settings = (await joined.slash(admin, "mod settings")).content
    assert all(one in settings for one in (tables.mention, referees.mention, players.mention, "one for every game"))
    helper = joined.member("Eve", roles=[referees])
    assert "Manage Server" in (await joined.slash(helper, "mod settings", ping=referees)).content


async def test_every_control_of_the_set_up_refuses_an_ordinary_member(joined):
    admin, role, other = joined.admin(), joined.guild.create_role("referees"), joined.beside().here
    await joined.slash(admin, "mod settings", allow=joined.here, moderators=role, ping=role)
    before = (await joined.slash(admin, "mod settings")).content
    page = await joined.slash(admin, "mod setup")
    ids = {control["custom_id"] for control in controls(joined.public[0]) if "Set up" in control["label"]}
    while "Next" in labels(page):
        ids |= {control["custom_id"] for control in controls(page)}
        page = await joined.tap(admin, page, "Next")
    assert len(ids) > 10
    for custom_id in ids:  # Discord shows these to the moderator alone, so the test posts a copy
        view = discord.ui.View()
        view.add_item(discord.ui.ChannelSelect(custom_id=custom_id))
        view.stop()
        await joined.env.bot.get_channel(joined.here.id).send("A copy", view=view)
        assert "Only a moderator" in (await choose(joined, joined.ana, joined.last, other)).content
    assert (await joined.slash(admin, "mod settings")).content == before
