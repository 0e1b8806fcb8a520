"""/games, the role for new games, /turns, and turns by direct message."""

import re

import discord
import pytest

from bot.referee.tables.directory import PAGE
from tests.support.channel import direct_messages, labels
from tests.support.club import permit, thread_named
from tests.support.iberia import Scenario, player


def numbers(page):
    return [int(number) for number in re.findall(r"(?m)^Game (\d+):", page.content)]


async def test_lobbies_then_open_seats_then_running_games_are_listed_and_filtered(channel):
    offered, running, lobby, hall = (channel.beside(name) for name in ("a", "b", "c", "hall"))
    await channel.start(game="1858")
    await channel.rule(channel.admin(), "end", how="score")
    await lobby.slash(channel.ben, "game new", game="pandemic", name="Friday")
    await lobby.slash(channel.ben, "game pace", setting="deadline=2 days")
    await offered.start()
    await offered.slash(channel.ben, "game seat", action="offer")
    await running.start(players=(channel.ana, channel.cy))
    page = await hall.slash(channel.cy, "games")
    assert numbers(page) == [2, 3, 4]
    assert f"**Friday (Pandemic)** in https://discord.com/channels/{hall.guild.id}/{lobby.here.id}" in page.content
    assert "1 of 4 seats taken: Ben. Deadline of 2 days a turn" in page.content
    assert "with an open seat: Ana and Ben. No deadline" in page.content
    for show, expected in {
        "open": [2, 3],
        "running": [3, 4],
        "finished": [1],
        "mine": [4],
        "mine finished": [],
    }.items():
        assert numbers(await hall.slash(channel.cy, "games", show=show)) == expected
    assert numbers(await hall.pick(channel.cy, page, "Finished games")) == [1]
    assert numbers((await channel.cy.user.slash("games")).response) == [4]


async def test_one_tap_joins_a_lobby_or_takes_an_open_seat_from_another_channel(channel):
    hall = channel.beside("hall")
    await channel.start()
    await channel.slash(channel.ben, "game seat", action="offer")
    await channel.slash(channel.ana, "game new", name="Friday")
    page, thread = await hall.slash(channel.cy, "games"), thread_named(channel, "Friday")
    assert str(thread.here.id) in (await hall.tap(channel.cy, page, "Join 2: Friday")).content
    assert "already" in (await hall.tap(channel.cy, page, "Join 2: Friday")).content
    assert "Ana, Cy" in thread.last.content
    assert await channel.env.bot.get_channel(thread.here.id).fetch_member(channel.cy.id)
    assert "taken over from Ben" in (await hall.tap(channel.cy, page, "Join 1: Pandemic Iberia")).content
    assert not [label for label in labels(await hall.slash(channel.cy, "games")) if label.startswith("Join")]


@pytest.mark.parametrize("hidden", ["channel", "thread", "archived thread", "private thread", "server"])
async def test_a_game_that_a_member_cannot_see_is_neither_listed_nor_joined(channel, hidden):
    inner = channel.guild.create_role("inner")
    dee, secret = channel.member("Dee", roles=[inner]), channel.beside("secret")
    await channel.env.settle()
    room = channel.env.bot.get_channel(secret.here.id)
    if hidden == "server":
        secret = channel.beside(guild=channel.env.create_guild("Another"))
        dee = secret.member("Dee")
    elif hidden != "private thread":
        await permit(channel, room, None, view_channel=True)
        await permit(channel, room, inner, view_channel=True)
        await permit(channel, room, channel.guild.default_role, view_channel=False)
    if "thread" in hidden:
        thread = await room.create_thread(
            name="t", type=None if "private" in hidden else discord.ChannelType.public_thread
        )
        await thread.add_user(dee)
        secret = thread_named(secret, "t")
    await secret.slash(dee, "game new")
    if hidden == "archived thread":
        await thread.edit(archived=True)
        await channel.restart()
        room.guild._threads.clear(), channel.env.bot.get_guild(room.guild.id)._threads.clear()
        assert numbers(await channel.slash(channel.member("Eve", roles=[inner]), "games")) == [1]
    assert "There are none" in (await channel.slash(channel.ana, "games")).content
    copy = await channel.post_button("t1|open|0|games join|1")
    assert "not in a channel that you can see" in (await channel.tap(channel.ana, copy, "Copy")).content
    assert (await secret.match()).names == ["Dee"]


async def test_a_long_list_has_pages(channel):
    for _ in range(PAGE + 2):
        await channel.slash(channel.ana, "game new", name="*" * 60)
    first = await channel.slash(channel.ben, "games")
    assert numbers(first) == [7, 6, 5, 4, 3] and not channel.followups
    second = await channel.tap(channel.ben, first, "More")
    assert numbers(second) == [2, 1] and "More" not in labels(second)


@pytest.fixture
async def role(channel):
    role = channel.guild.create_role("players", permissions=discord.Permissions.none())
    await channel.slash(channel.admin(), "mod settings", ping=role)
    return role


async def test_the_role_is_pinged_for_a_new_lobby_or_an_open_seat_at_most_once_an_hour(channel, role):
    await channel.start()
    assert len(channel.said(role.mention)) == 1 and channel.posts[0]["allowed_mentions"]["roles"] == [role.id]
    await channel.restart()
    other = channel.beside()
    await other.slash(channel.cy, "game new")
    assert other.pinged == set()
    await channel.wait(hours=1)
    await other.tap(channel.ben, other.last, "Join")
    await channel.slash(channel.ben, "game seat", action="offer")
    assert role.id in channel.pinged and len(other.posts) == 1


async def test_a_ping_survives_a_failed_attempt_and_never_goes_to_a_private_thread(channel, role):
    made = await channel.env.bot.get_channel(channel.here.id).create_thread(name="ours")
    await made.add_user(channel.ana)
    private = thread_named(channel, "ours")
    await private.slash(channel.ana, "game new")
    assert private.pinged == set()
    channel.env.inject_error("POST", f"/channels/{channel.here.id}/messages", status=503)
    await channel.slash(channel.ana, "game new")
    await channel.wait(minutes=1)
    assert "Tap Join" in channel.last.content and channel.pinged == {role.id}


async def test_a_member_opts_in_and_out_but_never_into_a_role_that_grants_something(channel, role):
    page = await channel.slash(channel.ana, "games")
    await channel.tap(channel.ana, page, "Ping me about new games")
    await channel.tap(channel.ana, await channel.slash(channel.ana, "games"), "Stop pinging me")
    await permit(channel, channel.here, role, manage_messages=True)
    assert "cannot give" in (await channel.tap(channel.ana, page, "Ping me about new games")).content
    powerful = channel.guild.create_role("bans", permissions=discord.Permissions(ban_members=True))
    await channel.slash(channel.admin("Eve"), "mod settings", ping=powerful)
    assert "cannot give" in (await channel.tap(channel.ana, page, "Ping me about new games")).content
    path = f"/guilds/{channel.guild.id}/members/{channel.ana.id}/roles/"
    changes = [(one.method, one.path) for one in channel.env.http_requests if one.path.startswith(path)]
    assert changes == [("PUT", f"{path}{role.id}"), ("DELETE", f"{path}{role.id}")]


async def test_turns_also_shows_the_games_that_await_somebody_else(channel):
    await channel.start(Scenario(player(), player()))
    other = await channel.beside().start(Scenario(player(), player()), players=(channel.ben, channel.ana))
    mine, theirs = (await channel.slash(channel.ana, "turns")).content.split("Waiting for somebody else")
    assert str(channel.here.id) in mine and str(other.here.id) in theirs and theirs.endswith("for Ben.")


async def test_a_turn_comes_by_direct_message_in_place_of_the_ping(channel):
    await channel.slash(channel.ben, "me", setting="where=dm")
    await channel.start(game="1858")
    await channel.say(channel.ana, "pass")
    await channel.sweep()
    assert channel.pinged == set() and "1 game awaits you" in direct_messages(channel.ben)[0].content
    await channel.say(channel.ben, "pass")
    assert channel.pinged == {channel.ana.id}
    await channel.say(channel.ana, "pass")
    await channel.say(channel.ben, "pass")  # before the message could go
    await channel.sweep()
    assert len(direct_messages(channel.ben)) == 1


async def test_a_turn_comes_in_the_channel_after_all_if_direct_messages_are_closed(channel):
    await channel.slash(channel.ben, "me", setting="where=dm")
    await channel.start(game="1858")
    closed = f"/channels/{channel.ben.user.dm_channel.id}/messages"
    channel.env.inject_error("POST", closed, status=403, code=50007, times=None)
    await channel.say(channel.ana, "pass")
    await channel.sweep()
    assert channel.pinged == {channel.ben.id}
