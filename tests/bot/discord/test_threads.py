"""A thread for each game, games' names, and changing a lobby's game."""

import json

import discord
import pytest

from bot.discord.threads import THREADS_AN_HOUR
from games.registry import GAMES
from harness.records import own_1858
from tests.support.channel import direct_messages
from tests.support.club import inside, options, permit, thread_named


@pytest.fixture
async def forum(channel):
    forum = channel.guild.create_forum_channel("tables")
    await channel.env.settle()
    return forum


async def test_a_second_game_gets_a_public_thread_that_its_host_is_in(channel):
    await channel.start()
    answer = await channel.slash(channel.cy, "game new", game="pandemic")
    thread = thread_named(channel, "Pandemic with Cy")
    assert f"/{channel.guild.id}/{thread.here.id}" in answer.content and not answer.components
    made = channel.env.bot.get_channel(thread.here.id)
    assert made.type == discord.ChannelType.public_thread and await made.fetch_member(channel.cy.id)
    await thread.tap(channel.ben, thread.last, "Join")
    await thread.tap(channel.cy, thread.last, "Start")
    assert [(await one.match()).game.name for one in (channel, thread)] == ["iberia", "pandemic"]
    await thread.slash(channel.ana, "game new", name="Third")
    assert (await thread_named(channel, "Third").match()).names == ["Ana"]


async def test_without_the_permission_a_channel_still_holds_a_game_and_the_refusal_says_what_to_grant(channel):
    await permit(channel, channel.here, None, create_public_threads=False)
    await channel.slash(channel.admin(), "mod settings", threads=True)
    first = await channel.slash(channel.ana, "game new")
    assert "lobby is open" in first.content and "Create Public Threads" in first.content
    second = await channel.slash(channel.ben, "game new")
    assert "already an open lobby" in second.content and "give me Create Public Threads" in second.content
    assert (await channel.match()).names == ["Ana"] and not channel.here.threads


async def test_a_server_can_have_a_thread_for_every_game_imported_or_not(channel):
    await channel.slash(channel.admin(), "mod settings", threads=True)
    await channel.slash(channel.ana, "game new", name="Friday")
    thread = thread_named(channel, "Friday")
    await thread.tap(channel.ana, thread.last, "Cancel")
    await thread.slash(channel.ana, "game new")
    await channel.slash(channel.ana, "game import", file=("game.json", b"{}"))
    assert len(channel.here.threads) == 1 and (await thread.match()).status == "lobby"
    answer = await channel.slash(
        channel.ana, "game import", file=("game.json", json.dumps(own_1858("two-auction")).encode())
    )
    assert str(channel.here.threads[1].id) in answer.content and not channel.posts


async def test_a_server_that_plays_in_a_forum_gets_a_post_with_the_fitting_tag(channel, forum):
    await channel.env.bot.get_channel(forum.id).edit(
        available_tags=[discord.ForumTag(name="Chat"), discord.ForumTag(name="Pandemic")]
    )
    await channel.slash(channel.admin(), "mod settings", allow=forum)
    await channel.slash(channel.ana, "game new", game="pandemic", name="One")
    post = thread_named(channel, "One", forum)
    assert [tag.name for tag in channel.env.bot.get_channel(post.here.id).applied_tags] == ["Pandemic"]
    await post.slash(channel.ben, "game new", name="Two")
    assert "Tap Join" in thread_named(channel, "Two", forum).last.content and not channel.public


@pytest.mark.parametrize("obstacle", ["option", "most games", "no writing", "Discord's cap"])
async def test_a_refused_game_leaves_no_thread(channel, obstacle):
    await channel.start()
    if obstacle == "most games":
        await channel.slash(channel.admin(), "mod settings", most_games=1)
    elif obstacle == "no writing":
        await permit(channel, channel.here, None, send_messages_in_threads=True)
        await permit(channel, channel.here, channel.guild.default_role, send_messages_in_threads=False)
    elif obstacle == "Discord's cap":
        channel.env.inject_error("POST", "/channels/*/threads", status=400, code=160006)
    answer = await channel.slash(channel.cy, "game new", options="colour=red" if obstacle == "option" else " ")
    said = {"option": "colour", "most games": "1 game at", "no writing": "may not write", "Discord's cap": "as many"}
    assert said[obstacle] in answer.content and not channel.here.threads


async def test_one_member_cannot_flood_a_channel_with_threads(channel):
    for _ in range(THREADS_AN_HOUR + 2):
        answer = await channel.slash(channel.ana, "game new")
    assert len(channel.here.threads) == THREADS_AN_HOUR and "threads an hour" in answer.content


async def test_a_private_threads_second_game_is_not_made_public(channel):
    made = await channel.env.bot.get_channel(channel.here.id).create_thread(name="ours")
    await made.add_user(channel.ana)
    private = thread_named(channel, "ours")
    await private.slash(channel.ana, "game new")
    assert "already an open lobby" in (await private.slash(channel.ana, "game new")).content
    assert len(channel.here.threads) == 1


async def test_a_campaign_stays_in_its_channel(channel):
    admin = channel.admin()
    await channel.start(game="legacy")
    await channel.slash(channel.ana, "game rename", name="Our year")
    await channel.rule(admin, "end", how="void")
    await channel.slash(admin, "mod settings", threads=True)
    await channel.slash(channel.ben, "game new", game="legacy")
    assert (await channel.match()).title == "Our year (Pandemic Legacy)" and not channel.here.threads


async def test_a_name_is_used_by_the_thread_the_reminders_and_the_list_of_turns(channel):
    await channel.start(players=(channel.cy, channel.cy))
    await channel.slash(channel.ana, "game new", name=' "Friday \n club" ')
    thread = thread_named(channel, "Friday club")
    await thread.tap(channel.ben, thread.last, "Join")
    await thread.tap(channel.ana, thread.last, "Start")
    assert "Only the host" in (await thread.slash(channel.ben, "game rename", name="Mine")).content
    await thread.slash(channel.ana, "game rename", name="@everyone **late**")
    assert thread.here.name == "@everyone **late**"
    await channel.slash(channel.ben, "me", setting="where=dm")
    await channel.wait(days=1)
    shown = "@\u200beveryone \\*\\*late\\*\\*"
    assert f"Reminder: **{shown}** began" in thread.last.content
    assert shown in direct_messages(channel.ben)[-1].content
    assert shown in (await channel.slash(channel.ana, "turns")).content
    assert "Ana renamed the game" in (await channel.slash(channel.admin(), "mod audit")).content
    await thread.slash(channel.admin("Eve"), "game rename", name="Polite")
    assert "only a moderator can" in (await thread.slash(channel.ana, "game rename", name="Rude")).content


async def test_a_thread_that_a_member_made_keeps_its_name(channel):
    made = await channel.env.bot.get_channel(channel.here.id).create_thread(
        name="ours", type=discord.ChannelType.public_thread
    )
    await channel.env.settle()
    channel.env.bot.get_channel(made.id).owner_id = channel.ana.id
    thread = inside(channel, channel.here.threads[0])
    await thread.slash(channel.ana, "game new")
    await thread.slash(channel.ana, "game rename", name="Friday")
    assert thread.here.name == "ours" and "Friday" in thread.last.content


async def test_a_games_name_is_exported_and_loses_an_erased_players_name(channel):
    await channel.slash(channel.ana, "game new", name="Ana against Ben")
    await channel.tap(channel.ben, channel.last, "Join")
    page = await channel.slash(channel.ben, "me")
    exported = await (await channel.tap(channel.ben, page, "Export my data")).attachments[0].read()
    assert json.loads(exported)["games"][0]["name"] == "Ana against Ben"
    await channel.tap(channel.ben, await channel.tap(channel.ben, page, "Erase my data"), "Yes, erase my data")
    assert (await channel.match()).row.name == "Ana against an erased person"


async def test_the_host_changes_the_game_from_a_menu_and_the_players_stay(channel):
    await channel.slash(channel.admin(), "mod settings", threads=True)
    await channel.slash(channel.ana, "game new", options="difficulty=heroic, order=listed")
    thread = inside(channel, channel.here.threads[0])
    await thread.tap(channel.ben, thread.last, "Join")
    assert options(thread.last)["Pandemic"] == "2 to 4 players, 1 to 2 weeks"
    assert "Only the host" in (await thread.pick(channel.ben, thread.last, "Pandemic")).content
    for game in [*GAMES.values()][::-1]:
        await thread.pick(channel.ana, thread.last, game.title)
        assert game.title in thread.last.content and thread.here.name == f"{game.title} with Ana"
    await thread.pick(channel.ana, thread.last, GAMES["1858"].title)
    await thread.tap(channel.ana, thread.last, "Start")
    match = await thread.match()
    assert (match.game.name, match.status, match.names) == ("1858", "playing", ["Ana", "Ben"])


async def test_a_lobby_cannot_become_a_game_that_its_seats_do_not_suit(channel):
    await channel.slash(channel.ana, "game new")
    for _ in range(4):
        await channel.tap(channel.ana, channel.last, "Add computer")
    assert "takes up to 4" in (await channel.pick(channel.ana, channel.last, "Pandemic")).content
    assert "Remove the computer" in (await channel.pick(channel.ana, channel.last, GAMES["1858"].title)).content
    assert (await channel.match()).game.name == "iberia"


async def test_changing_the_game_does_not_take_over_other_peoples_campaign(channel):
    await channel.start(game="legacy")
    await channel.rule(channel.admin(), "end", how="void")
    await channel.slash(channel.cy, "game new")
    assert "campaign is Ana and Ben's" in (await channel.pick(channel.cy, channel.last, "Pandemic Legacy")).content


async def test_a_rematch_gets_a_thread_if_another_game_has_taken_the_channel(channel):
    await channel.start(game="1858")
    await channel.rule(channel.admin(), "end", how="score")
    result = channel.last
    await channel.slash(channel.cy, "game new")
    answer = await channel.tap(channel.ben, result, "Rematch")
    (thread,) = channel.here.threads
    assert str(thread.id) in answer.content and (await inside(channel, thread).match()).game.name == "1858"
    assert (await channel.match()).names == ["Cy"]
    rematch = inside(channel, thread)
    assert sorted((await rematch.match()).names) == ["Ana", "Ben"] and rematch.pinged == {channel.ana.id}
    again = await channel.tap(channel.ana, result, "Rematch")
    assert str(thread.id) in again.content and len(channel.here.threads) == 1


async def test_an_import_gets_a_thread_if_another_game_has_taken_the_channel(channel):
    await channel.start()
    file = ("game.json", json.dumps(own_1858("two-auction")).encode())
    answer = await channel.slash(channel.cy, "game import", file=file)
    (thread,) = channel.here.threads
    assert str(thread.id) in answer.content and (await inside(channel, thread).match()).game.name == "1858"
    assert (await channel.match()).game.name == "iberia"


async def test_a_typed_move_opens_a_game_only_if_it_names_one(channel):
    await channel.start(game="pandemic")
    assert "which game" not in (await channel.slash(channel.ana, "move", text="New York")).content
    assert not channel.here.threads
    await channel.slash(channel.ana, "move", text="new iberia")
    assert len(channel.here.threads) == 1
